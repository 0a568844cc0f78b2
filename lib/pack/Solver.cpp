#include "pack/Solver.h"
#include "pack/Search.h"
#include "pack/Subclasses.h"
#include <map>
#include <ranges>

using namespace llvm;

namespace objclayout {

/// The search descends one call for each ivar.
constexpr size_t MaxIvars = 16384;

bool isPackable(const ClassLayout &Class) {
  const ClassFacts &Facts = *Class.Facts;
  return Class.Level != Certainty::Unknown && Facts.HasImplementation &&
         !Facts.MayGrow && Facts.Ivars.size() > 1 &&
         Facts.Ivars.size() <= MaxIvars;
}

uint64_t perfectSize(const ClassLayout &Class, const ClassFacts &Facts) {
  uint64_t Bits = 0;
  for (const IvarFacts &Ivar : Facts.Ivars)
    Bits += Ivar.endInBits() - Ivar.OffsetInBits;
  return sizeWithoutHoles(Class, Bits);
}

/// What the edits for \p Order do to another build of the same source.
static std::optional<Arrangement>
transfer(const Puzzle &From, const Arrangement &Order, const Puzzle &To) {
  if (From.synthesizedZone() != To.synthesizedZone())
    return std::nullopt;
  auto KeyOf = [](const Piece &Next) {
    const IvarFacts &Ivar = *Next.Facts;
    return std::pair(StringRef(Ivar.Name),
                     Ivar.Name.empty() ? Ivar.Where : Place());
  };
  std::map<std::pair<StringRef, Place>, unsigned> Positions;
  for (auto [Position, Here] : enumerate(Order))
    Positions[KeyOf(From.pieces()[Here.Piece])] = Position;

  // An ivar that only the other build has stays behind its present neighbour.
  Arrangement Result = To.present();
  SmallVector<unsigned, 16> Ranks;
  unsigned Neighbour = 0;
  for (Slot &Here : Result) {
    const auto Found = Positions.find(KeyOf(To.pieces()[Here.Piece]));
    if (Found != Positions.end() && Order[Found->second].IsMoved) {
      Here.Zone = Order[Found->second].Zone;
      Ranks.push_back(Found->second);
      continue;
    }
    if (Found != Positions.end())
      Neighbour = Found->second;
    Ranks.push_back(Here.Zone == To.synthesizedZone() ? 0 : Neighbour);
  }
  sort(Result, [&](const Slot &A, const Slot &B) {
    return std::tuple(A.Zone, Ranks[A.Piece], A.Piece) <
           std::tuple(B.Zone, Ranks[B.Piece], B.Piece);
  });
  return To.isLegal(Result) ? std::optional(Result) : std::nullopt;
}

static std::vector<Move> movesOf(const Puzzle &Board,
                                 const Arrangement &Order) {
  std::vector<Move> Moves;
  const IvarFacts *Previous = nullptr;
  size_t FirstOfRun = 0;
  for (auto [Position, Here] : enumerate(Order)) {
    if (Position && Order[Position - 1].Zone != Here.Zone) {
      Previous = nullptr;
      FirstOfRun = Moves.size();
    }
    const IvarFacts *Ivar = Board.pieces()[Here.Piece].Facts;
    if (Here.IsMoved)
      Moves.push_back({Ivar, Here.Zone, Board.blockOf(Here.Zone), Previous});
    for (; !Here.IsMoved && FirstOfRun < Moves.size(); ++FirstOfRun)
      Moves[FirstOfRun].Before = Ivar;
    Previous = Ivar;
  }
  return Moves;
}

namespace {

class Solver {
public:
  Solver(const ClassLayout &Class, ArrayRef<const ClassLayout *> All, Aim Goal,
         FreedomSource FreedomOf, uint64_t Steps)
      : Class(Class), All(All), Goal(Goal), FreedomOf(FreedomOf), Steps(Steps) {
  }

  std::optional<Solution> run();

private:
  uint64_t gain(uint64_t Size) const;
  uint64_t largestSizeWithGain(uint64_t Gain) const;
  bool setUp(Reach Limit);
  bool harmsNone(const Puzzle &Board, const Arrangement &Order,
                 SmallVectorImpl<uint64_t> &Sizes) const;
  void improve(Reach Limit);

