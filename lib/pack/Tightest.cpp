// Branch and bound over groups of interchangeable pieces. The first descent is
// a greedy packing, which is usually perfect already.

#include "pack/Search.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr size_t MaxExactPieces = 8;
/// How many states a larger class may visit after its first descent.
constexpr uint64_t BacktrackSteps = 1000;

/// Pieces that leave the same holes and obey the same rules. They are used in
/// their present order.
struct Group {
  SmallVector<unsigned, 4> Members;
  unsigned Used = 0;
  /// Its share in the hash of a state, for each member used.
  uint64_t Weight = 0;
};

struct Choice {
  static constexpr unsigned LeaveZone = ~0u;

  uint64_t Padding = 0;
  unsigned Rank = 0;
  int64_t Looseness = 0;
  unsigned Piece = 0, Group = LeaveZone;

  auto operator<=>(const Choice &) const = default;
};

class TightestSearch {
public:
  TightestSearch(const Puzzle &Board, uint64_t SizeToBeat);
  std::optional<Arrangement> run();

private:
  void formGroups();
  bool isNew(unsigned Zone, const Cursor &At, uint64_t Hash);
  void addChoices(unsigned Zone, const Cursor &At);
  void finish(Cursor At);
  void visit(unsigned Zone, const Cursor &At, uint64_t BitsLeft, uint64_t Hash);

  const Puzzle &Board;
  ArrayRef<Piece> Pieces;
  SmallVector<Group, 16> Groups;
  /// Sizes that differ by a multiple of this many bits leave the same holes.
  uint64_t Period = 32;
  SmallBitVector Placed;
  Arrangement Order;
  /// The untried choices of every level of the descent.
  SmallVector<Choice, 64> Choices;
  SmallDenseMap<uint64_t, uint64_t, 128> EarliestEnd;
  std::optional<Arrangement> Best;
  uint64_t BestSize, PerfectSize, StepsLeft;
};

} // namespace

TightestSearch::TightestSearch(const Puzzle &Board, uint64_t SizeToBeat)
    : Board(Board), Pieces(Board.pieces()), Placed(Pieces.size()),
      BestSize(SizeToBeat),
      PerfectSize(sizeWithoutHoles(Board.owner(), Board.totalBits())),
      StepsLeft(Pieces.size() <= MaxExactPieces
                    ? UINT64_MAX
                    : Pieces.size() + Board.synthesizedZone() +
                          BacktrackSteps) {
  for (const Piece &Next : Pieces)
    Period = std::max(Period, Next.Form.Alignment);
  formGroups();
}

void TightestSearch::formGroups() {
  auto KeyOf = [&](const Piece &Next) {
    Shape Form = Next.Form;
    if (!Form.IsBitField)
      Form.Bits %= Period;
    return std::tuple(Next.Zone, Form, Next.CanMove, Next.OtherZones,
                      Next.Facts->IsConstructed, Next.Facts->IsDestructed);
  };
  size_t FirstOfZone = 0;
  for (auto [Index, Next] : enumerate(Pieces)) {
    // Clang fixes the order of synthesized ivars, so only neighbours among them
    // can stand in for each other.
    if (Index && Next.Zone != Pieces[Index - 1].Zone)
      FirstOfZone = Groups.size();
    else if (Index && Next.Zone == Board.synthesizedZone())
      FirstOfZone = Groups.size() - 1;
    const auto Key = KeyOf(Next);
    auto *Found = std::find_if(
        Groups.begin() + FirstOfZone, Groups.end(),
        [&](const Group &G) { return KeyOf(Pieces[G.Members[0]]) == Key; });
    if (Found == Groups.end()) {
      Found = &Groups.emplace_back();
      Found->Weight = xxh3_64bits(utostr(Groups.size()));
    }
    Found->Members.push_back(Index);
  }
}

/// Of two ways to place the same pieces, the one that ends later cannot win.
bool TightestSearch::isNew(unsigned Zone, const Cursor &At, uint64_t Hash) {
  const uint64_t Context =
      (Board.slide(At) << 20) + uint64_t(Zone) * 2 + At.NeedsSeal;
  // The two largest keys are DenseMap's own.
  auto [Known, Inserted] =
      EarliestEnd.try_emplace((Hash + Context * 2) >> 1, At.EndInBits);
  if (!Inserted && Known->second <= At.EndInBits)
    return false;
  Known->second = At.EndInBits;
  return true;
}

void TightestSearch::addChoices(unsigned Zone, const Cursor &At) {
  enum { AtHome, LeaveAligned, Visitor, LeaveUnaligned };
  const size_t First = Choices.size();
  bool MayLeave = true;
  for (auto [Index, Set] : enumerate(Groups)) {
    if (Set.Used == Set.Members.size())
      continue;
    const unsigned Head = Set.Members[Set.Used];
    const Piece &Next = Pieces[Head];
    MayLeave &= Next.lastZone() > Zone;
    if (Next.mayBeIn(Zone) &&
        Board.isReady(Head, Order.size(),
                      [&](unsigned I) { return Placed.test(I); }))
      Choices.push_back({At.offsetFor(Next.Form) - At.EndInBits,
                         Next.Zone <= Zone ? AtHome : Visitor,
                         -int64_t(Next.Form.Alignment), Head, unsigned(Index)});
  }
  if (MayLeave)
    Choices.push_back(
        {0, At.EndInBits % Period ? LeaveUnaligned : LeaveAligned});
  std::sort(Choices.begin() + First, Choices.end());
}

/// What has not been declared is synthesized.
void TightestSearch::finish(Cursor At) {
  const size_t Declared = Order.size();
  for (int I = Placed.find_first_unset(); I >= 0;
       I = Placed.find_next_unset(I)) {
    At.place(Pieces[I].Form);
    Order.push_back({unsigned(I), Board.synthesizedZone()});
  }
  if (const uint64_t Size = Board.finalSize(At); Size < BestSize) {
    BestSize = Size;
    Best = Order;
  }
  Order.truncate(Declared);
}

void TightestSearch::visit(unsigned Zone, const Cursor &At, uint64_t BitsLeft,
                           uint64_t Hash) {
  if (Board.finalSize(At, BitsLeft) >= BestSize || !isNew(Zone, At, Hash))
    return;
  --StepsLeft;
  if (Zone == Board.synthesizedZone())
    return finish(At);
  const size_t First = Choices.size();
  addChoices(Zone, At);
  for (size_t I = First;
       I < Choices.size() && StepsLeft && BestSize > PerfectSize; ++I) {
    const Choice Next = Choices[I];
    Cursor After = At;
    if (Next.Group == Choice::LeaveZone) {
      Board.leaveZone(Zone, After);
      visit(Zone + 1, After, BitsLeft, Hash);
      continue;
    }
    Group &Set = Groups[Next.Group];
    const Shape &Form = Pieces[Next.Piece].Form;
    After.place(Form);
    Order.push_back({Next.Piece, Zone});
    Placed.set(Next.Piece);
    ++Set.Used;
    visit(Zone, After, BitsLeft - Form.Bits, Hash + Set.Weight);
    --Set.Used;
    Placed.reset(Next.Piece);
    Order.pop_back();
  }
  Choices.truncate(First);
}

std::optional<Arrangement> TightestSearch::run() {
  visit(0, Board.begin(), Board.totalBits(), 0);
  return std::move(Best);
}

std::optional<Arrangement> findTightest(const Puzzle &Board,
                                        uint64_t SizeToBeat) {
  return TightestSearch(Board, SizeToBeat).run();
}

} // namespace objclayout
