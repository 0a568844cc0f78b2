// Runs the rules over a program, and decides which findings are shown.

#ifndef OBJCLAYOUT_CHECK_LINT_H
#define OBJCLAYOUT_CHECK_LINT_H

#include "check/Baseline.h"
#include "config/Config.h"
#include "savings/Savings.h"

namespace objclayout {

struct LintResult {
  /// For each build separately; see mergeBuilds().
  std::vector<Finding> Findings;
  std::vector<Problem> Problems;
  /// How many classes have holes that it would free nothing to close.
  size_t HarmlessHoles = 0;
  /// How many findings the baseline hid.
  size_t Accepted = 0;
};

/// \p Old may be null.
LintResult lint(const Program &Linked, const Config &Settings,
                const Baseline *Old, Savings &Saved);

/// Keeps the gravest of the findings that differ only in their build, gives it
/// its fingerprint, and sorts by place.
std::vector<Finding> mergeBuilds(std::vector<Finding> Findings,
                                 const Program &Linked,
                                 const PathShortener &Shorten = {});

/// A note for each budget that covers no class.
std::vector<Problem> unusedBudgets(const Config &Settings,
                                   const Program &Linked);

} // namespace objclayout

#endif
