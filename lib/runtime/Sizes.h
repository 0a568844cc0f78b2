// From the end of the last ivar to the block that the allocator hands out.

#ifndef OBJCLAYOUT_RUNTIME_SIZES_H
#define OBJCLAYOUT_RUNTIME_SIZES_H

#include "runtime/Machine.h"

namespace objclayout {

struct Sizes {
  uint64_t Unaligned = 0; ///< unalignedInstanceSize
  uint64_t Aligned = 0;   ///< alignedInstanceSize: class_getInstanceSize
  uint64_t Instance = 0; ///< instanceSize(extraBytes): what calloc is asked for
  uint64_t Calloc = 0;   ///< malloc_size

  bool operator==(const Sizes &) const = default;
};

Sizes sizesFor(const Machine &Target, uint64_t UnalignedSize);

/// How far objc4's moveIvars shifts a class compiled to begin at
/// \p InstanceStart, whose most aligned named ivar has \p MaxAlignment.
uint64_t slideFor(uint64_t InstanceStart, uint64_t MaxAlignment,
                  uint64_t SuperclassSize);

/// How many more bytes of ivars fit before the allocation grows.
uint64_t roomLeft(const Machine &Target, uint64_t UnalignedSize);

} // namespace objclayout

#endif
