// What rearranging a class does to the classes below it. A smaller superclass
// can make a subclass larger: its ivars are compiled at other offsets, and its
// slide is rounded up.

#ifndef OBJCLAYOUT_PACK_SUBCLASSES_H
#define OBJCLAYOUT_PACK_SUBCLASSES_H

#include "pack/PackingProblem.h"
#include "pack/Saving.h"

namespace objclayout {

/// A forecast for the nearest subclasses. Only compiling them again is proof.
std::vector<SubclassSize> forecastSubclasses(const PackingProblem &Model,
                                             const Arrangement &Order);

inline bool growsSubclass(const PackingProblem &Model,
                          const Arrangement &Order) {
  return llvm::any_of(forecastSubclasses(Model, Order), [](SubclassSize Below) {
    return Below.second > Below.first->Size.Unaligned;
  });
}

} // namespace objclayout

#endif
