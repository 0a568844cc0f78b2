#include "fix/Blame.h"
#include "syntax/SourceFile.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace objclayout {

void Blame::add(ArrayRef<size_t> Some, const std::string &Reason) {
  if (Some.size() == 1)
    Failed.emplace(Some[0], Reason);
  else if (Unattributed.empty())
    Unattributed.insert(Some.begin(), Some.end());
}

DenseMap<BuildKey, const ClassLayout *> layoutsByKey(const Program &Linked) {
  DenseMap<BuildKey, const ClassLayout *> Layouts(Linked.Layouts.size());
  for (const ClassLayout &Class : Linked.Layouts)
    Layouts[buildKey(Class)] = &Class;
  return Layouts;
}

std::vector<Problem> newErrors(ArrayRef<Problem> Before,
                               ArrayRef<Problem> After) {
  // Lines move, so an error is known by its file and text.
  std::map<std::pair<StringRef, StringRef>, int> Allowed;
  for (const Problem &Old : Before)
    ++Allowed[{Old.Where.File, Old.Message}];
  std::vector<Problem> Fresh;
  for (const Problem &New : After)
    if (--Allowed[{New.Where.File, New.Message}] < 0)
      Fresh.push_back(New);
  return Fresh;
}

void blameError(const Problem &New, StringRef Line, ArrayRef<Candidate> Batch,
                ArrayRef<size_t> Involved, Blame &Result) {
  StringSet<> Words;
  for (StringRef Text : {StringRef(New.Message), Line})
    forEachWord(Text, [&](StringRef Word) { Words.insert(Word); });
  SmallVector<size_t> Named;
  for (size_t Index : Involved)
    if (any_of(Batch[Index].saving().Steps, [&](const Saving::Step &Step) {
          return Words.contains(Step.Ivar);
        }))
      Named.push_back(Index);
  Result.add(Named.empty() ? Involved : Named,
             New.Where.File + " would get the error: " + New.Message);
}

/// Whether the class has the same ivars, and makes and destroys them in the
/// same order.
static bool meansTheSame(const ClassFacts &Old, const ClassFacts &New) {
  auto Traits = [](const ClassFacts &Facts) {
    auto TraitsOf = [](const IvarFacts &Ivar) {
      return std::tuple(StringRef(Ivar.Name), Ivar.Kind, Ivar.Size,
                        Ivar.PlacedAlignment, Ivar.BitWidth, Ivar.Ownership,
                        Ivar.Access, StringRef(Ivar.Property));
    };
    SmallVector<decltype(TraitsOf(Facts.Ivars[0])), 16> All;
    for (const IvarFacts &Ivar : Facts.Ivars)
      if (!Ivar.Name.empty())
        All.push_back(TraitsOf(Ivar));
    sort(All, less_first());
    return All;
  };
  auto Turns = [](const ClassFacts &Facts, bool IvarFacts::*HasTurn) {
    std::vector<StringRef> Names;
    for (const IvarFacts &Ivar : Facts.Ivars)
      if (Ivar.*HasTurn)
        Names.push_back(Ivar.Name);
    return Names;
  };
  return Traits(Old) == Traits(New) &&
         Turns(Old, &IvarFacts::IsConstructed) ==
             Turns(New, &IvarFacts::IsConstructed) &&
         Turns(Old, &IvarFacts::IsDestructed) ==
             Turns(New, &IvarFacts::IsDestructed);
}

static bool isLost(const ClassLayout &Old, const ClassLayout *New) {
  return !New || New->Level > Old.Level ||
         (New->Facts->Doubt && !Old.Facts->Doubt);
}

/// What is wrong with \p New, or nothing.
static std::string faultIn(const ClassLayout &Old, const ClassLayout *New,
                           std::optional<uint64_t> Promised) {
  const std::string Name = "'" + Old.Facts->Name + "'";
  if (isLost(Old, New))
    return Name + " could no longer be sized";
  if (Old.Facts->Doubt)
    return "";
  // Under an unknown superclass, its own ivars can still be compared.
  const bool IsSized = Old.Level != Certainty::Unknown;
  if (IsSized ? New->Size.Unaligned > Old.Size.Unaligned
              : New->Facts->InstanceSize > Old.Facts->InstanceSize)
    return Name + " would grow";
  if (IsSized && Promised && New->Size.Unaligned > *Promised)
    return Name + " would not shrink as planned";
  if (Old.Facts != New->Facts && !meansTheSame(*Old.Facts, *New->Facts))
    return "the ivars of " + Name + " would change";
  return "";
}

void blameLayouts(const Program &Old, const Program &New,
                  ArrayRef<Candidate> Batch, Blame &Result) {
  DenseMap<BuildKey, std::optional<uint64_t>> Promises;
  std::map<Place, size_t> ByPlace;
  for (auto [Index, Next] : enumerate(Batch)) {
    // Another platform may implement the class elsewhere, under one header.
    ByPlace[Next.owner().Facts->Interface] = Index;
    for (auto [Build, Planned] : Next.Results)
      Promises[buildKey(*Build)] = Planned->Size.Unaligned;
  }
  const auto Now = layoutsByKey(New);
  // For each class, the candidate of itself or of its nearest edited ancestor.
  DenseMap<const ClassLayout *, std::optional<size_t>> Nearest;
  for (const ClassLayout &Class : Old.Layouts) {
    const auto Own = ByPlace.find(Class.Facts->Interface);
    const std::optional<size_t> Edited =
        Own != ByPlace.end() ? Own->second : Nearest.lookup(Class.Super);
    Nearest[&Class] = Edited;
    const ClassLayout *After = Now.lookup(buildKey(Class));
    Result.LosesClass |= isLost(Class, After);
    const std::string Fault =
        faultIn(Class, After, Promises.lookup(buildKey(Class)));
    if (!Fault.empty() && Edited)
      Result.add(*Edited, Fault);
    else if (!Fault.empty() && Result.Unattributed.empty())
      Result.add(to_vector(seq(Batch.size())), Fault);
  }
}

} // namespace objclayout
