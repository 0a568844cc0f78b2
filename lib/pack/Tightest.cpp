// Branch and bound over groups of interchangeable ivars; see Search.h. The
// first descent is a greedy packing, which is usually perfect already.

#include "pack/Search.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr size_t MaxExactIvars = 8;
/// How many states a larger class may visit after its first descent.
constexpr uint64_t BacktrackSteps = 1000;

/// Ivars that leave the same holes and obey the same rules. They are used in
/// their present order.
using Group = SmallVector<unsigned, 4>;

/// A next step. The fields are in the order by which the best is tried first.
struct Choice {
  static constexpr unsigned LeaveZone = ~0u;

  uint64_t Padding = 0;
  unsigned Rank = 0;
  int64_t MinusAlignment = 0;
  unsigned Ivar = 0, Group = LeaveZone;

  auto operator<=>(const Choice &) const = default;
};

class TightestSearch {
public:
  TightestSearch(const PackingProblem &Model, uint64_t SizeToBeat,
                 uint64_t SmallEnough);
  std::optional<Arrangement> run();

private:
  void formGroups();
  bool isNew(unsigned Zone, const Cursor &At);
  void addChoices(unsigned Zone, const Cursor &At);
  void finish(Cursor At);
  void visit(unsigned Zone, const Cursor &At, uint64_t BitsLeft);

  const PackingProblem &Model;
  ArrayRef<PackedIvar> Ivars;
  SmallVector<Group, 16> Groups;
  /// Sizes that differ by a multiple of this many bits leave the same holes.
  /// It is a power of two.
  uint64_t Period = 32;
  SmallBitVector Placed;
  Arrangement Order;
  /// The untried choices of every level of the descent.
  SmallVector<Choice, 64> Choices;
  /// How many members of each group are placed.
  SmallVector<uint16_t, 32> Used;
  /// Used as one number, with a digit for each group. It can wrap around only
  /// in a class far too large for an exact search, and a false match there
  /// merely passes over some orders.
  uint64_t UsedNumber = 0;
  SmallVector<uint64_t, 16> DigitValues;
  /// For each state that was visited, the earliest bit at which it ended.
  DenseMap<std::pair<uint64_t, uint64_t>, uint64_t> EarliestEnd;
  std::optional<Arrangement> Best;
  uint64_t BestSize, SmallEnough, StepsLeft;
};

} // namespace

TightestSearch::TightestSearch(const PackingProblem &Model, uint64_t SizeToBeat,
                               uint64_t SmallEnough)
    : Model(Model), Ivars(Model.ivars()), Placed(Ivars.size()),
      BestSize(SizeToBeat), SmallEnough(SmallEnough),
      StepsLeft(Ivars.size() <= MaxExactIvars
                    ? UINT64_MAX
                    : Ivars.size() + Model.synthesizedZone() + BacktrackSteps) {
  for (const PackedIvar &Next : Ivars)
    Period = std::max(Period, Next.Form.Alignment);
  formGroups();
}

void TightestSearch::formGroups() {
  // An ivar that another one names, or that names another, has no stand-in.
  SmallBitVector IsUnique(Ivars.size());
  for (auto [Index, Next] : enumerate(Ivars))
    for (unsigned Earlier : ArrayRef(Next.Follows).take_front(Next.Named))
      IsUnique.set(Index).set(Earlier);
  auto KeyOf = [&](unsigned Index) {
    const PackedIvar &Next = Ivars[Index];
    Shape Form = Next.Form;
    if (!Form.IsBitField)
      Form.Bits &= Period - 1;
    return std::tuple(Next.Zone, Form, Next.CanMove, Next.OtherZones,
                      Next.Facts->IsConstructed, Next.Facts->IsDestructed,
                      IsUnique.test(Index) ? Index + 1 : 0);
  };
  size_t FirstOfZone = 0;
  for (auto [Index, Next] : enumerate(Ivars)) {
    // Clang fixes the order of synthesized ivars, so only neighbours among them
    // can stand in for each other.
    if (Index && Next.Zone != Ivars[Index - 1].Zone)
      FirstOfZone = Groups.size();
    else if (Index && Next.Zone == Model.synthesizedZone())
      FirstOfZone = Groups.size() - 1;
    const auto Key = KeyOf(Index);
    auto *Same = std::find_if(
        Groups.begin() + FirstOfZone, Groups.end(),
        [&](const Group &Other) { return KeyOf(Other[0]) == Key; });
    (Same == Groups.end() ? Groups.emplace_back() : *Same).push_back(Index);
  }
  Used.assign(Groups.size(), 0);
  // With odd bases, no digit's value wraps around to zero.
  uint64_t Value = 1;
  for (const Group &Set : Groups)
    DigitValues.push_back(std::exchange(Value, Value * ((Set.size() + 1) | 1)));
}

