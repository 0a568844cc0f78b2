// Turns moves into edits. A declaration keeps its comments and its visibility,
// and takes the indentation and line ends of the place it moves to.

#ifndef OBJCLAYOUT_FIX_REWRITE_H
#define OBJCLAYOUT_FIX_REWRITE_H

#include "fix/SourceTree.h"

namespace objclayout {

/// \p Moves must be among those that permittedMoves() allows for \p Text.
std::vector<Edit> rewrite(const ClassText &Text, llvm::ArrayRef<Move> Moves);

} // namespace objclayout

#endif
