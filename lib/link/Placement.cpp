#include "link/Placement.h"
#include "link/Cursor.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {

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

void measure(ClassLayout &Class) {
  const uint64_t Unaligned = Class.Facts->InstanceSize + Class.Slide;
  Class.Size = isComplete(Class.Level)
                   ? sizesFor(*Class.Target, Unaligned)
                   : leastSizesFrom(*Class.Target, Unaligned);
  Class.OwnBytes = Class.HoleBytes = 0;
  // Bit-fields share bytes, and a binary gives each the size of its type.
  uint64_t Covered = Class.InheritedSize;
  for (const IvarFacts &Ivar : Class.Facts->Ivars) {
    const uint64_t Begin = std::max(Covered, Ivar.offset() + Class.Slide);
    const uint64_t End =
        std::min(Unaligned, divideCeil(Ivar.endInBits(), 8) + Class.Slide);
    if (!holdsData(Ivar) || End < Begin)
      continue;
    Class.HoleBytes += Begin - Covered;
    Class.OwnBytes += End - Begin;
    Covered = End;
  }
}

} // namespace objclayout
