#include "frontend/share/Timeline.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

Timeline::Timeline(const SourceManager &Sources) : Sources(Sources) {
  // Segment 0 stands for what Clang knows before it reads any text.
  addParsed({.IsSdk = true}, 0, {.IsCommandLine = true});
}

void Timeline::append(SegmentId Id, TextOrigin Origin) {
  Slots[Id] = {++Clock, Origin};
  Order.push_back(Id);
}

SegmentId Timeline::addParsed(Segment Text, unsigned Offset,
                              TextOrigin Origin) {
  SegmentId Id = Segments.size();
  if (Text.File.isValid())
    Starts[Text.File].emplace_back(Offset, Id);
  Segments.push_back(std::move(Text));
  Slots.emplace_back();
  append(Id, Origin);
  return Id;
}

void Timeline::addReplayed(SegmentId Id, TextOrigin Origin) {
  append(Id, Origin);
  if (IsCommitted)
    for (const auto &Effect : Segments[Id].Effects)
      Effect();
}

void Timeline::beginFile() {
  if (!FileStart) {
    Predefined = Segments.size();
    PredefinedOrder = Order.size();
  }
  FileStart = ++Clock;
  Order.resize(PredefinedOrder);
  Imports.clear();
  IsCommitted = false;
  Rejected.reset();
}

void Timeline::addEffect(std::function<void()> Effect) {
  if (IsCommitted)
    return Effect();
  Segments.back().IsEmpty = false;
  Segments.back().Effects.push_back(std::move(Effect));
}

void Timeline::commitToFile() {
  IsCommitted = true;
  for (SegmentId Id : Order)
    for (const auto &Effect : Segments[Id].Effects)
      Effect();
}

SegmentId Timeline::segmentAt(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return 0;
  auto [File, Offset] = Sources.getDecomposedExpansionLoc(Loc);
  auto It = Starts.find(File);
  if (It == Starts.end())
    return 0;
  const auto *After = llvm::partition_point(
      It->second, [&](const auto &Start) { return Start.first <= Offset; });
  return After[-1].second;
}

void Timeline::reject(SegmentId Subject, const Twine &What, SegmentId Other,
                      Rejection::Cure Next) {
  if (Rejected)
    return;
  OptionalFileEntryRef File =
      Sources.getFileEntryRefForID(Segments[Subject].File);
  StringRef Name = !File || Segments[Subject].File == Sources.getMainFileID()
                       ? "the file"
                       : llvm::sys::path::filename(File->getName());
  Rejected = {(Name + " " + What).str(), std::min(Subject, Other), Other, Next};
}

} // namespace objclayout
