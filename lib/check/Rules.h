// The rules. Each says what is so; Lint.cpp decides what is shown.

#ifndef OBJCLAYOUT_CHECK_RULES_H
#define OBJCLAYOUT_CHECK_RULES_H

#include "check/Baseline.h"
#include "config/Config.h"
#include "savings/Savings.h"
#include "llvm/ADT/DenseSet.h"

namespace objclayout {

using Findings = std::vector<Finding>;

void checkPadding(const ClassLayout &Class, Savings &Saved, Findings &Found);

void checkBudget(const ClassLayout &Class, const Budget &Limit, Savings &Saved,
                 Findings &Found);

void checkAlignment(const ClassLayout &Class, Findings &Found);

/// \p Limit and \p Entry are the class's, or null.
void checkUnknown(const ClassLayout &Class, const Budget *Limit,
                  const BaselineClass *Entry, Findings &Found);

void checkDuplicates(const Program &Linked, Findings &Found);

struct Growth {
  Findings Found;
  /// Classes that did not change, but lie below one that is blamed.
  llvm::DenseSet<const ClassLayout *> Bystanders;
};

Growth checkGrowth(const Program &Linked, const BaselineMatches &Entries,
                   const Tolerance &Allowed);

} // namespace objclayout

#endif
