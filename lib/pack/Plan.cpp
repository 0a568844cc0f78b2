#include "pack/Plan.h"
#include "pack/Search.h"
#include "pack/Subclasses.h"
#include "llvm/ADT/Sequence.h"
#include <map>
#include <ranges>

using namespace llvm;

namespace objclayout {

/// What the edits for \p Order do to another build of the same source.
static std::optional<Arrangement> transfer(const PackingProblem &From,
                                           const Arrangement &Order,
                                           const PackingProblem &To) {
  if (From.synthesizedZone() != To.synthesizedZone())
    return std::nullopt;
  auto KeyOf = [](const PackedIvar &Next) {
    const IvarFacts &Ivar = *Next.Facts;
    return std::pair(StringRef(Ivar.Name),
                     Ivar.Name.empty() ? Ivar.Where : Place());
  };
  std::map<std::pair<StringRef, Place>, unsigned> Positions;
  for (auto [Position, Here] : enumerate(Order))
    Positions[KeyOf(From.ivars()[Here.Ivar])] = Position;

  // An ivar that only the other build has stays behind its present neighbour.
  Arrangement Result = To.present();
  SmallVector<unsigned, 16> Ranks;
  unsigned Neighbour = 0;
  for (Slot &Here : Result) {
    const auto Found = Positions.find(KeyOf(To.ivars()[Here.Ivar]));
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
    return std::tuple(A.Zone, Ranks[A.Ivar], A.Ivar) <
           std::tuple(B.Zone, Ranks[B.Ivar], B.Ivar);
  });
  return To.isLegal(Result) ? std::optional(Result) : std::nullopt;
}

static std::vector<Move> movesOf(const PackingProblem &Model,
                                 const Arrangement &Order) {
  std::vector<Move> Moves;
  for (auto [Position, Here] : enumerate(Order)) {
    if (!Here.IsMoved)
      continue;
    Move &Step = Moves.emplace_back(Move{Model.ivars()[Here.Ivar].Facts,
                                         Here.Zone, Model.blockOf(Here.Zone)});
    auto Note = [&](const Slot &Other, const IvarFacts *&InZone,
                    const IvarFacts *&InBlock) {
      if (Model.blockOf(Other.Zone) == Step.Block)
        (Other.Zone == Step.Zone ? InZone : InBlock) =
            Model.ivars()[Other.Ivar].Facts;
    };
    if (Position)
      Note(Order[Position - 1], Step.After, Step.Above);
    const ArrayRef<Slot> Rest = ArrayRef(Order).drop_front(Position).drop_while(
        std::mem_fn(&Slot::IsMoved));
    if (!Rest.empty())
      Note(Rest.front(), Step.Before, Step.Below);
  }
  return Moves;
}

static std::string describe(const IvarBlock &Block, const ClassFacts &Facts) {
  std::string Text = "the " + sectionName(Block.Kind).str();
  if (count_if(Facts.Blocks, [&](const IvarBlock &Other) {
        return Other.Kind == Block.Kind && Other.Where.File == Block.Where.File;
      }) > 1)
    return Text + " at " + placeText({Block.Where.File, Block.Where.Line});
  if (Block.Where.File != Facts.Where.File)
    Text += " in " + Block.Where.File;
  return Text;
}

static std::string describe(const Move &Step, const ClassFacts &Facts) {
  const IvarFacts &Ivar = *Step.Ivar;
  std::string Text = Ivar.IsSynthesized ? "declare '" + Ivar.Declaration + "'"
                                        : "move '" + Ivar.Name + "'";
  const bool Travels = Step.Block && Step.Block != Ivar.Block;
  if (Travels)
    Text += (Ivar.IsSynthesized ? " in " : " to ") +
            describe(Facts.Blocks[*Step.Block], Facts);
  const std::pair<const char *, const IvarFacts *> Neighbours[] = {
      {"after", Step.After},
      {"before", Step.Before},
      {"after the #if or group that ends with", Step.Above},
      {"before the #if or group that starts with", Step.Below}};
  for (const auto &[Side, Other] : Neighbours)
    if (Other && !Other->Name.empty())
      return Text + (Travels ? ", " : " ") + Side + " '" + Other->Name + "'";
  return Travels ? Text : Text + " within its block";
}

static std::vector<Saving::Step> stepsOf(ArrayRef<Move> Moves,
                                         const ClassFacts &Facts) {
  std::vector<Saving::Step> Steps;
  for (const Move &Step : Moves)
    Steps.push_back({Step.Ivar->Name, Step.Ivar->Where, describe(Step, Facts)});
  return Steps;
}

