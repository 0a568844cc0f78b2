#include "link/Placement.h"
#include "link/Cursor.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {

FieldExtent FieldExtent::next(const FieldFacts &Field, uint64_t Base,
                              uint64_t Limit) const {
  auto Clamp = [&](uint64_t Offset) {
    return std::max(End, std::min(Base + Offset, Limit));
  };
  return {End, Clamp(Field.offset()), Clamp(divideCeil(Field.endInBits(), 8))};
}

const IvarFacts *mostAlignedIvar(const ClassFacts &Class) {
  const IvarFacts *Most = nullptr;
  for (const IvarFacts &Ivar : Class.Ivars)
    if (holdsData(Ivar) && (!Most || Ivar.Alignment > Most->Alignment))
      Most = &Ivar;
  return Most;
}

uint64_t slideAlignment(const ClassFacts &Class) {
  const IvarFacts *Most = mostAlignedIvar(Class);
  return Most ? Most->Alignment : 1;
}

ClassFacts placedAfter(const ClassFacts &Class, uint64_t SuperclassSize,
                       const Machine &Target) {
  ClassFacts Placed = Class;
  Cursor At{8 * SuperclassSize};
  for (IvarFacts &Ivar : Placed.Ivars)
    Ivar.OffsetInBits = At.place(shapeOf(Ivar, Target));
  Placed.VisibleSuperclassSize = SuperclassSize;
  Placed.InstanceStart = At.Start.value_or(SuperclassSize);
  Placed.InstanceSize = At.size();
  return Placed;
}

SmallVector<FieldExtent, 16> ivarExtents(const ClassLayout &Class) {
  SmallVector<FieldExtent, 16> Extents;
  FieldExtent Last{.End = Class.InheritedSize};
  for (const IvarFacts &Ivar : Class.Facts->Ivars)
    if (holdsData(Ivar))
      Extents.push_back(Last =
                            Last.next(Ivar, Class.Slide, Class.Size.Unaligned));
  return Extents;
}

void measure(ClassLayout &Class) {
  const uint64_t Unaligned = Class.Facts->InstanceSize + Class.Slide;
  Class.Size = isComplete(Class.Level)
                   ? sizesFor(*Class.Target, Unaligned)
                   : leastSizesFrom(*Class.Target, Unaligned);
  Class.OwnBytes = Class.HoleBytes = 0;
  for (const FieldExtent &Extent : ivarExtents(Class)) {
    Class.HoleBytes += Extent.holeSize();
    Class.OwnBytes += Extent.End - Extent.Begin;
  }
}

} // namespace objclayout
