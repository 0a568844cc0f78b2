// The rules. Each says what is so; Check.cpp decides what is shown.

#ifndef OBJCLAYOUT_CHECK_RULES_H
#define OBJCLAYOUT_CHECK_RULES_H

#include "advise/Advisor.h"
#include "check/Inventory.h"

namespace objclayout {

using FindingList = std::vector<Finding>;

void checkPadding(const ClassLayout &Class, Advisor &Advised,
                  FindingList &Into);

void checkBudget(const ClassLayout &Class, const Budget &Limit,
                 Advisor &Advised, FindingList &Into);

void checkAlignment(const ClassLayout &Class, FindingList &Into);

/// \p Limit and \p Entry are the class's, or null.
void checkUnknown(const ClassLayout &Class, const Budget *Limit,
                  const BaselineClass *Entry, FindingList &Into);

void checkDuplicates(const Program &Linked,
                     llvm::ArrayRef<const ClassLayout *> Classes,
                     FindingList &Into);

/// Whether both sides have a size, and all of the class's ivars were seen.
inline bool canCompare(const ClassLayout &Class, const BaselineClass &Old) {
  return Class.Level != Certainty::Unknown && Old.Level != Certainty::Unknown &&
         (Class.Facts->HasImplementation || !Old.isEdited(Class));
}

struct Growth {
  FindingList Findings;
  /// From each class that was not edited to the superclass that enlarged it.
  llvm::DenseMap<const ClassLayout *, const ClassLayout *> UnchangedSubclasses;
};

Growth checkGrowth(const Program &Linked, const Inventory &Taken,
                   const Config &Settings);

} // namespace objclayout

#endif
