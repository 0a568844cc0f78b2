// The two searches for a better order of ivars: first for the smallest size,
// then for the fewest moves that free as much as that size does.
//
// Take a class under NSObject, whose isa fills the first 8 bytes:
//
//   written    BOOL a; id p; BOOL b; id q; BOOL c; id r;   56, allocates 64
//   tightest   id p; id q; id r; BOOL a; BOOL b; BOOL c;   35, allocates 48
//   one move   id p; BOOL a; BOOL b; id q; BOOL c; id r;   48, allocates 48
//
// Both build an arrangement from the front, zone by zone, with a Cursor that
// places ivars as Clang does. Both abandon a branch as soon as the ivars placed
// so far, with the rest after them and no further hole, would be too large.
//
// findTightest() may place any ivar next, and tries first the one that leaves
// the least padding. Ivars of one shape are interchangeable, so above it has
// only two choices at each step: a BOOL or an id. It remembers where each set
// of placed ivars has ended, and goes no further if it ends later this time.
//
// findFewestMoves() walks along the written order, and may depart from it only
// so many times: once, then twice, and so on. If a class is too large for that,
// it also tries gathering the small ivars, a few at a time.

#ifndef OBJCLAYOUT_PACK_SEARCH_H
#define OBJCLAYOUT_PACK_SEARCH_H

#include "pack/PackingProblem.h"

namespace objclayout {

/// The smallest legal arrangement, if there is one below \p SizeToBeat. Exact
/// for up to 8 ivars; for more, the best that a bounded search finds.
std::optional<Arrangement> findTightest(const PackingProblem &Model,
                                        uint64_t SizeToBeat);

/// Whether findTightest() would reach \p Size. It stops as soon as it has.
bool canFitIn(const PackingProblem &Model, uint64_t Size);

/// An arrangement of at most \p MaxSize bytes that \p Accept takes, with as few
/// moved slots as \p Steps of search can find. \p Tight is one of that size.
std::optional<Arrangement>
findFewestMoves(const PackingProblem &Model, Arrangement Tight,
                uint64_t MaxSize, uint64_t Steps,
                llvm::function_ref<bool(const Arrangement &)> Accept);

} // namespace objclayout

#endif
