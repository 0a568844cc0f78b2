#include "advise/Advisor.h"
#include "advise/Candidates.h"
#include "pack/PackingProblem.h"

using namespace llvm;

namespace objclayout {

namespace {

using Selection = SmallVector<const CandidateStep *, 8>;

/// Lays a class out with some candidates applied.
class Trials {
public:
  Trials(const ClassLayout &Class, Savings &Saved)
      : Class(Class), Saved(Saved), OwnBits(bitsOf(*Class.Facts)) {}

  /// Nothing unless it frees at least \p Bytes.
  std::optional<Saving> freeing(uint64_t Bytes, const Selection &Chosen,
                                bool WantsFewestMoves = false) {
    uint64_t Bits = OwnBits;
    // An ivar that is removed need not be narrowed too; removals come first.
    SmallVector<AssumedChange> Changes;
    for (const CandidateStep *Each : Chosen) {
      Bits -= std::min(Bits, Each->SavedBits);
      for (const AssumedChange &Change : Each->Changes)
        if (none_of(Changes, [&](const AssumedChange &Earlier) {
              return Earlier.Ivar == Change.Ivar;
            }))
          Changes.push_back(Change);
    }
    if (bytesFreed(Class, sizeWithoutHoles(Class, Bits)) < Bytes)
      return std::nullopt;
    return Saved.afterChanges(Class, {Changes, Bytes, WantsFewestMoves});
  }

  /// Takes from \p Chosen, the least safe first, what \p Result does not need.
  /// The last was needed, or the saving would have come earlier.
  void dropNeedless(Selection &Chosen, Saving &Result) {
    for (size_t Index = Chosen.size() - 1; Index--;) {
      Selection Fewer = Chosen;
      Fewer.erase(Fewer.begin() + Index);
      if (std::optional<Saving> Same = freeing(Result.Bytes, Fewer)) {
        Chosen = std::move(Fewer);
        Result = std::move(*Same);
      }
    }
  }

private:
  const ClassLayout &Class;
  Savings &Saved;
  uint64_t OwnBits;
};

} // namespace

const Instances &Advisor::instances(const ClassLayout &Class) {
  auto [It, IsNew] = Counts.try_emplace(Class.Facts);
  if (IsNew)
    It->second = instancesOf(Class, *Saved.text(), Heap);
  return It->second;
}

static Shrinkage shrinkageOf(const ClassLayout &Shown, uint64_t Freed) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  const uint64_t From = Class.judgedLevel() == Certainty::Exact
                            ? Class.Size.Calloc
                            : Class.Size.Aligned;
  return {&Shown, From, From - Freed};
}

static auto rankOf(const Instances &Count) {
  return std::tuple(!Count.IsMeasured || Count.Kind != Instances::Count::Many,
                    Count.Kind);
}

Advice Advisor::makeAdvice(const ClassLayout &Class, const Saving &Result,
                           std::vector<AdviceStep> Steps) {
  const bool IsOnlyOrder = Steps.empty();
  for (const Saving::Step &Move : Result.Steps)
    Steps.push_back(
        {AdviceStep::Form::Reorder, Move.Ivar, Move.Where, Move.Text});
  if (IsOnlyOrder && !Result.Edits.empty())
    Steps.back().Cost = "'objc-layout fix' can do this";

  Advice Made{shrinkageOf(Class, Result.Bytes), std::move(Steps)};
  Made.Count = instances(Class);
  Made.WeightedBytes = SaturatingMultiply(Result.Bytes, Made.Count.Weight);
  for (const auto &[Subclass, Size] : Result.Subclasses) {
    const uint64_t Freed = bytesFreed(*Subclass, Size);
    if (!Freed)
      continue;
    Made.Subclasses.push_back(shrinkageOf(*Subclass, Freed));
    const Instances &Count = instances(*Subclass);
    if (Count.Kind != Instances::Count::Many ||
        (Made.Count.IsMeasured && !Count.IsMeasured))
      continue;
    Made.WeightedBytes =
        SaturatingMultiplyAdd(Freed, Count.Weight, Made.WeightedBytes);
    if (rankOf(Count) < rankOf(Made.Count)) {
      Made.Count = Count;
      Made.Count.Evidence =
          "of its subclass '" + Subclass->Facts->Name + "', " + Count.Evidence;
    }
  }
  return Made;
}

