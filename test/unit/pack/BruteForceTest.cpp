// The searches against every legal arrangement of small random classes.

#include "pack/Plan.h"
#include "test/support/HandMadeClasses.h"
#include <gtest/gtest.h>
#include <numeric>
#include <random>

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;

namespace {

struct Optimum {
  uint64_t Unaligned = UINT64_MAX;
  /// For each allocation, the fewest moves that reach it.
  std::map<uint64_t, size_t> Moves;
};

bool keepsOrder(const ClassFacts &Facts, ArrayRef<unsigned> Order,
                bool IvarFacts::*InChain) {
  int Previous = -1;
  for (unsigned Index : Order)
    if (Facts.Ivars[Index].*InChain &&
        std::exchange(Previous, Index) > int(Index))
      return false;
  return true;
}

/// All but the longest run that is still in its block and in its order.
size_t movesFor(const ClassFacts &Old, const ClassFacts &New,
                ArrayRef<unsigned> Order) {
  std::vector<size_t> Longest(Order.size());
  for (size_t I = 0; I < Order.size(); ++I) {
    if (New.Ivars[I].Block != Old.Ivars[Order[I]].Block)
      continue;
    Longest[I] = 1;
    for (size_t J = 0; J < I; ++J)
      if (Order[J] < Order[I])
        Longest[I] = std::max(Longest[I], Longest[J] + 1);
  }
  return Order.size() - *max_element(Longest);
}

/// With \p CrossesBlocks any ivar may be declared in either block.
Optimum bruteForce(const ClassLayout &Class, bool CrossesBlocks) {
  const ClassFacts &Old = *Class.Facts;
  const size_t Count = Old.Ivars.size();
  Optimum Best;
  ClassFacts New = Old;
  std::vector<unsigned> Order(Count);
  std::iota(Order.begin(), Order.end(), 0);
  auto Try = [&](size_t FirstEnd, size_t SecondEnd) {
    for (size_t I = 0; I < Count; ++I) {
      const IvarFacts &From = Old.Ivars[Order[I]];
      IvarFacts &To = New.Ivars[I];
      To.Block =
          I < SecondEnd ? std::optional<unsigned>(I >= FirstEnd) : std::nullopt;
      if ((To.Block != From.Block && !(CrossesBlocks && To.Block)) ||
          (I > SecondEnd && Order[I - 1] > Order[I]))
        return;
      std::tie(To.Size, To.Alignment, To.BitWidth) =
          std::tie(From.Size, From.Alignment, From.BitWidth);
    }
    layOutByHand(New);
    uint64_t Alignment = 1, Size = New.InstanceSize;
    for (const IvarFacts &Ivar : New.Ivars)
      Alignment = std::max(Alignment, Ivar.Alignment);
    if (New.InstanceStart < Class.InheritedSize)
      Size += alignTo(Class.InheritedSize - New.InstanceStart, Alignment);
    Best.Unaligned = std::min(Best.Unaligned, Size);
    size_t &Fewest =
        Best.Moves.emplace(sizesFor(*Class.Target, Size).Calloc, Count)
            .first->second;
    Fewest = std::min(Fewest, movesFor(Old, New, Order));
  };
  auto CountIn = [&](unsigned Block) -> size_t {
    return count_if(Old.Ivars, [&](auto &Ivar) { return Ivar.Block == Block; });
  };
  const size_t First = CountIn(0), Declared = First + CountIn(1);
  do {
    if (!keepsOrder(Old, Order, &IvarFacts::IsConstructed) ||
        !keepsOrder(Old, Order, &IvarFacts::IsDestructed))
      continue;
    if (!CrossesBlocks)
      Try(First, Declared);
    for (size_t Second = Declared; CrossesBlocks && Second <= Count; ++Second)
      for (size_t FirstEnd = 0; FirstEnd <= Second; ++FirstEnd)
        Try(FirstEnd, Second);
  } while (std::next_permutation(Order.begin(), Order.end()));
  return Best;
}

std::string randomTypes(std::mt19937 &Random, size_t Count) {
  std::array<std::string, 3> Parts;
  for (size_t I = 0; I < Count; ++I) {
    const size_t Part = "0000112"[Random() % 7] - '0';
    const StringRef Types = Part == 2 ? "bsido" : "bbbsiiddooctv1157";
    Parts[Part] += Types[Random() % Types.size()];
  }
  sort(Parts[2], [](char A, char B) {
    return std::pair(ivarOfType(A).Size, A) < std::pair(ivarOfType(B).Size, B);
  });
  return join(Parts, "|");
}

/// Returns how many of the classes could allocate less.
unsigned compare(unsigned Classes, size_t Ivars, bool CrossesBlocks) {
  std::mt19937 Random(Ivars);
  auto MovesOf = [&](const ClassLayout &Class, MoveScope) {
    AllowedMoves Allowed = uncheckedMoves(*Class.Facts, MoveScope::Block);
    for (IvarMoves &Ivar : Allowed.Ivars)
      for (unsigned Zone = 0; CrossesBlocks && Zone < 2; ++Zone)
        Ivar.allow(Zone);
    return Allowed;
  };
  unsigned Improved = 0;
  for (unsigned I = 0; I < Classes; ++I) {
    const std::string Types = randomTypes(Random, Ivars);
    const uint64_t Visible = 8 + Random() % 9;
    const uint64_t Real = Visible + Random() % 2 * (Random() % 20);
    SCOPED_TRACE(Types + " after " + utostr(Visible) + " of " + utostr(Real));
    LinkOptions Options;
    Options.Measured = {{"Base", Real}};
    const Program Linked =
        linkByHand({handMadeClass("Sample", Types, "Base", Visible)}, Options);
    const ClassLayout &Class = *Linked.Listed[0];
    const Optimum Best = bruteForce(Class, CrossesBlocks);
    const auto [Allocation, Moves] = *Best.Moves.begin();
    const std::optional<Plan> Found = planPacking(&Class, MovesOf);
    EXPECT_EQ(Found.has_value(), Allocation < Class.Size.Calloc);
    if (!Found)
      continue;
    ++Improved;
    EXPECT_EQ(Found->Results[0].Size.Calloc, Allocation);
    EXPECT_EQ(Found->Results[0].TightestSize, Best.Unaligned);
    EXPECT_EQ(Found->Moves.size(), Moves);
  }
  return Improved;
}

TEST(BruteForce, WithinBlocks) {
  EXPECT_GT(compare(300, 4, false), 30u);
  EXPECT_GT(compare(150, 6, false), 30u);
  EXPECT_GT(compare(25, 8, false), 8u);
}

TEST(BruteForce, AcrossBlocks) {
  EXPECT_GT(compare(200, 4, true), 30u);
  EXPECT_GT(compare(40, 6, true), 10u);
}

} // namespace
