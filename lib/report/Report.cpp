#include "report/Report.h"
#include "advise/Advisor.h"
#include "link/ByteMap.h"
#include "support/Escape.h"
#include "support/Spelling.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

Expected<SortKey> parseSortKey(StringRef Name, bool HasHeap) {
  // In the order of SortKey.
  static constexpr StringRef Names[] = {
      "name",   "file",      "size",      "own",   "waste",
      "saving", "near-miss", "instances", "total", "freeable"};
  // The JSON key is a name for it too.
  const auto *Match =
      find(Names, Name == "bytesToSmallerClass" ? "near-miss" : Name);
  if (Match == std::end(Names))
    return createStringError("unknown sort key '" + printable(Name) +
                             "'; the keys are " + join(ArrayRef(Names), ", ") +
                             didYouMean(Name, Names));
  auto Key = static_cast<SortKey>(Match - Names);
  if (Key >= SortKey::Instances && !HasHeap)
    return createStringError("--sort " + Name + " needs --heap FILE");
  return Key;
}

uint64_t ReportRow::freeableBytes() const {
  return SaturatingMultiply(Saving, Live.Count);
}

std::optional<uint64_t> ReportRow::measuredSize() const {
  if (!Live.Count)
    return std::nullopt;
  return Live.BlockSize.value_or(divideNearest(Live.Bytes, Live.Count));
}

bool ReportRow::heapDisagrees() const {
  std::optional<uint64_t> Measured = measuredSize();
  if (!Measured || !isSized())
    return false;
  return Class->judgedLevel() == Certainty::Exact
             ? *Measured != Class->Size.Calloc
             : *Measured < Class->Size.Calloc;
}

uint64_t ReportedFinding::bytesAtStake() const {
  return SaturatingMultiply(What->Bytes, Row.Live.Count);
}

size_t Report::count(Certainty Level) const {
  return count_if(
      Rows, [&](const ReportRow &Row) { return Row.Class->Level == Level; });
}

ReportRow ReportRow::of(const ClassLayout &Class, unsigned Target) {
  return {&Class, Target, wasteOf(Class), bytesToSmallerClass(Class)};
}

/// Larger figures come first.
static std::pair<uint64_t, uint64_t> weight(const ReportRow &Row, SortKey Key) {
  const Sizes Size = Row.isSized() ? Row.Class->Size : Sizes();
  switch (Key) {
  case SortKey::Name:
  case SortKey::File:
    return {};
  case SortKey::Size:
    return {Size.Calloc, Size.Unaligned};
  case SortKey::Own:
    return {Row.ifSized(Row.Class->OwnBytes).value_or(0), Size.Calloc};
  case SortKey::Waste:
    return {Row.Waste, Size.Calloc};
  case SortKey::Saving:
    return {Row.Saving, Row.Waste};
  case SortKey::NearMiss:
    return {~Row.BytesToSmallerClass.value_or(UINT64_MAX), Size.Calloc};
  case SortKey::Instances:
    return {Row.Live.Count, Row.Live.Bytes};
  case SortKey::Total:
    return {Row.Live.Bytes, Row.Live.Count};
  case SortKey::Freeable:
    return {Row.freeableBytes(), Row.Live.Bytes};
  }
  llvm_unreachable("unknown sort key");
}

static bool precedes(const ReportRow &A, const ReportRow &B, SortKey Key) {
  if (Key == SortKey::Name)
    return A.name() < B.name();
  if (Key == SortKey::File)
    return A.Class->Facts->Where < B.Class->Facts->Where;
  return weight(A, Key) > weight(B, Key);
}

static bool precedes(const ReportedFinding &A, const ReportedFinding &B,
                     SortKey Key) {
  if (Key == SortKey::File)
    return A.What->Where < B.What->Where;
  if (Key == SortKey::Freeable && A.bytesAtStake() != B.bytesAtStake())
    return A.bytesAtStake() > B.bytesAtStake();
  return precedes(A.Row, B.Row, Key);
}

/// Equal items keep their order. libstdc++ 12's stable_sort draws a warning.
template <typename T> static void sortBy(SortKey Key, std::vector<T> &Items) {
  auto Order = to_vector(make_pointer_range(Items));
  sort(Order, [&](const T *A, const T *B) {
    return A < B ? !precedes(*B, *A, Key) : precedes(*A, *B, Key);
  });
  auto Sorted = make_pointee_range(Order);
  Items = std::vector<T>(Sorted.begin(), Sorted.end());
}

/// Fills in \p Targets, and returns the index there of each class's machine.
static DenseMap<const Machine *, unsigned>
indexTargets(ArrayRef<const ClassLayout *> Classes,
             std::vector<TargetKey> &Targets) {
  DenseMap<const Machine *, unsigned> Indices;
  for (const ClassLayout *Class : Classes)
    if (Indices.try_emplace(Class->Target).second)
      Targets.push_back(TargetKey::of(*Class->Target));
  sort(Targets);
  Targets.erase(unique(Targets), Targets.end());
  for (auto &[Target, Index] : Indices)
    Index = lower_bound(Targets, TargetKey::of(*Target)) - Targets.begin();
  return Indices;
}

Report makeReport(const Program &Linked, Savings &Saved,
                  std::optional<ArrayRef<Finding>> Findings,
                  const ReportRequest &Request) {
  Report Result;
  Result.Problems = Linked.Problems;
  copy_if(Linked.Omitted, std::back_inserter(Result.Omitted),
          [](const OmittedClass *Class) { return Class->Guess.has_value(); });
  Result.Shorten = Request.Shorten;
  Result.IsOrderChosen = Request.Order || Request.Heap;
  Result.HasHeap = Request.Heap.has_value();
  Result.Order =
      Request.Order.value_or(Request.Heap ? SortKey::Freeable : SortKey::Name);

  std::vector<const ClassLayout *> Shown = Linked.Listed;
  for (const Finding &What : Findings.value_or(ArrayRef<Finding>()))
    Shown.push_back(What.Class);
  auto Targets = indexTargets(Shown, Result.Targets);

  auto RowFor = [&](const ClassLayout *Class) {
    ReportRow Row = ReportRow::of(*Class, Targets.at(Class->Target));
    if (Request.Heap)
      Row.Live = liveInstances(*Request.Heap, *Class);
    if (Row.Live.Count || Result.showsSaving() || Request.WantsSavings)
      Row.Fix = Saved.of(*Class);
    Row.Saving = Row.Fix ? Row.Fix->Bytes : 0;
    if (Row.Fix)
      Row.WhyNoEdits = Row.Fix->WhyNoEdits;
    else if (Request.WantsSavings)
      Row.WhyNoEdits = Saved.obstacle(*Class).value_or(Obstacle()).Reason;
    return Row;
  };

  // Before the rows, which then find the savings worked out.
  if (Request.WantsAdvice)
    Result.Ranked = Advisor(Saved, Request.Heap ? &*Request.Heap : nullptr)
                        .rankedAdvice(Linked);
  append_range(Result.Rows, map_range(Linked.Listed, RowFor));
  if (Result.Order != SortKey::Name)
    sortBy(Result.Order, Result.Rows);
  if (!Findings)
    return Result;

  Result.Findings.emplace();
  for (const Finding &What : *Findings)
    Result.Findings->push_back({&What, RowFor(What.Class)});
  if (Result.IsOrderChosen)
    sortBy(Result.Order, *Result.Findings);
  return Result;
}

} // namespace objclayout
