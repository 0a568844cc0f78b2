// The two searches: for the smallest size, then for the fewest edits.

#ifndef OBJCLAYOUT_PACK_SEARCH_H
#define OBJCLAYOUT_PACK_SEARCH_H

#include "pack/Puzzle.h"

namespace objclayout {

/// The smallest legal arrangement, if there is one below \p SizeToBeat. Exact
/// for up to 8 pieces; for more, the best that a bounded search finds.
std::optional<Arrangement> findTightest(const Puzzle &Board,
                                        uint64_t SizeToBeat);

/// An arrangement of at most \p MaxSize bytes that \p Accept takes, with as few
/// moved slots as \p Steps of search can find. \p Tight is one of that size.
std::optional<Arrangement>
findFewestMoves(const Puzzle &Board, Arrangement Tight, uint64_t MaxSize,
                uint64_t Steps,
                llvm::function_ref<bool(const Arrangement &)> Accept);

} // namespace objclayout

#endif
