// Whether a program has one instance of a class or many. A heap listing says so
// best. Without one, the sources give signs:
//
//   + (instancetype)sharedStore;                  one
//   @interface Main : NSWindowController          one
//   NSArray<Post *> *posts;                       many
//   while (...) { [[Post alloc] init]; }          many
//
// It is a guess, so it only ranks advice and softens warnings.

#ifndef OBJCLAYOUT_ADVISE_INSTANCES_H
#define OBJCLAYOUT_ADVISE_INSTANCES_H

#include "measured/Heap.h"
#include "savings/ProjectText.h"

namespace objclayout {

struct Instances {
  enum class Count { Many, Unknown, One };

  Count Kind = Count::Unknown;
  /// A clause: "it is a collection's element type". Empty if there is no sign.
  std::string Evidence;
  Place Where;
  /// For ranking: the live instances, or else the number of files with a sign
  /// of many.
  uint64_t Weight = 1;
  bool IsMeasured = false;

  /// "many", "unknown" or "one".
  llvm::StringRef kindName() const;
};

/// \p Heap may be null.
Instances instancesOf(const ClassLayout &Class, ProjectText &Project,
                      const HeapListing *Heap);

} // namespace objclayout

#endif
