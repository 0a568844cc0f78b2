#include "config/Rule.h"
#include "support/Spelling.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace objclayout {

ArrayRef<RuleInfo> allRules() {
  static constexpr RuleInfo Rules[] = {
      {Rule::AvoidablePadding, "avoidable-padding", Severity::Warning,
       "Rearranging the ivars would lower the allocation"},
      {Rule::SizeBudget, "size-budget", Severity::Error,
       "The allocation is over the budget for the class"},
      {Rule::SizeGrowth, "size-growth", Severity::Error,
       "The class has grown since the baseline"},
      {Rule::OverAlignedIvar, "over-aligned-ivar", Severity::Error,
       "An ivar needs more alignment than +alloc gives"},
      {Rule::DuplicateClass, "duplicate-class", Severity::Warning,
       "Two files of one program implement the same class"},
      {Rule::UnknownLayout, "unknown-layout", Severity::Note,
       "The class could not be sized"},
  };
  return Rules;
}

const RuleInfo &ruleInfo(Rule Kind) {
  const ArrayRef<RuleInfo> Rules = allRules();
  return *std::ranges::find(Rules, Kind, &RuleInfo::Kind);
}

Expected<Rule> parseRule(StringRef Name) {
  for (const RuleInfo &Info : allRules())
    if (Info.Name == Name)
      return Info.Kind;
  return createStringError(
      "unknown rule '" + Name + "'" +
      didYouMean(Name,
                 map_to_vector(allRules(), std::mem_fn(&RuleInfo::Name))));
}

} // namespace objclayout
