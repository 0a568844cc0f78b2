// A class reduced to what a search for a better order needs: shapes, zones and
// the orders that must be kept.

#ifndef OBJCLAYOUT_PACK_PACKINGPROBLEM_H
#define OBJCLAYOUT_PACK_PACKINGPROBLEM_H

#include "link/Cursor.h"
#include "link/Program.h"
#include "pack/AllowedMoves.h"

namespace objclayout {

/// Its Follows are indices into PackingProblem::ivars(), and also hold what the
/// order of construction, of destruction and of immovable ivars demands.
struct PackedIvar : IvarMoves {
  const IvarFacts *Facts = nullptr;
  Shape Form;
  /// How many of Follows, from the first, came from AllowedMoves.
  unsigned Named = 0;

  unsigned lastZone() const {
    return std::max<int>(Zone, llvm::bit_width(OtherZones) - 1);
  }
};

struct Slot {
  unsigned Ivar = 0; ///< Index into PackingProblem::ivars().
  unsigned Zone = 0;
  /// Whether it takes an edit to put the ivar here.
  bool IsMoved = false;
};

/// Every ivar once, in layout order.
using Arrangement = llvm::SmallVector<Slot, 16>;

class PackingProblem {
public:
  /// \p Facts are those of \p Class, or a variation on them.
  PackingProblem(const ClassLayout &Class, const ClassFacts &Facts,
                 const AllowedMoves &Allowed);

  /// Whether the model gives the class's real offsets and size. If not, it
  /// knows too little to advise.
  bool reproducesClass() const;

  const ClassLayout &owner() const { return *Class; }
  /// In their present order.
  llvm::ArrayRef<PackedIvar> ivars() const { return Ivars; }
  /// The last zone, in which Clang chooses the order.
  unsigned synthesizedZone() const { return Zones.size(); }
  std::optional<unsigned> blockOf(unsigned Zone) const {
    return Zone < Zones.size() ? Zones[Zone] : std::nullopt;
  }
  uint64_t totalBits() const { return TotalBits; }

  Cursor begin() const { return {StartInBits}; }
  void leaveZone(unsigned Zone, Cursor &At) const {
    if (GetsTerminator[Zone])
      At.endBlock(Terminator);
  }
  uint64_t slide(const Cursor &At) const;
  /// The unaligned size at run time if \p MoreBits followed without a hole.
  uint64_t finalSize(const Cursor &At, uint64_t MoreBits = 0) const {
    const uint64_t Bytes = llvm::divideCeil(At.EndInBits + MoreBits, 8);
    return llvm::alignToPowerOf2(Bytes, SizeAlignment) + slide(At);
  }

  /// Whether a ivar may be next, after the \p Count for which \p IsPlaced.
  template <class Predicate>
  bool isReady(unsigned Index, unsigned Count, Predicate IsPlaced) const {
    for (unsigned Earlier : Ivars[Index].Follows)
      if (!IsPlaced(Earlier))
        return false;
    return (!KeepsFirst || Count || !Index) &&
           (!KeepsLast || Index + 1 < Ivars.size() || Count == Index);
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
  void findPredecessors();

  const ClassLayout *Class;
  std::vector<PackedIvar> Ivars;
  llvm::SmallVector<std::optional<unsigned>, 8> Zones;
  llvm::SmallVector<bool, 16> GetsTerminator;
  Shape Terminator;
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
