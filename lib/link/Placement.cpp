#include "link/Placement.h"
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

uint64_t slideFor(const ClassFacts &Class, uint64_t SuperclassSize) {
  const IvarFacts *Most = mostAlignedIvar(Class);
  return slideFor(Class.InstanceStart, Most ? Most->Alignment : 1,
                  SuperclassSize);
}

static uint64_t nextOffsetInBits(const FieldFacts &Field, uint64_t Free) {
  const uint64_t Boundary = 8 * std::max<uint64_t>(1, Field.PlacedAlignment);
  const bool FitsItsUnit = Field.BitWidth.value_or(0) &&
                           Free % Boundary + *Field.BitWidth <= 8 * Field.Size;
  return FitsItsUnit ? Free : alignTo(Free, Boundary);
}

ClassFacts placedAfter(const ClassFacts &Class, uint64_t SuperclassSize) {
  ClassFacts Placed = Class;
  uint64_t Free = 8 * SuperclassSize;
  for (IvarFacts &Ivar : Placed.Ivars) {
    Ivar.OffsetInBits = nextOffsetInBits(Ivar, Free);
    Free = Ivar.endInBits();
  }
  Placed.VisibleSuperclassSize = SuperclassSize;
  Placed.InstanceSize = divideCeil(Free, 8);
  Placed.InstanceStart =
      Placed.Ivars.empty() ? SuperclassSize : Placed.Ivars.front().offset();
  return Placed;
}

void measure(ClassLayout &Class) {
  const uint64_t Unaligned = Class.Facts->InstanceSize + Class.Slide;
  Class.Size = Class.Level == Certainty::Exact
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
