// Live instance counts, from the text that Apple's `heap` prints.

#ifndef OBJCLAYOUT_MEASURED_HEAP_H
#define OBJCLAYOUT_MEASURED_HEAP_H

#include "link/Program.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <cstdint>

namespace objclayout {

struct HeapRow {
  uint64_t Count = 0;
  uint64_t Bytes = 0;
  /// The size of each block, if the listing shows that all have the same.
  std::optional<uint64_t> BlockSize;
  bool IsSwift = false;
};

/// By class name. Swift's classes are listed without their module, so one may
/// have the name of an Objective-C class; the latter's row is then kept.
using HeapListing = llvm::StringMap<HeapRow>;

/// All zero if the class is not listed. Only a binary has Swift classes.
HeapRow liveInstances(const HeapListing &Listing, const ClassLayout &Class);

llvm::Expected<HeapListing> readHeapListing(llvm::StringRef Path);

/// \p Path is for messages.
llvm::Expected<HeapListing> parseHeapListing(llvm::StringRef Text,
                                             llvm::StringRef Path);

} // namespace objclayout

#endif
