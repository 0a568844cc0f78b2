// Accounts for every class that the program, the baseline or a budget names, so
// that none leaves the check unnoticed. An entry of the baseline is one of:
//
//   matched   the run has the class, in the same file or in another
//   renamed   the class is gone, and a new one is much like it
//   missing   the run lacks the class, but a source in scope implements it
//   left out  its file is excluded, or belongs to no target that is reported
//   removed   nothing implements it any more
//
// or else it lies outside the run's scope. A missing class is checked as one of
// unknown size, and so fails if it has a budget or a recorded size.

#ifndef OBJCLAYOUT_CHECK_INVENTORY_H
#define OBJCLAYOUT_CHECK_INVENTORY_H

#include "check/Baseline.h"
#include "check/Scope.h"
#include "config/Config.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <list>
#include <set>

namespace objclayout {

/// Stands in for a class that the sources implement and the program lacks.
struct MissingClass {
  ClassFacts Facts;
  UnitFacts Unit;
  ClassLayout Layout; ///< Points to the two above.
};

/// A real class's unit has at least that class.
inline bool isMissing(const ClassLayout &Class) {
  return Class.Unit->Classes.empty();
}

struct Inventory {
  /// The classes to check, in the order of Program::Listed; then the missing.
  std::vector<const ClassLayout *> Classes;
  std::list<MissingClass> Missing;
  /// What each class is compared with. Under a new name, it was renamed.
  llvm::DenseMap<const ClassLayout *, const BaselineClass *> Entries;
  /// The entries that an update replaces or drops.
  llvm::DenseSet<const BaselineClass *> Outdated;
  std::set<std::string> Removed, LeftOut;
  /// How many classes were skipped in each folder of vendored code.
  std::map<std::string, size_t> Vendored;
  /// The budgets that no class matches, in the program or in the text.
  std::vector<const Budget *> UnusedBudgets;
};

/// \p Listed are the classes of \p Linked that the user selected.
Inventory takeInventory(const Program &Linked,
                        llvm::ArrayRef<const ClassLayout *> Listed,
                        const Baseline &Old, const Config &Settings,
                        const CheckScope &Scope);

/// \p Old with the classes as they are now, and with \p Findings accepted.
Baseline updateBaseline(const Baseline &Old, const Inventory &Taken,
                        llvm::ArrayRef<Finding> Findings,
                        const CheckScope &Scope);

} // namespace objclayout

#endif
