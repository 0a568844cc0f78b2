// What the metadata leaves out but its offsets give away.

#ifndef OBJCLAYOUT_MACHO_INFERENCE_H
#define OBJCLAYOUT_MACHO_INFERENCE_H

#include "facts/Facts.h"

namespace objclayout::macho {

/// Sets each ivar's PlacedAlignment, and moves a bit-field from the start of
/// its byte to the end of the one before it.
void inferPlacement(ClassFacts &Class);

/// Sets each ivar's Ownership from class_ro_t's ivarLayout and weakIvarLayout.
void inferOwnership(ClassFacts &Class, llvm::StringRef StrongLayout,
                    llvm::StringRef WeakLayout, unsigned PointerSize);

/// A class starts where its superclass ended, unless its first ivar needed
/// padding. Where that cannot be told, it is taken to have needed none.
void inferVisibleSuperclassSizes(UnitFacts &Unit);

} // namespace objclayout::macho

#endif