/// Of two ways to place the same ivars, the one that ends later cannot win.
bool TightestSearch::isNew(unsigned Zone, const Cursor &At) {
  const uint64_t Position =
      (Model.slide(At) * (Model.synthesizedZone() + 1) + Zone) * 2 +
      At.EndsInBitField;
  auto [Entry, IsFirst] =
      EarliestEnd.try_emplace({UsedNumber, Position}, At.EndInBits);
  if (!IsFirst && Entry->second <= At.EndInBits)
    return false;
  Entry->second = At.EndInBits;
  return true;
}

void TightestSearch::addChoices(unsigned Zone, const Cursor &At) {
  // Among steps that leave no hole, an ivar of this zone comes first. One from
  // a later zone is fetched only to fill what would otherwise be padding.
  enum { OwnIvar, LeaveAligned, LaterIvar, LeaveUnaligned };
  const size_t First = Choices.size();
  bool MayLeave = true;
  for (auto [Index, Set] : enumerate(Groups)) {
    if (Used[Index] == Set.size())
      continue;
    const unsigned Head = Set[Used[Index]];
    const PackedIvar &Next = Ivars[Head];
    MayLeave &= Next.lastZone() > Zone;
    if (Next.mayBeIn(Zone) &&
        Model.isReady(Head, Order.size(),
                      [&](unsigned I) { return Placed.test(I); }))
      Choices.push_back({At.offsetFor(Next.Form) - At.EndInBits,
                         Next.Zone <= Zone ? OwnIvar : LaterIvar,
                         -int64_t(Next.Form.Alignment), Head, unsigned(Index)});
  }
  if (MayLeave)
    Choices.push_back(
        {0, At.EndInBits & (Period - 1) ? LeaveUnaligned : LeaveAligned});
  std::sort(Choices.begin() + First, Choices.end());
}

/// What has not been declared is synthesized.
void TightestSearch::finish(Cursor At) {
  const size_t Declared = Order.size();
  for (int I = Placed.find_first_unset(); I >= 0;
       I = Placed.find_next_unset(I)) {
    At.place(Ivars[I].Form);
    Order.push_back({unsigned(I), Model.synthesizedZone()});
  }
  if (const uint64_t Size = Model.finalSize(At); Size < BestSize) {
    BestSize = Size;
    Best = Order;
  }
  Order.truncate(Declared);
}

void TightestSearch::visit(unsigned Zone, const Cursor &At, uint64_t BitsLeft) {
  if (Model.finalSize(At, BitsLeft) >= BestSize || !isNew(Zone, At))
    return;
  --StepsLeft;
  if (Zone == Model.synthesizedZone())
    return finish(At);
  const size_t First = Choices.size();
  addChoices(Zone, At);
  for (size_t I = First;
       I < Choices.size() && StepsLeft && BestSize > SmallEnough; ++I) {
    const Choice Next = Choices[I];
    Cursor After = At;
    if (Next.Group == Choice::LeaveZone) {
      Model.leaveZone(Zone, After);
      visit(Zone + 1, After, BitsLeft);
      continue;
    }
    const Shape &Form = Ivars[Next.Ivar].Form;
    After.place(Form);
    Order.push_back({Next.Ivar, Zone});
    Placed.set(Next.Ivar);
    ++Used[Next.Group];
    UsedNumber += DigitValues[Next.Group];
    visit(Zone, After, BitsLeft - Form.Bits);
    UsedNumber -= DigitValues[Next.Group];
    --Used[Next.Group];
    Placed.reset(Next.Ivar);
    Order.pop_back();
  }
  Choices.truncate(First);
}

std::optional<Arrangement> TightestSearch::run() {
  visit(0, Model.begin(), Model.totalBits());
  return std::move(Best);
}

std::optional<Arrangement> findTightest(const PackingProblem &Model,
                                        uint64_t SizeToBeat) {
  return TightestSearch(Model, SizeToBeat,
                        sizeWithoutHoles(Model.owner(), Model.totalBits()))
      .run();
}

bool canFitIn(const PackingProblem &Model, uint64_t Size) {
  return TightestSearch(Model, Size + 1, Size).run().has_value();
}

} // namespace objclayout
