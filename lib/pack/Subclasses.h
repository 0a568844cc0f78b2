// What rearranging a class does to the classes below it. A smaller superclass
// can make a subclass larger: its ivars are compiled at other offsets, and its
// slide is rounded up.

#ifndef OBJCLAYOUT_PACK_SUBCLASSES_H
#define OBJCLAYOUT_PACK_SUBCLASSES_H

#include "pack/Puzzle.h"

namespace objclayout {

/// A forecast for the nearest subclasses. Only compiling them again is proof.
bool growsSubclass(const Puzzle &Board, const Arrangement &Order);

} // namespace objclayout

#endif
