// Starts from the tightest order and puts back whatever need not have moved.
// Then tries every way to make one move, two moves and so on, to do better.
// Search.h has an example.

#include "pack/Search.h"

using namespace llvm;

namespace objclayout {

constexpr unsigned NoSlot = ~0U;

using Acceptor = function_ref<bool(const Arrangement &)>;

/// The positions of the slots that could stay as they are written: in their own
/// zone, and on their own side of every ivar that cannot move.
static SmallVector<unsigned, 16> slotsThatMayStay(const PackingProblem &Model,
                                                  const Arrangement &Order) {
  SmallVector<unsigned, 16> Positions;
  unsigned Lowest = 0;
  size_t SinceFixed = 0;
  for (auto [Position, Here] : enumerate(Order)) {
    const PackedIvar &Next = Model.ivars()[Here.Ivar];
    if (Here.Zone != Next.Zone || Here.Ivar < Lowest)
      continue;
    if (!Next.CanMove) {
      auto IsAhead = [&](unsigned P) { return Order[P].Ivar > Here.Ivar; };
      Positions.erase(std::remove_if(Positions.begin() + SinceFixed,
                                     Positions.end(), IsAhead),
                      Positions.end());
      Lowest = Here.Ivar;
      SinceFixed = Positions.size();
    }
    Positions.push_back(Position);
  }
  return Positions;
}

/// Marks all but a longest increasing subsequence as moved.
static void markMoves(const PackingProblem &Model, Arrangement &Order) {
  SmallVector<unsigned, 16> Ends, Previous(Order.size(), NoSlot);
  for (unsigned Position : slotsThatMayStay(Model, Order)) {
    auto *Longer = partition_point(Ends, [&](unsigned End) {
      return Order[End].Ivar < Order[Position].Ivar;
    });
    if (Longer != Ends.begin())
      Previous[Position] = Longer[-1];
    (Longer == Ends.end() ? Ends.emplace_back() : *Longer) = Position;
  }
  for (Slot &Here : Order)
    Here.IsMoved = true;
  for (unsigned Position = Ends.empty() ? NoSlot : Ends.back();
       Position != NoSlot; Position = Previous[Position])
    Order[Position].IsMoved = false;
}

/// Undoes the move of one ivar if the result is still legal and small enough.
static bool putBack(const PackingProblem &Model, Arrangement &Order,
                    unsigned Index, uint64_t MaxSize) {
  const Slot Original{Index, Model.ivars()[Index].Zone};
  Arrangement Trial = Order;
  erase_if(Trial, [&](const Slot &Here) { return Here.Ivar == Index; });
  Trial.insert(find_if(Trial,
                       [&](const Slot &Here) {
                         return Here.Zone > Original.Zone ||
                                (!Here.IsMoved && Here.Ivar > Index);
                       }),
               Original);
  if (Model.sizeOf(Trial) > MaxSize || !Model.isLegal(Trial))
    return false;
  Order = std::move(Trial);
  return true;
}

static void putBackAll(const PackingProblem &Model, Arrangement &Order,
                       uint64_t MaxSize) {
  // A trial takes time in proportion to the class, so a huge one gets few.
  size_t TrialsLeft = 2'000'000 / Order.size();
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const Slot &Here : Arrangement(Order))
      if (Here.IsMoved && TrialsLeft) {
        --TrialsLeft;
        Changed |= putBack(Model, Order, Here.Ivar, MaxSize);
      }
}

/// What a person would do: take a few small ivars that lie together, put them
/// beside other small ones, and repeat. Each time it picks the move that gains
/// most for each ivar moved. \p Work bounds the ivars that it lays out.
static Arrangement gatherSmallIvars(const PackingProblem &Model,
                                    uint64_t MaxSize, uint64_t Work) {
  Arrangement Order = Model.present();
  const size_t Count = Order.size();
  auto IsSmall = [&](size_t Position) {
    return Model.ivars()[Order[Position].Ivar].Form.Bits % 64 != 0 &&
           Order[Position].Zone != Model.synthesizedZone();
  };
  auto EndsRun = [&](size_t Position) {
    return Position + 1 == Count ||
           Order[Position + 1].Zone != Order[Position].Zone ||
           (IsSmall(Position) && !IsSmall(Position + 1));
  };
  for (uint64_t Size; (Size = Model.sizeOf(Order)) > MaxSize;) {
    std::optional<Arrangement> Best;
    double BestGain = 0;
    // Moves the slots [First, End) to just after the slot at Target.
    auto Try = [&](size_t First, size_t End, size_t Target) {
      Work -= std::min<uint64_t>(Work, Count);
      // Most moves to another zone are illegal, and this is the cheapest test.
      if (!Model.ivars()[Order[First].Ivar].mayBeIn(Order[Target].Zone))
        return;
      Arrangement Trial = Order;
      for (Slot &Here : MutableArrayRef(Trial).slice(First, End - First))
        Here.Zone = Order[Target].Zone;
      auto *At = Trial.begin();
      if (Target < First)
        std::rotate(At + Target + 1, At + First, At + End);
      else
        std::rotate(At + First, At + End, At + Target + 1);
      const double Gain =
          (double(Size) - double(std::max(Model.sizeOf(Trial), MaxSize))) /
          double(End - First);
      if (Gain > BestGain && Model.isLegal(Trial)) {
        BestGain = Gain;
        Best = std::move(Trial);
      }
    };
    for (size_t First = 0; First < Count && Work; ++First)
      for (size_t End = First; End < Count && Work && IsSmall(End) &&
                               Model.ivars()[Order[End].Ivar].CanMove;) {
        if (!EndsRun(End++))
          continue;
        for (size_t Target = 0; Target < Count && Work; ++Target)
          if (EndsRun(Target) && (Target < First || Target >= End) &&
              Order[Target].Zone != Model.synthesizedZone())
            Try(First, End, Target);
        break;
      }
    if (!Best)
      break;
    Order = std::move(*Best);
  }
  return Order;
}

