// What a run of `check` looked at, and what it did not.

#ifndef OBJCLAYOUT_CHECK_COVERAGE_H
#define OBJCLAYOUT_CHECK_COVERAGE_H

#include "check/Inventory.h"

namespace objclayout {

/// Classes go by name, however many targets they are built for.
struct Coverage {
  /// Empty if there is none.
  std::string BaselineFile;

  /// How many classes were written to it, if it was updated.
  std::optional<size_t> Recorded;
  size_t Compared = 0, Accepted = 0;
  /// NotCompared have an entry, but no size then or now.
  std::vector<std::string> NotCompared, Added, Removed;
  /// From the old name to the new.
  std::map<std::string, std::string> Renamed;
  /// The baseline's targets that the run did not build.
  std::vector<std::string> OtherTargets;

  /// Those with an entry or a budget that are excluded or not reported.
  std::vector<std::string> LeftOut;
  /// How many classes were skipped in each folder of vendored code.
  std::map<std::string, size_t> Vendored;
  /// How many have holes that it would free nothing to close.
  size_t HarmlessHoles = 0;
};

/// \p Old is null if there is no baseline.
Coverage coverageOf(const Program &Linked, const Inventory &Taken,
                    const Baseline *Old);

/// An error for each reason why \p Old says nothing of the classes that were
/// checked: it was made for other targets, or for other sources.
std::vector<Problem> baselineMisfits(const Baseline &Old,
                                     const Inventory &Taken);

/// A note for each comment that ignores a rule that does not exist.
std::vector<Problem> misspeltRules(const Inventory &Taken);

/// A warning for each budget that covers no class.
std::vector<Problem> unusedBudgets(const Inventory &Taken);

} // namespace objclayout

#endif
