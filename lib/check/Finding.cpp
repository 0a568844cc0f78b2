#include "check/Finding.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

ArrayRef<RuleInfo> allRules() {
  static constexpr RuleInfo Rules[] = {
      {rules::AvoidablePadding,
       "Rearranging the ivars would lower the allocation", Severity::Warning},
      {rules::SizeBudget, "The allocation is over the budget for the class",
       Severity::Error},
      {rules::SizeGrowth, "The class has grown since the baseline",
       Severity::Error},
      {rules::OverAlignedIvar, "An ivar needs more alignment than +alloc gives",
       Severity::Error},
      {rules::DuplicateClass,
       "Two files of one program implement the same class", Severity::Warning},
      {rules::UnknownLayout, "The class could not be sized", Severity::Note},
  };
  return Rules;
}

Finding findingFor(StringRef Rule, const ClassLayout &Class, uint64_t Bytes,
                   const Twine &Message) {
  const RuleInfo *Info =
      find_if(allRules(), [&](const RuleInfo &R) { return R.Name == Rule; });
  return {Rule.str(),         Info->Default, &Class,
          Class.Facts->Where, Bytes,         Message.str()};
}

bool ignores(const ClassLayout &Class, StringRef Rule) {
  return is_contained(Class.Facts->IgnoredRules, Rule);
}

} // namespace objclayout
