#include "pack/Subclasses.h"
#include "link/Placement.h"

using namespace llvm;

namespace objclayout {
namespace {

/// The forecast looks at this many subclasses, and this far up from each.
constexpr size_t MaxSubclasses = 64, MaxAncestors = 12;

struct Placement {
  const IvarFacts *Ivar;
  std::optional<unsigned> Block;
};
using Placements = SmallVector<Placement, 16>;

} // namespace

static Placements placementsOf(const ClassFacts &Facts) {
  Placements All;
  for (const IvarFacts &Ivar : Facts.Ivars)
    if (!isTerminator(Ivar))
      All.push_back({&Ivar, Ivar.Block});
  return All;
}

/// Whether the compiler had seen a block of \p Owner when it laid out \p
/// Viewer.
static bool sees(const ClassLayout &Viewer, const ClassLayout &Owner,
                 std::optional<unsigned> Block) {
  const ClassFacts &Facts = *Owner.Facts;
  if (&Viewer == &Owner ||
      (Block && Facts.Blocks[*Block].Kind == IvarBlock::Section::Interface))
    return true;
  const Place &Where = Block ? Facts.Blocks[*Block].Where : Facts.Where;
  if (Where.File == Viewer.Facts->Where.File)
    return Where < Viewer.Facts->Where;
  return Where.File == Facts.Interface.File || Viewer.Unit == Owner.Unit;
}

static Cursor layOutSeen(const ClassLayout &Viewer, const ClassLayout &Owner,
                         ArrayRef<Placement> Ivars, uint64_t Start) {
  const Shape Terminator = terminatorShape(*Owner.Target);
  Cursor At{Start * 8};
  bool IsSeen = false;
  for (auto [Index, Here] : enumerate(Ivars)) {
    if (!Index || Ivars[Index - 1].Block != Here.Block)
      IsSeen = sees(Viewer, Owner, Here.Block);
    if (!IsSeen)
      continue;
    At.place(shapeOf(*Here.Ivar, *Owner.Target));
    if (Here.Block &&
        (Index + 1 == Ivars.size() || Ivars[Index + 1].Block != Here.Block) &&
        getsTerminator(Owner.Facts->Blocks[*Here.Block]))
      At.endBlock(Terminator);
  }
  return At;
}

/// The size of its superclass that the compiler of \p Viewer would see if the
/// ancestor \p Changed had \p Ivars.
static uint64_t visibleSize(const ClassLayout &Viewer,
                            const ClassLayout &Changed,
                            ArrayRef<Placement> Ivars) {
  SmallVector<const ClassLayout *, MaxAncestors> Chain;
  for (const ClassLayout *Up = Viewer.Super;
       Up && !Up->Unit->IsBinary && Chain.size() < MaxAncestors; Up = Up->Super)
    Chain.push_back(Up);
  if (Chain.empty())
    return Viewer.Facts->VisibleSuperclassSize;
  uint64_t Before = Chain.back()->Facts->VisibleSuperclassSize, After = Before;
  for (const ClassLayout *Owner : reverse(Chain)) {
    const Placements Present = placementsOf(*Owner->Facts);
    Before = layOutSeen(Viewer, *Owner, Present, Before).size();
    After = layOutSeen(Viewer, *Owner,
                       Owner == &Changed ? Ivars : ArrayRef(Present), After)
                .size();
  }
  // A wrong guess about what is seen shows in the present size.
  const uint64_t Real = Viewer.Facts->VisibleSuperclassSize;
  return Before == Real ? After : Real;
}

static uint64_t forecastSize(const ClassLayout &Class, uint64_t VisibleSize,
                             uint64_t InheritedSize) {
  const ClassFacts &Facts = *Class.Facts;
  uint64_t Start = Facts.InstanceStart, End = Facts.InstanceSize;
  if (VisibleSize != Facts.VisibleSuperclassSize) {
    const Cursor At =
        layOutSeen(Class, Class, placementsOf(Facts), VisibleSize);
    End = At.size();
    Start = At.Start.value_or(End);
  }
  return End + slideFor(Start, slideAlignment(Facts), InheritedSize);
}

std::vector<SubclassSize> forecastSubclasses(const PackingProblem &Model,
                                             const Arrangement &Order) {
  const ClassLayout &Changed = Model.owner();
  // Only Apple's runtime slides.
  if (Changed.Subclasses.empty() || Changed.Unit->IsBinary ||
      Changed.Target->Family != RuntimeFamily::Apple)
    return {};
  Placements Ivars;
  for (const Slot &Here : Order)
    Ivars.push_back({Model.ivars()[Here.Ivar].Facts, Model.blockOf(Here.Zone)});

  std::vector<SubclassSize> Queue = {{&Changed, Model.sizeOf(Order)}};
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    const auto [Super, SuperSize] = Queue[Next];
    for (const ClassLayout *Class : Super->Subclasses) {
      if (Queue.size() > MaxSubclasses)
        break;
      if (Class->Level == Certainty::Unknown || Class->Unit->IsBinary)
        continue;
      const uint64_t Size =
          forecastSize(*Class, visibleSize(*Class, Changed, Ivars), SuperSize);
      Queue.push_back({Class, Size});
    }
  }
  Queue.erase(Queue.begin());
  return Queue;
}

} // namespace objclayout
