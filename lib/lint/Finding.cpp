#include "lint/Finding.h"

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

} // namespace objclayout