std::vector<Advice> Advisor::adviceFor(const ClassLayout &Shown,
                                       Extent Wanted) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  std::vector<Advice> All;
  if (Class.Level == Certainty::Unknown || !Class.Facts->HasImplementation ||
      !bytesFreed(Class, sizeWithoutHoles(Class, 0)))
    return All;
  if (const Saving *Reordered = Saved.of(Class))
    All.push_back(makeAdvice(Shown, *Reordered, {}));
  // Without the source nothing says that a change is safe.
  ProjectText &Project = *Saved.text();
  if (Class.Facts->Blocks.empty() || !Project.file(Class.Facts->Where.File))
    return All;

  // Nobody makes more changes than this to one class, and the search is
  // quadratic in their number.
  constexpr size_t MaxCandidates = 96;
  const std::vector<CandidateStep> Candidates =
      findCandidates(Class, Project, Uses);
  Trials Layouts(Class, Saved);
  Selection Taken, Untested;
  for (const CandidateStep &Next :
       ArrayRef(Candidates).take_front(MaxCandidates)) {
    Taken.push_back(&Next);
    Untested.push_back(&Next);
    const uint64_t Goal =
        (All.empty() ? 0 : All.back().bytes()) + AllocationQuantum;
    std::optional<Saving> Result = Layouts.freeing(Goal, Taken);
    if (!Result)
      continue;
    if (All.empty() && Saved.reasonToLeave(Class))
      break;
    const size_t Before = Taken.size();
    for (const CandidateStep *Each : std::exchange(Untested, {}))
      if (isRuledOutByKey(Class, *Each, Uses))
        erase(Taken, Each);
    if (Taken.size() < Before)
      Result = Layouts.freeing(Goal, Taken);
    if (!Result || Taken.empty())
      continue;
    Selection Needed = Taken;
    Layouts.dropNeedless(Needed, *Result);
    if (Wanted == Extent::Whole && !Result->Steps.empty())
      if (auto Shorter =
              Layouts.freeing(Result->Bytes, Needed, /*WantsFewestMoves=*/true))
        Result = std::move(Shorter);
    All.push_back(
        makeAdvice(Shown, *Result, describeCandidates(Class, Needed, Project)));
    All.back().Depth = All.size() - 1;
    if (Wanted == Extent::FirstChange)
      break;
  }
  return All;
}

static bool saysTheSame(const Advice &A, const Advice &B) {
  return A.From == B.From && A.To == B.To &&
         std::ranges::equal(A.Steps, B.Steps,
                            [](const AdviceStep &X, const AdviceStep &Y) {
                              return X.Edit == Y.Edit;
                            });
}

std::vector<Advice> Advisor::rankedAdvice(const Program &Linked) {
  std::vector<Advice> All;
  for (const Builds &Class : groupBuilds(Linked)) {
    const size_t First = All.size();
    for (const ClassLayout *Build : Class)
      for (Advice &Next : adviceFor(*Build)) {
        const auto Same = std::find_if(
            All.begin() + First, All.end(),
            [&](const Advice &Other) { return saysTheSame(Other, Next); });
        if (Same == All.end())
          All.push_back(std::move(Next));
        else
          Same->AlsoFor.push_back(Build);
      }
  }
  // What is sure to be freed goes before what may be.
  auto Key = [](const Advice &Each) {
    return std::tuple(rankOf(Each.Count), Each.Depth,
                      ~(Each.WeightedBytes / (Each.knowsAllocation() ? 1 : 2)),
                      Each.Steps.size(), StringRef(Each.Class->Facts->Name),
                      Each.Class->Facts->Where, Each.From,
                      StringRef(Each.Class->Unit->Triple));
  };
  sort(All, [&](const Advice &A, const Advice &B) { return Key(A) < Key(B); });
  return All;
}

} // namespace objclayout
