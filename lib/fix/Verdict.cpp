#include "fix/Verdict.h"
#include "syntax/SourceFile.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace objclayout {

void Verdict::suspect(ArrayRef<size_t> Some, const std::string &Reason) {
  if (Some.size() == 1) {
    Guilty.emplace(Some[0], Reason);
  } else if (Suspicion.empty()) {
    Suspects.insert(Some.begin(), Some.end());
    Suspicion = Reason;
  }
}

Counterparts findCounterparts(const Program &Old, const Program &New) {
  DenseMap<const UnitFacts *, const UnitFacts *> Units;
  for (auto [Before, After] : zip_equal(Old.Inputs, New.Inputs))
    Units[Before.Unit.get()] = After.Unit.get();
  DenseMap<std::pair<const UnitFacts *, StringRef>, const ClassLayout *> Named;
  for (const ClassLayout &Class : New.Layouts)
    Named[{Class.Unit, Class.Facts->Name}] = &Class;
  Counterparts Result;
  for (const ClassLayout &Class : Old.Layouts)
    Result[&Class] =
        Named.lookup({Units.lookup(Class.Unit), Class.Facts->Name});
  return Result;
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

void judgeErrors(ArrayRef<Problem> Errors, ArrayRef<Candidate> Batch,
                 ArrayRef<size_t> Involved,
                 function_ref<StringRef(const Place &)> LineAt,
                 Verdict &Result) {
  for (const Problem &New : Errors) {
    StringSet<> Words;
    for (StringRef Text : {StringRef(New.Message), LineAt(New.Where)})
      forEachWord(Text, [&](StringRef Word) { Words.insert(Word); });
    SmallVector<size_t> Named;
    for (size_t Index : Involved)
      if (any_of(Batch[Index].Fix.Moves, [&](const Move &Step) {
            return Words.contains(Step.Ivar->Name);
          }))
        Named.push_back(Index);
    Result.suspect(Named.empty() ? Involved : Named,
                   placeText({New.Where.File}) +
                       " would get the error: " + New.Message);
  }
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
  return !New || New->Level > Old.Level;
}

/// What is wrong with \p New, or nothing.
static std::string faultIn(const ClassLayout &Old, const ClassLayout *New,
                           std::optional<uint64_t> Promised) {
  const std::string Name = "'" + Old.Facts->Name + "'";
  if (isLost(Old, New))
    return Name + " could no longer be sized";
  if (Old.Level == Certainty::Unknown)
    return "";
  if (New->Size.Unaligned > Old.Size.Unaligned)
    return Name + " would grow";
  if (Promised && New->Size.Unaligned > *Promised)
    return Name + " would not shrink as planned";
  if (Old.Facts != New->Facts && !meansTheSame(*Old.Facts, *New->Facts))
    return "the ivars of " + Name + " would change";
  return "";
}

void judgeLayouts(const Program &Old, const Program &New,
                  ArrayRef<Candidate> Batch, Verdict &Result) {
  DenseMap<const ClassLayout *, std::optional<uint64_t>> Promises;
  std::map<Place, size_t> ByPlace;
  for (auto [Index, Next] : enumerate(Batch)) {
    ByPlace[Next.Class[0]->Facts->Where] = Index;
    for (auto [Build, Size] : zip_equal(Next.Class, Next.Fix.BuildSizes))
      Promises[Build] = Size;
  }
  const Counterparts Now = findCounterparts(Old, New);
  // For each class, the candidate of itself or of its nearest edited ancestor.
  DenseMap<const ClassLayout *, std::optional<size_t>> Nearest;
  for (const ClassLayout &Class : Old.Layouts) {
    const auto Own = ByPlace.find(Class.Facts->Where);
    const std::optional<size_t> Culprit =
        Own != ByPlace.end() ? Own->second : Nearest.lookup(Class.Super);
    Nearest[&Class] = Culprit;
    Result.LosesClass |= isLost(Class, Now.lookup(&Class));
    const std::string Fault =
        faultIn(Class, Now.lookup(&Class), Promises.lookup(&Class));
    if (!Fault.empty() && Culprit)
      Result.suspect(*Culprit, Fault);
    else if (!Fault.empty() && Result.Suspicion.empty())
      Result.suspect(to_vector(seq(Batch.size())), Fault);
  }
}

} // namespace objclayout
