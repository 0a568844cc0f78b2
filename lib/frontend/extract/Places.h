// Source locations as places that outlive the compiler.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_PLACES_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_PLACES_H

#include "support/Problem.h"
#include "clang/Basic/SourceManager.h"

namespace objclayout {

/// Where \p Loc was expanded, in the file's real path. Ignores #line, since a
/// place must lead to the text.
Place placeOf(const clang::SourceManager &Sources, clang::SourceLocation Loc);

} // namespace objclayout

#endif
