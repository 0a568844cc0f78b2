// From the end of the last ivar to the block that the allocator hands out.

#ifndef OBJCLAYOUT_RUNTIME_SIZES_H
#define OBJCLAYOUT_RUNTIME_SIZES_H

#include "runtime/Machine.h"

namespace objclayout {

/// On GNUstep, Instance and Calloc include Machine::headerSize(), and Calloc is
/// malloc_usable_size.
struct Sizes {
  uint64_t Unaligned = 0; ///< unalignedInstanceSize
  uint64_t Aligned = 0;   ///< alignedInstanceSize: class_getInstanceSize
  uint64_t Instance = 0;  ///< instanceSize(extraBytes): calloc's argument
  uint64_t Calloc = 0;    ///< malloc_size

  bool operator==(const Sizes &) const = default;
};

Sizes sizesFor(const Machine &Target, uint64_t UnalignedSize);

/// The least of each size for a class of \p UnalignedSize bytes or more.
Sizes leastSizesFrom(const Machine &Target, uint64_t UnalignedSize);

/// The largest unaligned size whose instanceSize objc4 caches, rounded up to
/// 16; 0 if it caches none.
uint64_t fastPathLimit(const Machine &Target);

/// How far objc4's moveIvars shifts a class compiled to begin at
/// \p InstanceStart, whose most aligned named ivar has \p MaxAlignment.
uint64_t slideFor(uint64_t InstanceStart, uint64_t MaxAlignment,
                  uint64_t SuperclassSize);

/// How many more bytes of ivars fit before the allocation grows.
uint64_t roomLeft(const Machine &Target, uint64_t UnalignedSize);

} // namespace objclayout

#endif
