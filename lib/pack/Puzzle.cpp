#include "pack/Puzzle.h"
#include "link/Placement.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;

namespace objclayout {

using Form = FieldFacts::Form;

uint64_t sizeWithoutHoles(const ClassLayout &Class, uint64_t Bits) {
  return std::max(Class.InheritedSize, Class.Facts->VisibleSuperclassSize) +
         divideCeil(Bits, 8);
}

/// Whether it ends in an array through which code reaches the extra bytes.
static bool isOpenEnded(const FieldFacts &Ivar) {
  const FieldFacts *Last = &Ivar;
  while (Last->Kind == Form::Struct && !Last->Members.empty())
    Last = &Last->Members.back();
  return Last->Kind == Form::Array && !Last->Size;
}

Puzzle::Puzzle(const ClassLayout &Class, const ClassFacts &Facts, Freedom Free)
    : Class(&Class), Zones(std::move(Free.Zones)),
      Seal(blockSeal(*Class.Target)),
      StartInBits(Class.Facts->VisibleSuperclassSize * 8),
      SlideAlignment(slideAlignment(Facts)) {
  for (auto [Ivar, Limits] : zip_equal(Facts.Ivars, Free.Ivars)) {
    if (isSeal(Ivar))
      continue;
    Pieces.push_back({Limits, &Ivar, shapeOf(Ivar, *Class.Target)});
    TotalBits += Pieces.back().Form.Bits;
    if (Class.Target->Family == RuntimeFamily::Gcc)
      SizeAlignment =
          std::max<uint64_t>({SizeAlignment, Class.Target->pointerSize(),
                              Pieces.back().Form.Alignment / 8});
  }
  for (auto [Zone, Block] : enumerate(Zones))
    IsSealed.push_back(Block && blockOf(Zone + 1) != Block &&
                       getsSeal(Facts.Blocks[*Block]));
  IsSealed.push_back(false);
  if (Pieces.empty())
    return;
  KeepsFirst = Facts.Superclass.empty();
  KeepsLast = isOpenEnded(*Pieces.back().Facts);
  Pieces.front().CanMove &= !KeepsFirst;
  Pieces.back().CanMove &= !KeepsLast;
  linkPieces();
}

void Puzzle::linkPieces() {
  std::array<unsigned, 3> Previous = {Piece::None, Piece::None, Piece::None};
  for (auto [Index, Next] : enumerate(Pieces)) {
    const IvarFacts &Ivar = *Next.Facts;
    // A binary does not say which of its structs are C++ objects.
    const bool MayLive = Class->Unit->IsBinary && Ivar.Kind == Form::Struct &&
                         Class->Facts->HasCxxDtor != false;
    const std::array<bool, 3> IsIn = {Ivar.IsConstructed || MayLive,
                                      Ivar.IsDestructed || MayLive,
                                      !Next.CanMove};
    for (size_t Chain = 0; Chain < IsIn.size(); ++Chain)
      if (IsIn[Chain])
        Next.Follows[Chain] = std::exchange(Previous[Chain], Index);
    if (!Next.CanMove)
      Next.OtherZones = 0;
  }
}

uint64_t Puzzle::slide(const Cursor &At) const {
  if (!At.Start || *At.Start >= Class->InheritedSize)
    return 0;
  return slideFor(*At.Start, SlideAlignment, Class->InheritedSize);
}

Arrangement Puzzle::present() const {
  Arrangement Order;
  for (auto [Index, Next] : enumerate(Pieces))
    Order.push_back({unsigned(Index), Next.Zone});
  return Order;
}

bool Puzzle::reproducesClass() const {
  const Arrangement Order = present();
  if (!isLegal(Order))
    return false;
  bool Agrees = true;
  const Cursor End = layOut(Order, [&](const Slot &Here, uint64_t Offset) {
    Agrees &= Pieces[Here.Piece].Facts->OffsetInBits == Offset;
  });
  return Agrees && finalSize(End) == Class->Size.Unaligned;
}

bool Puzzle::isLegal(const Arrangement &Order) const {
  SmallBitVector Placed(Pieces.size());
  const Slot *Previous = nullptr;
  for (auto [Count, Here] : enumerate(Order)) {
    if (!Pieces[Here.Piece].mayBeIn(Here.Zone) ||
        !isReady(Here.Piece, Count, [&](unsigned I) { return Placed.test(I); }))
      return false;
    if (Previous &&
        (Previous->Zone > Here.Zone ||
         (Previous->Zone == synthesizedZone() && Previous->Piece > Here.Piece)))
      return false;
    Placed.set(Here.Piece);
    Previous = &Here;
  }
  return true;
}

Cursor Puzzle::layOut(const Arrangement &Order,
                      function_ref<void(const Slot &, uint64_t)> Visit) const {
  Cursor At = begin();
  unsigned Zone = 0;
  for (const Slot &Here : Order) {
    while (Zone < Here.Zone)
      leaveZone(Zone++, At);
    const uint64_t Offset = At.place(Pieces[Here.Piece].Form);
    if (Visit)
      Visit(Here, Offset);
  }
  while (Zone < synthesizedZone())
    leaveZone(Zone++, At);
  return At;
}

} // namespace objclayout
