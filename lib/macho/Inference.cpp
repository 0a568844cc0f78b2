#include "macho/Inference.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace objclayout::macho {

/// `packed` shows as a misaligned offset, and `aligned` as a gap too wide for
/// the type.
static uint64_t placedAlignment(const IvarFacts &Ivar, uint64_t PreviousEnd) {
  uint64_t Offset = Ivar.offset();
  if (Offset % Ivar.Alignment)
    return MinAlign(Offset, Ivar.Alignment);
  for (uint64_t Tried = Ivar.Alignment; Tried <= Offset; Tried *= 2)
    if (alignTo(PreviousEnd, Tried) == Offset)
      return Tried;
  return Ivar.Alignment;
}

void inferPlacement(ClassFacts &Class) {
  uint64_t EndInBits = Class.InstanceStart * 8;
  for (IvarFacts &Ivar : Class.Ivars) {
    if (Ivar.BitWidth && EndInBits / 8 == Ivar.offset())
      Ivar.OffsetInBits = EndInBits;
    Ivar.PlacedAlignment =
        Ivar.BitWidth ? Ivar.Alignment
                      : placedAlignment(Ivar, divideCeil(EndInBits, 8));
    EndInBits = Ivar.endInBits();
  }
}

/// Each byte of a layout has the words to skip in its upper half and the words
/// that hold references in its lower half.
static void markReferences(ClassFacts &Class, StringRef Layout,
                           unsigned PointerSize, IvarFacts::Lifetime Kind) {
  uint64_t End = alignTo(Class.InstanceStart, PointerSize);
  auto Ivar = Class.Ivars.begin();
  for (uint64_t Run : Layout.bytes()) {
    uint64_t Begin = End + (Run >> 4) * PointerSize;
    End = Begin + (Run & 0xF) * PointerSize;
    for (; Ivar != Class.Ivars.end() && Ivar->offset() < End; ++Ivar) {
      if (Ivar->offset() < Begin || Ivar->Kind != FieldFacts::Form::Object)
        continue;
      Ivar->Ownership = Kind;
      Ivar->IsDestructed = true;
    }
  }
}

void inferOwnership(ClassFacts &Class, StringRef StrongLayout,
                    StringRef WeakLayout, unsigned PointerSize) {
  markReferences(Class, StrongLayout, PointerSize, IvarFacts::Lifetime::Strong);
  markReferences(Class, WeakLayout, PointerSize, IvarFacts::Lifetime::Weak);
}

void inferVisibleSuperclassSizes(UnitFacts &Unit) {
  uint64_t PointerSize = Triple(Unit.Triple).getArchPointerBitWidth() / 8;
  DenseMap<StringRef, uint64_t> Sizes(Unit.Classes.size() + 2);
  Sizes["NSObject"] = Sizes["NSProxy"] = PointerSize;
  for (const ClassFacts &Class : Unit.Classes)
    Sizes[Class.Name] = Class.InstanceSize;
  for (ClassFacts &Class : Unit.Classes) {
    uint64_t Size = Sizes.lookup(Class.Superclass);
    bool IsPadded =
        !Class.Ivars.empty() &&
        alignTo(Size, Class.Ivars.front().Alignment) == Class.InstanceStart;
    Class.VisibleSuperclassSize = IsPadded ? Size : Class.InstanceStart;
  }
}

} // namespace objclayout::macho
