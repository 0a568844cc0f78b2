#include "pack/Packing.h"
#include "pack/Solver.h"

using namespace llvm;

namespace objclayout {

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

static std::optional<Packing> pack(const ClassLayout &Class, Aim Goal,
                                   uint64_t Steps) {
  auto FreedomOf = [](const ClassLayout &Build, Reach Limit) {
    return std::optional(freedomFromFacts(*Build.Facts, Limit));
  };
  std::optional<Solution> Found = solve(Class, &Class, Goal, FreedomOf, Steps);
  return Found ? std::optional(packingOf(*Found)) : std::nullopt;
}

std::optional<Packing> freeingPacking(const ClassLayout &Class,
                                      uint64_t Steps) {
  return mayFreeBytes(Class) ? pack(Class, Aim::LessAllocated, Steps)
                             : std::nullopt;
}

std::optional<Packing> bestPacking(const ClassLayout &Class) {
  std::optional<Packing> Best = freeingPacking(Class, ThoroughSteps);
  return Best || !isPackable(Class) ? Best
                                    : pack(Class, Aim::Smaller, ThoroughSteps);
}

} // namespace objclayout
