// What every format shows: the classes and findings in their final order, with
// the figures that are derived for display. The writers only format these.

#ifndef OBJCLAYOUT_REPORT_REPORT_H
#define OBJCLAYOUT_REPORT_REPORT_H

#include "advise/Advice.h"
#include "check/Coverage.h"
#include "measured/Heap.h"
#include "report/Verbosity.h"
#include "savings/Savings.h"

namespace objclayout {

enum class SortKey {
  Name,
  File,
  Size,
  Own,
  Waste,
  Saving,
  NearMiss,
  Instances,
  Total,
  Freeable
};

/// An error lists the keys that there are.
llvm::Expected<SortKey> parseSortKey(llvm::StringRef Name, bool HasHeap);

/// A line or column of a Place, where 0 means that it is not known.
inline std::optional<uint64_t> ifKnown(unsigned Position) {
  return Position ? std::optional<uint64_t>(Position) : std::nullopt;
}

/// One class on one target.
struct ReportRow {
  const ClassLayout *Class = nullptr;
  unsigned Target = 0; ///< Index into Report::Targets.
  /// Holes among its own ivars, and what is allocated after the last of them.
  uint64_t Waste = 0;
  std::optional<uint64_t> BytesToSmallerClass;
  /// The edit that `fix` would make, and the allocated bytes that it frees.
  /// They are worked out only for live classes, for SortKey::Saving and on
  /// request.
  const objclayout::Saving *Fix = nullptr;
  uint64_t Saving = 0;
  /// On request: why `fix` leaves alone a class that could be smaller.
  std::string WhyNoEdits;
  /// All zero if the heap listing does not have the class.
  HeapRow Live;

  /// A row with the figures that need nothing but the class.
  static ReportRow of(const ClassLayout &Class, unsigned Target = 0);

  const std::string &name() const { return Class->Facts->Name; }
  bool isSized() const { return Class->Level != Certainty::Unknown; }
  /// \p Figure, unless the class is unknown.
  std::optional<uint64_t> ifSized(uint64_t Figure) const {
    return isSized() ? std::optional(Figure) : std::nullopt;
  }
  uint64_t freeableBytes() const;
  /// The size of a live block: their average, if they differ.
  std::optional<uint64_t> measuredSize() const;
  /// Whether the heap listing rules out our allocation.
  bool heapDisagrees() const;
};

struct ReportedFinding {
  const Finding *What = nullptr;
  ReportRow Row;

  /// Finding::Bytes, times the live instances.
  uint64_t bytesAtStake() const;
};

struct ReportRequest {
  /// By default classes go by name and findings stay in their order; with a
  /// heap listing, both go by SortKey::Freeable.
  std::optional<SortKey> Order;
  std::optional<HeapListing> Heap;
  PathShortener Shorten;
  /// Whether every row needs its saving.
  bool WantsSavings = false;
  bool WantsAdvice = false;
};

/// Points into the program, the savings and the findings that it was made from.
struct Report {
  std::vector<TargetKey> Targets;
  std::vector<ReportRow> Rows;
  /// The classes that an #if removed because of a guess.
  std::vector<const OmittedClass *> Omitted;
  llvm::ArrayRef<Problem> Problems;
  /// Set for `check`.
  std::optional<std::vector<ReportedFinding>> Findings;
  const Coverage *Covered = nullptr;
  /// Set for `advise` and the page.
  std::optional<std::vector<Advice>> Ranked;
  std::optional<Severity> FailOn = Severity::Warning;
  Verbosity Detail = Verbosity::Normal;
  /// The columns that the text's table should fit in; 0 for any number.
  unsigned Width = 0;
  SortKey Order = SortKey::Name;
  /// Whether the user or a heap listing chose the order.
  bool IsOrderChosen = false;
  bool HasHeap = false;
  /// For every path and message that is written.
  PathShortener Shorten;

  size_t count(Certainty Level) const;
  bool fails(const Finding &What) const { return What.fails(FailOn); }
  /// Whether --quiet leaves it out.
  bool hides(const Finding &What) const {
    return Detail == Verbosity::Quiet && !fails(What);
  }
  bool showsSaving() const { return Order == SortKey::Saving; }
};

Report makeReport(const Program &Linked, Savings &Saved,
                  std::optional<llvm::ArrayRef<Finding>> Findings,
                  const ReportRequest &Request);

} // namespace objclayout

#endif
