// Runs the searches for one build of a class, at ever longer reach.

#ifndef OBJCLAYOUT_PACK_SOLVER_H
#define OBJCLAYOUT_PACK_SOLVER_H

#include "pack/Plan.h"
#include "pack/Puzzle.h"

namespace objclayout {

enum class Aim { LessAllocated, Smaller };

struct Solution {
  Puzzle Board;
  Arrangement Order;
  Plan Summary;
};

/// Whether all ivars of the class are known, and few enough to search.
bool isPackable(const ClassLayout &Class);

/// The size of the class if it had no holes.
uint64_t perfectSize(const ClassLayout &Class, const ClassFacts &Facts);

/// Improves \p Class, which is one of \p All, and makes none of those larger.
std::optional<Solution> solve(const ClassLayout &Class,
                              llvm::ArrayRef<const ClassLayout *> All, Aim Goal,
                              FreedomSource FreedomOf, uint64_t Steps);

} // namespace objclayout

#endif
