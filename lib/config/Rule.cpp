#include "config/Rule.h"
#include "support/Spelling.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace objclayout {

ArrayRef<RuleInfo> allRules() {
  static constexpr RuleInfo Rules[] = {
      {Rule::AvoidablePadding, "avoidable-padding", Severity::Warning,
       "Rearranging the ivars would lower the allocation",
       "Alignment leaves holes between the ivars of this class, and closing "
       "them would make every instance smaller.",
       "Run `objc-layout fix --write`, or put `// objc-layout: "
       "ignore(avoidable-padding)` above the class."},
      {Rule::SizeBudget, "size-budget", Severity::Error,
       "The allocation is over the budget for the class",
       "An instance takes more bytes than `budgets` in .objc-layout.yml allows "
       "it.",
       "Shrink the class, for which `objc-layout advise` has steps, or raise "
       "its budget."},
      {Rule::SizeGrowth, "size-growth", Severity::Error,
       "The class has grown since the baseline",
       "An instance takes more bytes than the baseline records, through the "
       "class's own ivars or a superclass's.",
       "Undo or make up for the growth, or accept it with `objc-layout check "
       "--update-baseline`."},
      {Rule::OverAlignedIvar, "over-aligned-ivar", Severity::Error,
       "An ivar needs more alignment than +alloc gives",
       "The ivar is misaligned in some instances, and code that relies on its "
       "alignment may crash.",
       "Keep a pointer to memory from posix_memalign instead, or lower the "
       "alignment."},
      {Rule::DuplicateClass, "duplicate-class", Severity::Warning,
       "Two files of one program implement the same class",
       "The runtime picks one of the two, and which is undefined.",
       "Rename one, or leave one out of the build."},
      {Rule::UnknownLayout, "unknown-layout", Severity::Note,
       "The class could not be sized",
       "A type, a header or the @implementation is missing, so neither a "
       "budget nor the baseline can be checked.",
       "The finding's note names the cure, most often a header or a compiler "
       "flag."},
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
