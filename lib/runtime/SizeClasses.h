// The block that an allocator hands out for a request.

#ifndef OBJCLAYOUT_RUNTIME_SIZECLASSES_H
#define OBJCLAYOUT_RUNTIME_SIZECLASSES_H

#include "runtime/Machine.h"

namespace objclayout {

struct SizeClass {
  uint64_t Size = 0;
  /// The distance between neighbouring classes at this size.
  uint64_t Step = 0;
  llvm::StringRef Region; ///< "nano", "tiny", "small", "large", "heap"
  /// Why a process may get a larger block than Size; empty if it cannot.
  llvm::StringRef Caveat;
};

SizeClass sizeClassFor(const Machine &Target, uint64_t Request);

} // namespace objclayout

#endif