namespace {

/// Walks along the present order. At each point it keeps the next ivar, lifts
/// it out to put it down later, or puts down a lifted or a later one.
class MoveSearch {
public:
  static constexpr size_t MaxIvars = 63;

  MoveSearch(const PackingProblem &Model, uint64_t MaxSize, uint64_t Steps,
             Acceptor Accept)
      : Model(Model), Ivars(Model.ivars()), MaxSize(MaxSize), StepsLeft(Steps),
        Accept(Accept) {}

  /// Keeps \p Order if it is acceptable and the best so far.
  void offer(const Arrangement &Order, uint64_t Size);
  void tryAll();
  bool hasStepsLeft() const { return StepsLeft; }
  std::optional<Arrangement> Best;

private:
  struct State {
    Cursor At;
    uint64_t BitsLeft = 0;
    /// Sets of ivars.
    uint64_t Placed = 0, Lifted = 0;
    unsigned Zone = 0, MovesLeft = 0;
    /// Putting down before lifting gives the same orders as after it.
    bool JustLifted = false;
  };

  /// In order of importance.
  struct Cost {
    /// Lines to move or add; and those of them that are visibility labels or
    /// come from splitting a statement.
    unsigned Lines = 0, Clutter = 0;
    /// Comments that move, and ivars that leave their paragraph or are all of
    /// it.
    unsigned Disturbance = 0;
    uint64_t Size = 0;
    /// A reader expects the small ivars to move, rather than the large ones.
    uint64_t MovedBits = 0;

    auto operator<=>(const Cost &) const = default;
  };

  bool needsLabel(const Arrangement &Order, size_t Position) const;
  Cost costOf(const Arrangement &Order, uint64_t Size) const;
  void putDown(State Now, unsigned Index, bool IsMoved);
  void leaveZone(State Now);
  void visit(const State &Now);

  const PackingProblem &Model;
  ArrayRef<PackedIvar> Ivars;
  uint64_t MaxSize, StepsLeft;
  Acceptor Accept;
  Arrangement Current;
  Cost BestCost = {~0u};
};

} // namespace

/// Whether a slot lies only among ivars of another visibility.
bool MoveSearch::needsLabel(const Arrangement &Order, size_t Position) const {
  auto AccessAt = [&](size_t I) { return Ivars[Order[I].Ivar].Facts->Access; };
  bool Differs = false;
  for (size_t Other : {Position - 1, Position + 1}) {
    if (Other >= Order.size() || Order[Other].Zone != Order[Position].Zone)
      continue;
    if (AccessAt(Other) == AccessAt(Position))
      return false;
    Differs = true;
  }
  return Differs;
}

MoveSearch::Cost MoveSearch::costOf(const Arrangement &Order,
                                    uint64_t Size) const {
  Cost Total{.Size = Size};
  for (auto [Position, Here] : enumerate(Order)) {
    const PackedIvar &Next = Ivars[Here.Ivar];
    const Slot &Left = Order[Position ? Position - 1 : 0];
    const bool Continues = Next.JoinsPrevious && Left.Ivar + 1 == Here.Ivar &&
                           Left.Zone == Here.Zone &&
                           Left.IsMoved == Here.IsMoved;
    const unsigned Clutter = (Next.JoinsPrevious && !Continues) +
                             (Here.IsMoved && needsLabel(Order, Position));
    Total.Lines += Clutter + (Here.IsMoved && !Continues);
    Total.Clutter += Clutter;
    if (!Here.IsMoved)
      continue;
    Total.MovedBits += Next.Form.Bits;
    auto IsInItsParagraph = [&](size_t Other) {
      return Other < Order.size() &&
             Ivars[Order[Other].Ivar].Paragraph == Next.Paragraph;
    };
    auto WasBeside = [&](size_t Other) {
      return Other < Ivars.size() && Ivars[Other].Paragraph == Next.Paragraph;
    };
    Total.Disturbance +=
        !WasBeside(size_t(Here.Ivar) - 1) && !WasBeside(Here.Ivar + 1);
    Total.Disturbance +=
        Next.HasCommentAbove + Ivars[Left.Ivar].HasCommentAbove +
        (!IsInItsParagraph(Position - 1) && !IsInItsParagraph(Position + 1));
  }
  return Total;
}