/// Without steps or edits.
static Saving resultOf(const PackingProblem &Model, const Arrangement &Order) {
  const ClassLayout &Class = Model.owner();
  Saving Result{.Facts = *Class.Facts};
  Result.Facts.Ivars.clear();
  const Cursor End =
      Model.layOut(Order, [&](const Slot &Here, uint64_t Offset) {
        IvarFacts &Ivar =
            Result.Facts.Ivars.emplace_back(*Model.ivars()[Here.Ivar].Facts);
        Ivar.OffsetInBits = Offset;
        Ivar.Block = Model.blockOf(Here.Zone);
        Ivar.IsSynthesized &= Here.Zone == Model.synthesizedZone();
      });
  Result.Facts.InstanceSize = End.size();
  Result.Facts.InstanceStart = End.Start.value_or(End.size());
  Result.Slide = Model.slide(End);
  Result.TightestSize = std::max(Model.finalSize(End), Class.InheritedSize);
  Result.Size = sizesFor(*Class.Target, Result.TightestSize);
  Result.Bytes = bytesFreed(Class, Result.Size.Unaligned);
  Result.Subclasses = forecastSubclasses(Model, Order);
  return Result;
}

/// The largest size from \p Least up for which \p IsSmallEnough holds.
static uint64_t largestSize(const ClassLayout &Class, uint64_t Least,
                            function_ref<bool(uint64_t)> IsSmallEnough) {
  return *std::ranges::prev(std::ranges::partition_point(
      std::views::iota(Least, Class.Size.Unaligned), IsSmallEnough));
}

namespace {

/// Improves one build of a class, trying ever wider scopes.
class Planner {
public:
  using MoveSource = function_ref<AllowedMoves(const ClassLayout &, MoveScope)>;

  Planner(const ClassLayout &Class, ArrayRef<const ClassLayout *> All,
          MoveSource MovesOf, const PlanOptions &Options)
      : Class(Class), All(All), MovesOf(MovesOf), Options(Options) {}

  std::optional<Plan> run();

private:
  uint64_t gain(uint64_t Size) const;
  uint64_t largestSizeWithGain(uint64_t Gain) const {
    return largestSize(Class, Perfect,
                       [&](uint64_t Size) { return gain(Size) >= Gain; });
  }
  bool setUp(MoveScope Scope);
  std::vector<Arrangement> inEveryBuild(const PackingProblem &Model,
                                        const Arrangement &Order) const;
  void improve(MoveScope Scope);

  const ClassLayout &Class;
  ArrayRef<const ClassLayout *> All;
  MoveSource MovesOf;
  const PlanOptions &Options;
  uint64_t Perfect = perfectSize(Class);
  /// One for each build, in the present scope.
  std::vector<PackingProblem> Models;
  std::optional<Plan> Best;
  uint64_t BestGain = 0;
};

} // namespace

uint64_t Planner::gain(uint64_t Size) const {
  if (Options.CountsEveryByte)
    return Class.Size.Unaligned - std::min(Size, Class.Size.Unaligned);
  return bytesFreed(Class, Size);
}

bool Planner::setUp(MoveScope Scope) {
  Models.clear();
  return all_of(All, [&](const ClassLayout *Build) {
    return isPackable(*Build) &&
           Models.emplace_back(*Build, *Build->Facts, MovesOf(*Build, Scope))
               .reproducesClass();
  });
}

/// What \p Order becomes in each build. Empty if one of them, or one of its
/// subclasses, would grow.
std::vector<Arrangement> Planner::inEveryBuild(const PackingProblem &Model,
                                               const Arrangement &Order) const {
  std::vector<Arrangement> Orders;
  for (const PackingProblem &Build : Models) {
    std::optional<Arrangement> Same =
        &Build == &Model ? Order : transfer(Model, Order, Build);
    if (!Same || Build.sizeOf(*Same) > Build.owner().Size.Unaligned ||
        growsSubclass(Build, *Same))
      return {};
    Orders.push_back(std::move(*Same));
  }
  return Orders;
}

void Planner::improve(MoveScope Scope) {
  const size_t Own = find(All, &Class) - All.begin();
  const PackingProblem &Model = Models[Own];
  const std::optional<Arrangement> Tight =
      findTightest(Model, largestSizeWithGain(BestGain + 1) + 1);
  if (!Tight)
    return;
  const uint64_t TightestSize = Model.sizeOf(*Tight);
  auto HarmsNone = [&](const Arrangement &Order) {
    return !inEveryBuild(Model, Order).empty();
  };
  // If all the smallest arrangements harm another class, settle for less.
  for (uint64_t Gain : {gain(TightestSize), BestGain + 1}) {
    const std::optional<Arrangement> Order = findFewestMoves(
        Model, *Tight, largestSizeWithGain(Gain), Options.Steps, HarmsNone);
    if (!Order)
      continue;
    BestGain = gain(Model.sizeOf(*Order));
    Best = Plan{&Class, Scope, movesOf(Model, *Order)};
    for (auto [Build, Same] : zip_equal(Models, inEveryBuild(Model, *Order))) {
      Best->Results.push_back(resultOf(Build, Same));
      Best->Results.back().Steps = stepsOf(Best->Moves, *Class.Facts);
    }
    Best->Results[Own].TightestSize =
        std::min(TightestSize, Model.sizeOf(*Order));
    return;
  }
}

