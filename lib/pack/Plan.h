// Finds the moves that make a class smaller in one of its builds, and larger in
// none. Which moves are safe is for the caller to say.

#ifndef OBJCLAYOUT_PACK_PLAN_H
#define OBJCLAYOUT_PACK_PLAN_H

#include "pack/AllowedMoves.h"
#include "pack/Saving.h"

namespace objclayout {

/// Declares an ivar somewhere else, or declares a synthesized one.
struct Move {
  const IvarFacts *Ivar = nullptr;
  unsigned Zone = 0;
  std::optional<unsigned> Block;
  /// In that zone, once all moves are made: the ivar just before it, and the
  /// first one after it that has not moved. Either may be null.
  const IvarFacts *After = nullptr, *Before = nullptr;
  /// The same, where that ivar is in another zone of the block.
  const IvarFacts *Above = nullptr, *Below = nullptr;
};

struct Plan {
  /// The build that the moves refer to.
  const ClassLayout *Class = nullptr;
  MoveScope Scope = MoveScope::Block;
  /// In their new layout order.
  std::vector<Move> Moves;
  /// One for each build, without edits.
  std::vector<Saving> Results;
};

/// Enough steps to find the very fewest moves for nearly any real class.
inline constexpr uint64_t ThoroughSteps = 100'000;

struct PlanOptions {
  /// Whether a smaller size counts even if it allocates the same.
  bool CountsEveryByte = false;
  MoveScope MaxScope = MoveScope::Project;
  /// The steps decide how few moves are found, not what is saved.
  uint64_t Steps = ThoroughSteps;
};

/// The plan that gains most, with the fewest moves. Nothing if no allowed
/// arrangement gains anything.
std::optional<Plan> planPacking(
    llvm::ArrayRef<const ClassLayout *> Class,
    llvm::function_ref<AllowedMoves(const ClassLayout &, MoveScope)> MovesOf,
    const PlanOptions &Options = {});

/// A change to one ivar that only the class's author can make.
struct AssumedChange {
  enum class Form {
    Remove,
    Narrow,     ///< To an integer of Size bytes.
    ToBitField, ///< Of one bit. A synthesized ivar is then declared.
  };

  unsigned Ivar = 0; ///< Index into ClassFacts::Ivars.
  Form Kind = Form::Remove;
  uint64_t Size = 0;
};

struct ChangeRequest {
  llvm::ArrayRef<AssumedChange> Changes;
  uint64_t MinBytes = 0;
  /// Most of the work, and of no use to a caller that only asks what is freed.
  bool WantsFewestMoves = true;
};

/// The class after the changes, and after the \p Allowed moves that then free
/// most. Nothing if that is too little, if a subclass would grow, or if the
/// class's layout cannot be modelled.
std::optional<Saving> packChanged(const ClassLayout &Class,
                                  const AllowedMoves &Allowed,
                                  const ChangeRequest &Request, uint64_t Steps);

} // namespace objclayout

#endif
