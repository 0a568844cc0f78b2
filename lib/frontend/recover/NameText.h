// Reads the text around an unknown C++ name, to learn whether its use can hide
// a size. The parser's tokens cannot tell what came before.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_NAMETEXT_H
#define OBJCLAYOUT_FRONTEND_RECOVER_NAMETEXT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace objclayout {

/// Whether a template of the standard library has one size for every element
/// type.
bool isHolder(llvm::StringRef Template);

/// The parts of the name "a::b::C" that starts at \p Offset, if the type is
/// held through a pointer: its own, or a holder's. Otherwise none.
llvm::SmallVector<llvm::StringRef> indirectName(llvm::StringRef File,
                                                size_t Offset);

} // namespace objclayout

#endif
