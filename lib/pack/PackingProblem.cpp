#include "pack/PackingProblem.h"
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

PackingProblem::PackingProblem(const ClassLayout &Class,
                               const ClassFacts &Facts,
                               const AllowedMoves &Allowed)
    : Class(&Class), Zones(Allowed.Zones),
      Terminator(terminatorShape(*Class.Target)),
      StartInBits(Class.Facts->VisibleSuperclassSize * 8),
      SlideAlignment(slideAlignment(Facts)) {
  // The zero-width bit-fields that Clang adds are left out, so indices shift.
  SmallVector<unsigned, 32> NewIndex;
  Ivars.reserve(Facts.Ivars.size());
  for (auto [Ivar, Moves] : zip_equal(Facts.Ivars, Allowed.Ivars)) {
    NewIndex.push_back(Ivars.size());
    if (isTerminator(Ivar))
      continue;
    Ivars.push_back({Moves, &Ivar, shapeOf(Ivar, *Class.Target),
                     unsigned(Moves.Follows.size())});
    for (unsigned &Earlier : Ivars.back().Follows)
      Earlier = NewIndex[Earlier];
    TotalBits += Ivars.back().Form.Bits;
    if (Class.Target->Family == RuntimeFamily::Gcc)
      SizeAlignment =
          std::max<uint64_t>({SizeAlignment, Class.Target->pointerSize(),
                              Ivars.back().Form.Alignment / 8});
  }
  for (auto [Zone, Block] : enumerate(Zones))
    GetsTerminator.push_back(Block && blockOf(Zone + 1) != Block &&
                             getsTerminator(Facts.Blocks[*Block]));
  GetsTerminator.push_back(false);
  if (Ivars.empty())
    return;
  KeepsFirst = Facts.Superclass.empty();
  KeepsLast = isOpenEnded(*Ivars.back().Facts);
  Ivars.front().CanMove &= !KeepsFirst;
  Ivars.back().CanMove &= !KeepsLast;
  findPredecessors();
}

void PackingProblem::findPredecessors() {
  // The ivars of each of three kinds keep their order among themselves.
  std::array<std::optional<unsigned>, 3> Previous;
  for (auto [Index, Next] : enumerate(Ivars)) {
    const IvarFacts &Ivar = *Next.Facts;
    // A binary does not say which of its structs are C++ objects.
    const bool MayBeCxx = Class->Unit->IsBinary && Ivar.Kind == Form::Struct &&
                          Class->Facts->HasCxxDtor != false;
    const std::array<bool, 3> IsIn = {Ivar.IsConstructed || MayBeCxx,
                                      Ivar.IsDestructed || MayBeCxx,
                                      !Next.CanMove};
    for (auto [Last, IsOfKind] : zip_equal(Previous, IsIn)) {
      if (!IsOfKind)
        continue;
      if (Last)
        Next.Follows.push_back(*Last);
      Last = Index;
    }
    if (!Next.CanMove)
      Next.OtherZones = 0;
  }
}

uint64_t PackingProblem::slide(const Cursor &At) const {
  if (!At.Start || *At.Start >= Class->InheritedSize)
    return 0;
  return slideFor(*At.Start, SlideAlignment, Class->InheritedSize);
}

Arrangement PackingProblem::present() const {
  Arrangement Order;
  for (auto [Index, Next] : enumerate(Ivars))
    Order.push_back({unsigned(Index), Next.Zone});
  return Order;
}

bool PackingProblem::reproducesClass() const {
  const Arrangement Order = present();
  if (!isLegal(Order))
    return false;
  bool Agrees = true;
  const Cursor End = layOut(Order, [&](const Slot &Here, uint64_t Offset) {
    Agrees &= Ivars[Here.Ivar].Facts->OffsetInBits == Offset;
  });
  return Agrees && finalSize(End) == Class->Size.Unaligned;
}

bool PackingProblem::isLegal(const Arrangement &Order) const {
  SmallBitVector Placed(Ivars.size());
  const Slot *Previous = nullptr;
  for (auto [Count, Here] : enumerate(Order)) {
    if (!Ivars[Here.Ivar].mayBeIn(Here.Zone) ||
        !isReady(Here.Ivar, Count, [&](unsigned I) { return Placed.test(I); }))
      return false;
    if (Previous &&
        (Previous->Zone > Here.Zone ||
         (Previous->Zone == synthesizedZone() && Previous->Ivar > Here.Ivar)))
      return false;
    Placed.set(Here.Ivar);
    Previous = &Here;
  }
  return true;
}

Cursor
PackingProblem::layOut(const Arrangement &Order,
                       function_ref<void(const Slot &, uint64_t)> Visit) const {
  Cursor At = begin();
  unsigned Zone = 0;
  for (const Slot &Here : Order) {
    while (Zone < Here.Zone)
      leaveZone(Zone++, At);
    const uint64_t Offset = At.place(Ivars[Here.Ivar].Form);
    if (Visit)
      Visit(Here, Offset);
  }
  while (Zone < synthesizedZone())
    leaveZone(Zone++, At);
  return At;
}

} // namespace objclayout
