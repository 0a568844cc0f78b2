// Where one class's ivars go once the size of its superclass is known.

#ifndef OBJCLAYOUT_LINK_PLACEMENT_H
#define OBJCLAYOUT_LINK_PLACEMENT_H

#include "link/Program.h"

namespace objclayout {

/// False for an unnamed bit-field, which only moves its neighbours.
inline bool holdsData(const FieldFacts &Field) {
  return !Field.BitWidth || (!Field.Name.empty() && *Field.BitWidth);
}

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