  const ClassLayout &Class;
  ArrayRef<const ClassLayout *> All;
  Aim Goal;
  FreedomSource FreedomOf;
  uint64_t Steps;
  uint64_t Perfect = perfectSize(Class, *Class.Facts);
  /// One for each build, at the present reach.
  SmallVector<Puzzle, 1> Boards;
  std::optional<Solution> Best;
  uint64_t BestGain = 0;
};

} // namespace

uint64_t Solver::gain(uint64_t Size) const {
  if (Goal == Aim::LessAllocated)
    return bytesFreed(Class, Size);
  return Class.Size.Unaligned - std::min(Size, Class.Size.Unaligned);
}

uint64_t Solver::largestSizeWithGain(uint64_t Gain) const {
  const auto Sizes = std::views::iota(Perfect, Class.Size.Unaligned);
  return *std::ranges::prev(std::ranges::partition_point(
      Sizes, [&](uint64_t Size) { return gain(Size) >= Gain; }));
}

bool Solver::setUp(Reach Limit) {
  Boards.clear();
  for (const ClassLayout *Build : All) {
    std::optional<Freedom> Free =
        isPackable(*Build) ? FreedomOf(*Build, Limit) : std::nullopt;
    if (!Free || !Boards.emplace_back(*Build, *Build->Facts, std::move(*Free))
                      .reproducesClass())
      return false;
  }
  return true;
}

bool Solver::harmsNone(const Puzzle &Board, const Arrangement &Order,
                       SmallVectorImpl<uint64_t> &Sizes) const {
  Sizes.clear();
  for (const Puzzle &Build : Boards) {
    const std::optional<Arrangement> Same =
        &Build == &Board ? Order : transfer(Board, Order, Build);
    if (!Same)
      return false;
    Sizes.push_back(Build.sizeOf(*Same));
    if (Sizes.back() > Build.owner().Size.Unaligned ||
        growsSubclass(Build, *Same))
      return false;
  }
  return true;
}

void Solver::improve(Reach Limit) {
  const Puzzle &Board = Boards[find(All, &Class) - All.begin()];
  const std::optional<Arrangement> Tight =
      findTightest(Board, largestSizeWithGain(BestGain + 1) + 1);
  if (!Tight)
    return;
  const uint64_t TightestSize = Board.sizeOf(*Tight);
  SmallVector<uint64_t, 1> Sizes, Trial;
  auto Accept = [&](const Arrangement &Order) {
    const bool IsHarmless = harmsNone(Board, Order, Trial);
    if (IsHarmless)
      Sizes = Trial;
    return IsHarmless;
  };
  // If all the smallest arrangements harm another class, settle for less.
  for (uint64_t Gain : {gain(TightestSize), BestGain + 1}) {
    std::optional<Arrangement> Order = findFewestMoves(
        Board, *Tight, largestSizeWithGain(Gain), Steps, Accept);
    if (!Order)
      continue;
    const uint64_t Size = Board.sizeOf(*Order);
    BestGain = gain(Size);
    Plan Summary{&Class, Limit,        movesOf(Board, *Order),
                 Size,   TightestSize, Sizes};
    Best.emplace(Solution{Board, std::move(*Order), std::move(Summary)});
    return;
  }
}

std::optional<Solution> Solver::run() {
  for (Reach Limit : {Reach::Block, Reach::File, Reach::Project}) {
    if (gain(Perfect) <= BestGain || !setUp(Limit))
      break;
    improve(Limit);
    // A binary has one block, and so has a class of GCC's runtime.
    if (Class.Unit->IsBinary || Class.Target->Family == RuntimeFamily::Gcc)
      break;
  }
  return std::move(Best);
}

std::optional<Solution> solve(const ClassLayout &Class,
                              ArrayRef<const ClassLayout *> All, Aim Goal,
                              FreedomSource FreedomOf, uint64_t Steps) {
  return Solver(Class, All, Goal, FreedomOf, Steps).run();
}

} // namespace objclayout
