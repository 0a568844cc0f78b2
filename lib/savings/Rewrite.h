// Turns moves into edits. A declaration keeps its comments, its visibility and,
// within its block, its indentation. It takes the line ends of its new place.

#ifndef OBJCLAYOUT_SAVINGS_REWRITE_H
#define OBJCLAYOUT_SAVINGS_REWRITE_H

#include "pack/Plan.h"
#include "savings/ClassText.h"

namespace objclayout {

/// \p Moves must be among those that MoveRules allows for \p Text.
std::vector<Edit> rewrite(const ClassText &Text, llvm::ArrayRef<Move> Moves);

} // namespace objclayout

#endif
