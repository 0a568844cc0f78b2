// A class reduced to what a search for a better order needs: shapes, zones and
// the orders that must be kept.

#ifndef OBJCLAYOUT_PACK_PUZZLE_H
#define OBJCLAYOUT_PACK_PUZZLE_H

#include "link/Cursor.h"
#include "link/Program.h"
#include "pack/Freedom.h"
#include <array>

namespace objclayout {

struct Piece : Freedom::Ivar {
  static constexpr unsigned None = ~0u;

  const IvarFacts *Facts = nullptr;
  Shape Form;
  /// The pieces that must come before it: the previous one that is constructed,
  /// that is destroyed and that cannot move, if it is so itself.
  std::array<unsigned, 3> Follows = {None, None, None};

  bool mayBeIn(unsigned Other) const {
    return Other == Zone || (Other < 64 && (OtherZones >> Other & 1));
  }
  unsigned lastZone() const {
    return std::max<int>(Zone, llvm::bit_width(OtherZones) - 1);
  }
};

struct Slot {
  unsigned Piece = 0;
  unsigned Zone = 0;
  /// Whether it takes an edit to put the piece here.
  bool IsMoved = false;
};

/// Every piece once, in layout order.
using Arrangement = llvm::SmallVector<Slot, 16>;

class Puzzle {
public:
  /// \p Facts are those of \p Class, or a variation on them.
  Puzzle(const ClassLayout &Class, const ClassFacts &Facts, Freedom Free);

  /// Whether the model gives the class's real offsets and size. If not, it
  /// knows too little to advise.
  bool reproducesClass() const;

  const ClassLayout &owner() const { return *Class; }
  /// In their present order.
  llvm::ArrayRef<Piece> pieces() const { return Pieces; }
  /// The last zone, in which Clang chooses the order.
  unsigned synthesizedZone() const { return Zones.size(); }
  std::optional<unsigned> blockOf(unsigned Zone) const {
    return Zone < Zones.size() ? Zones[Zone] : std::nullopt;
  }
  uint64_t totalBits() const { return TotalBits; }

  Cursor begin() const { return {StartInBits}; }
  void leaveZone(unsigned Zone, Cursor &At) const {
    if (IsSealed[Zone])
      At.seal(Seal);
  }
  uint64_t slide(const Cursor &At) const;
  /// The unaligned size at run time if \p MoreBits followed without a hole.
  uint64_t finalSize(const Cursor &At, uint64_t MoreBits = 0) const {
    const uint64_t Bytes = llvm::divideCeil(At.EndInBits + MoreBits, 8);
    return llvm::alignToPowerOf2(Bytes, SizeAlignment) + slide(At);
  }

  /// Whether a piece may be next, after the \p Count for which \p IsPlaced.
  template <class Predicate>
  bool isReady(unsigned Index, unsigned Count, Predicate IsPlaced) const {
    for (unsigned Earlier : Pieces[Index].Follows)
      if (Earlier != Piece::None && !IsPlaced(Earlier))
        return false;
    return (!KeepsFirst || Count || !Index) &&
           (!KeepsLast || Index + 1 < Pieces.size() || Count == Index);
  }

  Arrangement present() const;
  bool isLegal(const Arrangement &Order) const;
  /// Calls \p Visit, if given, with each slot and its offset in bits.
  Cursor
  layOut(const Arrangement &Order,
         llvm::function_ref<void(const Slot &, uint64_t)> Visit = {}) const;
  uint64_t sizeOf(const Arrangement &Order) const {
    return finalSize(layOut(Order));
  }

private:
  void linkPieces();

  const ClassLayout *Class;
  llvm::SmallVector<Piece, 16> Pieces;
  llvm::SmallVector<std::optional<unsigned>, 8> Zones;
  llvm::SmallVector<bool, 16> IsSealed;
  Shape Seal;
  uint64_t StartInBits = 0, TotalBits = 0, SlideAlignment = 1;
  /// GCC's runtime rounds the size up as that of a struct; others do not.
  uint64_t SizeAlignment = 1;
  /// A root class's isa stays first, and a flexible array last.
  bool KeepsFirst = false, KeepsLast = false;
};

/// A size that no order of these ivars can beat.
uint64_t sizeWithoutHoles(const ClassLayout &Class, uint64_t Bits);

} // namespace objclayout

#endif
