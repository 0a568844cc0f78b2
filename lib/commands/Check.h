// `check`: the findings for a project, and every reason why it may not pass.
//
// The gate fails closed. Whatever keeps it from looking at what the user meant,
// such as a missing shard or a config that was not read, is an error here.

#ifndef OBJCLAYOUT_COMMANDS_CHECK_H
#define OBJCLAYOUT_COMMANDS_CHECK_H

#include "analyzer/Analyzer.h"
#include "check/Coverage.h"
#include "measured/Heap.h"
#include "savings/Savings.h"

namespace objclayout {

struct CheckRequest {
  /// Empty to look for the usual one.
  std::string BaselineFile;
  bool UpdatesBaseline = false;
  bool IncludesVendored = false;
  /// Tells which classes have only one instance; may be null.
  const HeapListing *Heap = nullptr;
  /// None if no finding fails the check.
  std::optional<Severity> FailOn = Severity::Warning;
};

/// Its parts point into each other, so it stays where it was made.
struct CheckResult {
  Analysis Analysed;
  std::optional<Savings> Saved;
  Baseline Old;
  Inventory Taken;

  /// One for all builds of a class. Empty once the baseline is updated.
  std::vector<Finding> Findings;
  /// The check's own. Analysed.Linked.Problems has these and the inputs' too.
  std::vector<Problem> Problems;
  Coverage Covered;
  /// Whether a finding is at the level that fails the check.
  bool HasFailed = false;
};

llvm::Expected<std::unique_ptr<CheckResult>>
check(Analyzer &Inputs, const Config &Settings, const CheckRequest &Request);

} // namespace objclayout

#endif
