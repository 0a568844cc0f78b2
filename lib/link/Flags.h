// How the flags that steer +alloc pass from a class to its subclasses.

#ifndef OBJCLAYOUT_LINK_FLAGS_H
#define OBJCLAYOUT_LINK_FLAGS_H

#include "link/Program.h"

namespace objclayout {

/// What a root class starts from.
ClassFlags rootFlags(const Machine &Target, llvm::StringRef Name);

/// What a class inherits from ancestors that nothing is known about.
ClassFlags unknownFlags(const Machine &Target);

/// Keeps the flags on which two candidates for one superclass agree.
ClassFlags commonFlags(const ClassFlags &A, const ClassFlags &B);

/// \p Categories is what the categories on the class itself override.
ClassFlags flagsOf(const ClassFacts &Class, AllocMethods Categories,
                   const ClassFlags &Inherited);
ClassFlags flagsOf(const OutsideClass &Class, AllocMethods Categories,
                   const ClassFlags &Inherited);

/// Whether the class is one of the two roots that hold an isa and no more.
bool isBareRoot(llvm::StringRef Name);

/// The overrides that a class of Apple's is known to have.
AllocMethods sdkOverrides(const Machine &Target, llvm::StringRef Name);

} // namespace objclayout

#endif
