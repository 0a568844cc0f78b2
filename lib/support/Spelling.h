// Names in messages: a few of many, and suggestions for a misspelt one.

#ifndef OBJCLAYOUT_SUPPORT_SPELLING_H
#define OBJCLAYOUT_SUPPORT_SPELLING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace objclayout {

/// "; did you mean 'A' or 'B'?" with up to three of the nearest \p Known names,
/// or "" if none is near.
std::string didYouMean(llvm::StringRef Typed,
                       llvm::ArrayRef<llvm::StringRef> Known);

/// "A, B, C and 2 more"
std::string someOf(llvm::ArrayRef<llvm::StringRef> Names);

} // namespace objclayout

#endif
