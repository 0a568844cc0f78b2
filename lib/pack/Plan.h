// The moves that lower a class's allocation on every architecture it is built
// for, or at least harm none.

#ifndef OBJCLAYOUT_PACK_PLAN_H
#define OBJCLAYOUT_PACK_PLAN_H

#include "link/Program.h"
#include "pack/Freedom.h"

namespace objclayout {

/// The layouts of one @implementation: one for each way it is compiled.
using Builds = llvm::SmallVector<const ClassLayout *, 1>;

/// The listed classes of \p Linked, in their order.
std::vector<Builds> groupBuilds(const Program &Linked);

/// Declares an ivar somewhere else, or declares a synthesized one.
struct Move {
  const IvarFacts *Ivar = nullptr;
  unsigned Zone = 0;
  std::optional<unsigned> Block;
  /// In that zone, once all moves are made: the ivar just before it, and the
  /// first one after it that has not moved. Either may be null.
  const IvarFacts *After = nullptr, *Before = nullptr;
};

/// "@interface", "class extension" or "@implementation".
llvm::StringRef sectionName(IvarBlock::Section Kind);

/// The code that declares a synthesized ivar, without the semicolon.
std::string declarationOf(const IvarFacts &Ivar);

/// "move '_hidden' after '_dirty'"
std::string describe(const Move &Step, const ClassFacts &Facts);

struct Plan {
  /// The build that the moves and figures refer to.
  const ClassLayout *Class = nullptr;
  Reach Extent = Reach::Block;
  /// In their new layout order.
  std::vector<Move> Moves;
  /// The unaligned size after the moves, and after any number of moves.
  uint64_t Size = 0, TightestSize = 0;
  /// The unaligned size of each build after the moves.
  llvm::SmallVector<uint64_t, 1> BuildSizes;
};

/// The step between size classes, at its smallest.
inline constexpr uint64_t AllocationQuantum = 16;

/// How much less an instance allocates if the unaligned size becomes \p Size.
/// Under a hidden superclass the size class is not known, so this is the
/// shrinkage if that is 16 bytes or more, and otherwise 0.
uint64_t bytesFreed(const ClassLayout &Class, uint64_t Size);

/// A quick test that is false for most classes that have no plan.
bool mayFreeBytes(const ClassLayout &Class);

/// Nothing if the class may not be rearranged that far.
using FreedomSource = llvm::function_ref<std::optional<Freedom>(
    const ClassLayout &Class, Reach Limit)>;

/// Enough steps to find the very fewest moves for nearly any real class.
inline constexpr uint64_t ThoroughSteps = 100'000;

/// The steps decide how few moves are suggested, not what is saved, so many
/// classes share those of ten thorough searches.
inline uint64_t stepsForEach(size_t Classes) {
  return std::clamp<uint64_t>(10 * ThoroughSteps / (Classes + 1), 50,
                              ThoroughSteps);
}

/// The plan that frees most, with the fewest moves that \p Steps of search
/// find. Nothing if no legal arrangement frees anything.
std::optional<Plan> planPacking(llvm::ArrayRef<const ClassLayout *> Class,
                                FreedomSource FreedomOf, uint64_t Steps);

} // namespace objclayout

#endif
