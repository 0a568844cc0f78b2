#include "pack/Packing.h"
#include "pack/Solver.h"

using namespace llvm;

namespace objclayout {

/// Few enough to pack every class of a large report.
constexpr uint64_t QuickSteps = 1000;

static Packing packingOf(const Solution &Found) {
  const Puzzle &Board = Found.Board;
  const ClassLayout &Class = Board.owner();
  Packing Result{*Class.Facts};
  Result.Facts.Ivars.clear();
  const Cursor End =
      Board.layOut(Found.Order, [&](const Slot &Here, uint64_t Offset) {
        IvarFacts &Ivar =
            Result.Facts.Ivars.emplace_back(*Board.pieces()[Here.Piece].Facts);
        Ivar.OffsetInBits = Offset;
        Ivar.Block = Board.blockOf(Here.Zone);
        Ivar.IsSynthesized &= !Here.IsMoved;
      });
  Result.Facts.InstanceStart = *End.Start;
  Result.Facts.InstanceSize = End.size();
  Result.Slide = Board.slide(End);
  Result.Size = sizesFor(*Class.Target, Board.finalSize(End));
  for (const Move &Step : Found.Summary.Moves)
    Result.Steps.push_back(describe(Step, *Class.Facts));
  Result.TightestSize = Found.Summary.TightestSize;
  return Result;
}

std::optional<Packing> bestPacking(const ClassLayout &Class) {
  if (!isPackable(Class))
    return std::nullopt;
  auto FreedomOf = [](const ClassLayout &Build, Reach Limit) {
    return std::optional(freedomFromFacts(*Build.Facts, Limit));
  };
  for (Aim Goal : {Aim::LessAllocated, Aim::Smaller})
    if (auto Found = solve(Class, &Class, Goal, FreedomOf, QuickSteps))
      return packingOf(*Found);
  return std::nullopt;
}

} // namespace objclayout