std::optional<Plan> Planner::run() {
  for (MoveScope Scope :
       {MoveScope::Block, MoveScope::File, MoveScope::Project}) {
    if (Scope > Options.MaxScope || gain(Perfect) <= BestGain || !setUp(Scope))
      break;
    improve(Scope);
    // A binary has one block, and so has a class of GCC's runtime.
    if (Class.Unit->IsBinary || Class.Target->Family == RuntimeFamily::Gcc)
      break;
  }
  return std::move(Best);
}

std::optional<Plan> planPacking(ArrayRef<const ClassLayout *> Class,
                                Planner::MoveSource MovesOf,
                                const PlanOptions &Options) {
  auto TotalOf = [](const Plan &Moves) {
    return sum_of(map_range(Moves.Results, std::mem_fn(&Saving::Bytes)));
  };
  std::optional<Plan> Best;
  for (const ClassLayout *Build : Class) {
    if (!isPackable(*Build))
      continue;
    std::optional<Plan> Next = Planner(*Build, Class, MovesOf, Options).run();
    if (Next && (!Best || TotalOf(*Next) > TotalOf(*Best)))
      Best = std::move(Next);
  }
  return Best;
}

/// Makes \p Changes, and then orders the ivars as Clang would.
static void applyChanges(ArrayRef<AssumedChange> Changes, ClassFacts &Facts,
                         AllowedMoves &Allowed) {
  auto Order = to_vector(seq<unsigned>(Facts.Ivars.size()));
  for (const AssumedChange &Change : Changes) {
    IvarFacts &Ivar = Facts.Ivars[Change.Ivar];
    if (Change.Kind == AssumedChange::Form::Remove) {
      erase(Order, Change.Ivar);
    } else if (Change.Kind == AssumedChange::Form::Narrow) {
      Ivar.Size = Ivar.Alignment = Ivar.PlacedAlignment = Change.Size;
    } else {
      Ivar.BitWidth = 1;
      if (std::exchange(Ivar.IsSynthesized, false)) {
        Ivar.Block = Allowed.Zones.back();
        Allowed.Ivars[Change.Ivar].Zone = Allowed.Zones.size() - 1;
      }
    }
  }
  std::ranges::sort(Order, {}, [&](unsigned Index) {
    const IvarFacts &Ivar = Facts.Ivars[Index];
    return std::tuple(Ivar.IsSynthesized, Ivar.IsSynthesized ? Ivar.Size : 0,
                      Index);
  });
  std::vector<IvarFacts> Ivars;
  std::vector<IvarMoves> Moves;
  for (unsigned Index : Order) {
    Ivars.push_back(std::move(Facts.Ivars[Index]));
    IvarMoves &Next = Moves.emplace_back(std::move(Allowed.Ivars[Index]));
    for (unsigned Earlier : std::exchange(Next.Follows, {}))
      if (const auto *Kept = find(Order, Earlier); Kept != Order.end())
        Next.Follows.push_back(Kept - Order.begin());
  }
  Facts.Ivars = std::move(Ivars);
  Allowed.Ivars = std::move(Moves);
}

std::optional<Saving> packChanged(const ClassLayout &Class,
                                  const AllowedMoves &Allowed,
                                  const ChangeRequest &Request,
                                  uint64_t Steps) {
  if (!PackingProblem(Class, *Class.Facts, Allowed).reproducesClass())
    return std::nullopt;
  ClassFacts Facts = *Class.Facts;
  AllowedMoves Remaining = Allowed;
  applyChanges(Request.Changes, Facts, Remaining);
  const PackingProblem Model(Class, Facts, Remaining);
  auto Freed = [&](const Arrangement &Order) {
    return bytesFreed(Class, Model.sizeOf(Order));
  };
  auto LargestFreeing = [&](uint64_t Bytes) {
    return largestSize(Class, 0, [&](uint64_t Size) {
      return bytesFreed(Class, Size) >= Bytes;
    });
  };
  auto HarmsNone = [&](const Arrangement &Order) {
    return !growsSubclass(Model, Order);
  };

  Arrangement Order = Model.present();
  // Most trials fail, and a search that is told the size to reach fails soon.
  if (Freed(Order) < Request.MinBytes &&
      (bytesFreed(Class, 0) < Request.MinBytes ||
       !canFitIn(Model, LargestFreeing(Request.MinBytes))))
    return std::nullopt;
  if (const auto Tight = findTightest(Model, Model.sizeOf(Order));
      Tight && Freed(*Tight) > Freed(Order)) {
    const uint64_t MaxSize = LargestFreeing(Freed(*Tight));
    std::optional<Arrangement> Moved;
    if (!Request.WantsFewestMoves)
      Moved = findFewestMoves(Model, *Tight, MaxSize, /*Steps=*/0, HarmsNone);
    if (!Moved)
      Moved = findFewestMoves(Model, *Tight, MaxSize, Steps, HarmsNone);
    Order = Moved.value_or(Order);
  }
  if (Freed(Order) < Request.MinBytes || !HarmsNone(Order))
    return std::nullopt;
  Saving Result = resultOf(Model, Order);
  Result.Steps = stepsOf(movesOf(Model, Order), Facts);
  return Result;
}

} // namespace objclayout
