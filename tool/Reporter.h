// Writes the result of `report`, `advise` or `check` as the options ask.

#ifndef OBJCLAYOUT_TOOL_REPORTER_H
#define OBJCLAYOUT_TOOL_REPORTER_H

#include "Options.h"
#include "report/Report.h"

namespace objclayout {

class Reporter {
public:
  /// Checks --format and --sort and reads --heap, so call it before any slow
  /// work. \p Given must outlive the result.
  static llvm::Expected<Reporter> create(const Options &Given);

  /// Writes to -o or standard output. `check` passes its findings, even if it
  /// has none. Their Fix is shown by SARIF only.
  llvm::Error write(const Program &Linked, Savings &Saved,
                    std::optional<llvm::ArrayRef<Finding>> Findings = {},
                    const Coverage *Covered = nullptr) const;

  /// Null without --heap.
  const HeapListing *heap() const {
    return Request.Heap ? &*Request.Heap : nullptr;
  }

private:
  explicit Reporter(const Options &Given) : Given(&Given) {}

  const Options *Given;
  ReportRequest Request;
};

} // namespace objclayout

#endif