void MoveSearch::offer(const Arrangement &Order, uint64_t Size) {
  const Cost Price = costOf(Order, Size);
  if (Size > MaxSize || Price >= BestCost)
    return;
  if (Accept(Order)) {
    BestCost = Price;
    Best = Order;
  } else {
    // Judging an arrangement is much more work than finding one.
    StepsLeft -= std::min<uint64_t>(StepsLeft, 100);
  }
}

void MoveSearch::putDown(State Now, unsigned Index, bool IsMoved) {
  const PackedIvar &Next = Ivars[Index];
  if (!Next.mayBeIn(Now.Zone))
    return;
  Now.At.place(Next.Form);
  Now.BitsLeft -= Next.Form.Bits;
  if (Model.finalSize(Now.At, Now.BitsLeft) > MaxSize ||
      !Model.isReady(Index, Current.size(),
                     [&](unsigned I) { return Now.Placed >> I & 1; }))
    return;
  const uint64_t Bit = uint64_t(1) << Index;
  Now.MovesLeft -= IsMoved && !(Now.Lifted & Bit);
  Now.Placed |= Bit;
  Now.Lifted &= ~Bit;
  Now.JustLifted = false;
  Current.push_back({Index, Now.Zone, IsMoved});
  visit(Now);
  Current.pop_back();
}

void MoveSearch::leaveZone(State Now) {
  for (uint64_t Set = Now.Lifted; Set; Set &= Set - 1)
    if (Ivars[countr_zero(Set)].lastZone() <= Now.Zone)
      return;
  Model.leaveZone(Now.Zone++, Now.At);
  Now.JustLifted = false;
  visit(Now);
}

void MoveSearch::visit(const State &Now) {
  if (!StepsLeft)
    return;
  --StepsLeft;
  const uint64_t Waiting =
      maskTrailingOnes<uint64_t>(Ivars.size()) & ~(Now.Placed | Now.Lifted);
  const unsigned Next = countr_zero(Waiting);
  if (Now.Zone == Model.synthesizedZone()) {
    if (Waiting)
      putDown(Now, Next, /*IsMoved=*/false);
    else
      offer(Current, Model.finalSize(Now.At));
    return;
  }
  const bool IsInThisZone = Waiting && Ivars[Next].Zone == Now.Zone;
  if (IsInThisZone)
    putDown(Now, Next, /*IsMoved=*/false);
  else
    leaveZone(Now);
  if (IsInThisZone && Now.MovesLeft && Ivars[Next].CanMove) {
    State Lifting = Now;
    Lifting.Lifted |= uint64_t(1) << Next;
    Lifting.JustLifted = true;
    --Lifting.MovesLeft;
    visit(Lifting);
  }
  if (Now.JustLifted)
    return;
  const uint64_t Later = IsInThisZone ? Waiting & (Waiting - 1) : Waiting;
  for (uint64_t Set = Now.Lifted | (Now.MovesLeft ? Later : 0); Set;
       Set &= Set - 1)
    if (const unsigned Index = countr_zero(Set); Ivars[Index].CanMove)
      putDown(Now, Index, /*IsMoved=*/true);
}

void MoveSearch::tryAll() {
  // One line may hold several ivars.
  const size_t Joined = count_if(
      Ivars, [](const PackedIvar &Next) { return Next.JoinsPrevious; });
  for (unsigned Moves = 1;
       Moves <= Ivars.size() && Moves <= BestCost.Lines + Joined && StepsLeft;
       ++Moves)
    visit({Model.begin(), Model.totalBits(), 0, 0, 0, Moves});
}

std::optional<Arrangement> findFewestMoves(const PackingProblem &Model,
                                           Arrangement Tight, uint64_t MaxSize,
                                           uint64_t Steps, Acceptor Accept) {
  markMoves(Model, Tight);
  Arrangement Relaxed = Tight;
  putBackAll(Model, Relaxed, MaxSize);
  MoveSearch Search(Model, MaxSize, Steps, Accept);
  Search.offer(Relaxed, Model.sizeOf(Relaxed));
  if (!Search.Best)
    Search.offer(Tight, Model.sizeOf(Tight));
  const bool IsSmallEnough = Model.ivars().size() <= MoveSearch::MaxIvars;
  if (IsSmallEnough)
    Search.tryAll();
  if (!IsSmallEnough || !Search.hasStepsLeft()) {
    constexpr uint64_t WorkPerStep = 500;
    Arrangement Gathered =
        gatherSmallIvars(Model, MaxSize, Steps * WorkPerStep);
    markMoves(Model, Gathered);
    Search.offer(Gathered, Model.sizeOf(Gathered));
  }
  return std::move(Search.Best);
}

} // namespace objclayout
