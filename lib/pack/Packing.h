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

/// The arrangement that frees most, with the fewest moves that \p Steps of
/// search find; it may keep some holes. Nothing if none frees anything.
std::optional<Packing> freeingPacking(const ClassLayout &Class, uint64_t Steps);

/// That, searched thoroughly, or else one that is smaller and yet frees
/// nothing: compare Size.Calloc.
std::optional<Packing> bestPacking(const ClassLayout &Class);

} // namespace objclayout

#endif
