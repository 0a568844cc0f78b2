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
  /// What to do, in words: "move '_hidden' after '_dirty'".
  std::vector<std::string> Steps;
  /// The unaligned size that further moves could reach, freeing nothing more.
  uint64_t TightestSize = 0;
};

/// Nothing if no legal arrangement makes the class smaller. A smaller class
/// need not allocate less: compare Size.Calloc. One that does is reached with
/// as few moves as possible, and so may keep some holes.
std::optional<Packing> bestPacking(const ClassLayout &Class);

} // namespace objclayout

#endif
