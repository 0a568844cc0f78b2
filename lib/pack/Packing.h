// The legal arrangement of a class's ivars that allocates least.

#ifndef OBJCLAYOUT_PACK_PACKING_H
#define OBJCLAYOUT_PACK_PACKING_H

#include "link/Program.h"

namespace objclayout {

struct Packing {
  /// The class as it would be compiled: the same ivars, in their new order and
  /// blocks, at their new offsets.
  ClassFacts Facts;
  uint64_t Slide = 0;
  Sizes Size;
};

/// Nothing if no legal arrangement makes the class smaller. A smaller class
/// need not allocate less: compare Size.Calloc.
std::optional<Packing> bestPacking(const ClassLayout &Class);

} // namespace objclayout

#endif
