// Places one ivar after another, as Clang's ItaniumRecordLayoutBuilder does.

#ifndef OBJCLAYOUT_LINK_CURSOR_H
#define OBJCLAYOUT_LINK_CURSOR_H

#include "runtime/Machine.h"
#include "llvm/Support/MathExtras.h"

namespace objclayout {

/// All that placement needs to know of an ivar, in bits.
struct Shape {
  uint64_t Bits = 0;
  uint64_t Alignment = 8;
  /// If not 0, it is aligned only where it would straddle a unit of this size.
  uint64_t Unit = 0;
  bool IsBitField = false;

  auto operator<=>(const Shape &) const = default;
};

Shape shapeOf(const FieldFacts &Ivar, const Machine &Target);

// If an @interface or extension ends in a bit-field, Sema::ActOnLastBitfield
// adds a `char : 0` that nobody wrote, so that the next block's bit-fields
// begin a new byte. We call it the block's terminator.

inline bool getsTerminator(const IvarBlock &Block) {
  return Block.Kind != IvarBlock::Section::Implementation;
}
inline bool isTerminator(const FieldFacts &Ivar) {
  return Ivar.BitWidth == 0u && Ivar.Type.empty();
}
Shape terminatorShape(const Machine &Target);

struct Cursor {
  uint64_t EndInBits = 0;
  /// The offset of the first ivar, which is the class's instanceStart.
  std::optional<uint64_t> Start;
  bool EndsInBitField = false;

  uint64_t offsetFor(const Shape &Next) const {
    const uint64_t Within = EndInBits & (Next.Alignment - 1);
    if (!Within || Within + Next.Bits <= Next.Unit)
      return EndInBits;
    return EndInBits - Within + Next.Alignment;
  }

  /// Returns the offset in bits at which \p Next lands.
  uint64_t place(const Shape &Next) {
    const uint64_t Offset = offsetFor(Next);
    if (!Start)
      Start = Offset / 8;
    EndInBits = Offset + Next.Bits;
    EndsInBitField = Next.IsBitField && Next.Bits;
    return Offset;
  }

  /// At the end of a block that getsTerminator().
  void endBlock(const Shape &Terminator) {
    if (EndsInBitField)
      place(Terminator);
  }

  uint64_t size() const { return llvm::divideCeil(EndInBits, 8); }
};

} // namespace objclayout

#endif
