// Where one class's ivars go once the size of its superclass is known.

#ifndef OBJCLAYOUT_LINK_PLACEMENT_H
#define OBJCLAYOUT_LINK_PLACEMENT_H

#include "link/Program.h"

namespace objclayout {

/// False for an unnamed bit-field, which only moves its neighbours.
inline bool holdsData(const FieldFacts &Field) {
  return !Field.BitWidth || (!Field.Name.empty() && *Field.BitWidth);
}

/// The bytes [Begin, End) that a field adds to an object, after a hole that
/// starts at HoleBegin.
struct FieldExtent {
  uint64_t HoleBegin = 0, Begin = 0, End = 0;

  uint64_t holeSize() const { return Begin - HoleBegin; }
  /// The extent of the field after this one, whose offset counts from \p Base.
  /// Bit-fields share bytes, and a binary gives each the size of its type, so
  /// it is cut to lie between this extent and \p Limit.
  FieldExtent next(const FieldFacts &Field, uint64_t Base,
                   uint64_t Limit) const;
};

/// Of the class's own ivars that hold data. Every count of holes comes from
/// these.
llvm::SmallVector<FieldExtent, 16> ivarExtents(const ClassLayout &Class);

/// The ivar whose alignment a slide is rounded to; null if there is none.
const IvarFacts *mostAlignedIvar(const ClassFacts &Class);

/// Its alignment, or 1.
uint64_t slideAlignment(const ClassFacts &Class);

/// \p Class as a compiler that saw all of the superclass would lay it out.
ClassFacts placedAfter(const ClassFacts &Class, uint64_t SuperclassSize,
                       const Machine &Target);

/// Fills in Size, OwnBytes and HoleBytes from the facts, the slide, the
/// inherited size and the certainty.
void measure(ClassLayout &Class);

} // namespace objclayout

#endif
