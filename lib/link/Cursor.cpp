#include "link/Cursor.h"

using namespace llvm;

namespace objclayout {

/// Apple's 32-bit ARM targets ignore the alignment of a bit-field's type, and
/// align a zero-width one to at least 32 bits.
static bool packsBitFields(const Triple &Triple) {
  return Triple.isOSDarwin() &&
         (Triple.getArch() == Triple::aarch64_32 ||
          ((Triple.isARM() || Triple.isThumb()) && !Triple.isWatchABI()));
}

Shape shapeOf(const FieldFacts &Ivar, const Machine &Target) {
  const uint64_t Natural = PowerOf2Ceil(std::max<uint64_t>(Ivar.Alignment, 1));
  const uint64_t Placed =
      PowerOf2Ceil(std::max<uint64_t>(Ivar.PlacedAlignment, 1));
  if (!Ivar.BitWidth)
    return {Ivar.Size * 8, Placed * 8};
  const uint64_t Width = *Ivar.BitWidth;
  const bool IsPacking = packsBitFields(Target.Triple);
  if (!Width)
    return {0, std::max<uint64_t>(Natural * 8, IsPacking ? 32 : 8), 0, true};
  if (Placed > Natural)
    return {Width, Placed * 8, 0, true};
  if (IsPacking || Placed < Natural)
    return {Width, 1, 0, true};
  return {Width, Natural * 8, Ivar.Size * 8, true};
}

Shape terminatorShape(const Machine &Target) {
  return {0, packsBitFields(Target.Triple) ? 32u : 8u, 0, true};
}

} // namespace objclayout
