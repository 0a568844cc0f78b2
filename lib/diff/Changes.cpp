#include "diff/Changes.h"
#include "link/Renames.h"
#include "support/Escape.h"
#include "support/Plural.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace objclayout {

StringRef changeName(ChangeKind Kind) {
  static constexpr StringRef Names[] = {"resized", "added", "removed",
                                        "renamed", "changed"};
  return Names[static_cast<size_t>(Kind)];
}

std::optional<int64_t> ClassChange::callocDelta() const {
  if (!Old || !New || !isComplete(Old->Level) || !Old->isComparable(*New))
    return std::nullopt;
  return New->Size.Calloc - Old->Size.Calloc;
}

using MatchKey = std::pair<StringRef, StringRef>;

/// Pairs the items whose keys are equal, trying each kind of key in turn on
/// those that are left. The result is in the order of \p New, and ends with
/// what only \p Old has.
template <typename T>
static std::vector<Change<T>>
pairUp(ArrayRef<T> Old, ArrayRef<T> New,
       std::initializer_list<function_ref<MatchKey(const T &)>> Keys) {
  std::vector<Change<T>> Pairs;
  for (const T &Item : New)
    Pairs.push_back({nullptr, &Item, ChangeKind::Added});
  std::vector<bool> IsTaken(Old.size());
  for (auto KeyOf : Keys) {
    DenseMap<MatchKey, SmallVector<size_t, 1>> Waiting;
    for (size_t Index = Old.size(); Index-- > 0;)
      if (!IsTaken[Index])
        Waiting[KeyOf(Old[Index])].push_back(Index);
    for (Change<T> &Pair : Pairs) {
      auto Found = Pair.Old ? Waiting.end() : Waiting.find(KeyOf(*Pair.New));
      if (Found == Waiting.end() || Found->second.empty())
        continue;
      size_t Index = Found->second.pop_back_val();
      IsTaken[Index] = true;
      Pair = {&Old[Index], Pair.New, ChangeKind::Changed};
    }
  }
  for (auto [Index, Item] : enumerate(Old))
    if (!IsTaken[Index])
      Pairs.push_back({&Item, nullptr, ChangeKind::Removed});
  return Pairs;
}

/// From the old name of each renamed class to its new one.
using NewNames = DenseMap<StringRef, StringRef>;

/// Joins each removed class with the added one that it has become.
static NewNames joinRenamed(std::vector<Change<SavedClass>> &Pairs) {
  struct Side {
    std::vector<Change<SavedClass> *> Pairs;
    std::vector<RenameCandidate> Candidates;
    StringMap<std::vector<StringRef>> Subclasses;
  } Removed, Added;
  for (const Change<SavedClass> &Pair : Pairs)
    if (Pair.Old && Pair.New) {
      Removed.Subclasses[Pair.Old->Superclass].push_back(Pair.Old->Name);
      Added.Subclasses[Pair.New->Superclass].push_back(Pair.New->Name);
    }
  for (Change<SavedClass> &Pair : Pairs) {
    if (Pair.Old && Pair.New)
      continue;
    Side &Into = Pair.Old ? Removed : Added;
    const SavedClass &Class = Pair.latest();
    Into.Pairs.push_back(&Pair);
    Into.Candidates.push_back({Class.Name,
                               Class.Superclass,
                               Class.File,
                               {},
                               Into.Subclasses.lookup(Class.Name)});
    for (const SavedIvar &Ivar : Class.Ivars)
      Into.Candidates.back().Ivars.push_back(Ivar.Name);
  }
  NewNames Names;
  for (const auto [Old, New] :
       pairRenamed(Removed.Candidates, Added.Candidates)) {
    Change<SavedClass> &Pair = *Added.Pairs[New];
    Pair = {std::exchange(Removed.Pairs[Old]->Old, nullptr), Pair.New};
    Names[Pair.Old->Name] = Pair.New->Name;
  }
  erase_if(Pairs, [](const auto &Pair) { return !Pair.Old && !Pair.New; });
  return Names;
}

/// A type or a name as it is spelt after the renames.
static std::string respelt(StringRef Text, const NewNames &Names) {
  std::string Result;
  while (!Text.empty()) {
    const StringRef Word =
        Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
    Result += Names.lookup_or(Word, Word);
    Result += Text.substr(Word.size(), 1);
    Text = Text.substr(Word.size() + 1);
  }
  return Result;
}

static void compareIvars(ClassChange &Class, const NewNames &Names) {
  auto ByName = [](const SavedIvar &Ivar) { return MatchKey(Ivar.Name, ""); };
  const SavedIvar *Previous = nullptr;
  for (IvarChange &Ivar :
       pairUp<SavedIvar>(Class.Old->Ivars, Class.New->Ivars, {ByName})) {
    if (Ivar.Old && Ivar.New) {
      Class.IsReordered |= Previous && Ivar.Old < Previous;
      Previous = Ivar.Old;
      if (Ivar.Old->Size != Ivar.New->Size ||
          Ivar.Old->BitWidth != Ivar.New->BitWidth)
        Ivar.Kind = ChangeKind::Resized;
      else if (Ivar.Old->Type == Ivar.New->Type ||
               respelt(Ivar.Old->Type, Names) == Ivar.New->Type)
        continue;
    }
    Class.Ivars.push_back(Ivar);
  }
}

/// Fills in a class that is on both sides. Returns whether it differs.
static bool compareClass(ClassChange &Class, const NewNames &Names) {
  const SavedClass &Old = *Class.Old, &New = *Class.New;
  if (Old.Level != Certainty::Unknown && New.Level != Certainty::Unknown) {
    compareIvars(Class, Names);
    if (Old.isComparable(New) && Old.Size != New.Size)
      Class.Kind = ChangeKind::Resized;
  }
  if (Class.isRenamed() && Class.Kind != ChangeKind::Resized)
    Class.Kind = ChangeKind::Renamed;
  Class.HasNewSuperclass = Old.Superclass != New.Superclass &&
                           respelt(Old.Superclass, Names) != New.Superclass;
  const bool ChangedItself =
      !Class.Ivars.empty() || Class.IsReordered || Class.HasNewSuperclass;
  Class.IsInherited = Class.Kind == ChangeKind::Resized && !ChangedItself;
  return ChangedItself || Class.isRenamed() || Class.IsInherited ||
         Old.Level != New.Level;
}

static void compareClasses(ArrayRef<SavedClass> Old, ArrayRef<SavedClass> New,
                           const TargetKey &Target, Changes &Result) {
  auto ByPlace = [](const SavedClass &C) { return MatchKey(C.Name, C.File); };
  auto ByName = [](const SavedClass &C) { return MatchKey(C.Name, ""); };
  size_t First = Result.Classes.size();
  DenseSet<StringRef> Resized;
  auto Pairs = pairUp<SavedClass>(Old, New, {ByPlace, ByName});
  const NewNames Names = joinRenamed(Pairs);
  for (const Change<SavedClass> &Pair : Pairs) {
    ClassChange Class{Pair, &Target};
    const bool LacksSize =
        Pair.Old && Pair.New &&
        std::max(Pair.Old->Level, Pair.New->Level) == Certainty::Unknown;
    Result.NotCompared += LacksSize ? 1 : 0;
    if (Pair.Old && Pair.New && !compareClass(Class, Names)) {
      Result.Unchanged += LacksSize ? 0 : 1;
      continue;
    }
    if (Class.Kind == ChangeKind::Resized &&
        Pair.Old->Size.Unaligned != Pair.New->Size.Unaligned)
      Resized.insert(Pair.New->Name);
    Result.Classes.push_back(std::move(Class));
  }
  for (ClassChange &Class : drop_begin(Result.Classes, First))
    Class.IsInherited &= Resized.contains(Class.latest().Superclass);
  Result.Targets.push_back(&Target);
}

namespace {
struct TargetClasses {
  const TargetKey *Names;
  ArrayRef<SavedClass> Classes;
};
} // namespace

static std::vector<TargetClasses> targetsOf(const SavedReport &Saved) {
  std::vector<TargetClasses> Targets;
  Targets.reserve(Saved.Classes.size());
  for (const auto &[Names, Classes] : Saved.Classes)
    Targets.push_back({&Names, Classes});
  return Targets;
}

static void compareTarget(const Change<TargetClasses> &Pair, bool OneIsEmpty,
                          Changes &Result) {
  const TargetKey &Target = *Pair.latest().Names;
  if (!OneIsEmpty && (!Pair.Old || !Pair.New))
    return Result.Warnings.push_back(
        std::string("only the ") + (Pair.Old ? "old" : "new") + " report has " +
        Target.text() + "; those classes are not compared");
  if (Pair.Old && Pair.New && *Pair.Old->Names != Target)
    Result.Warnings.push_back("the old report is for " +
                              Pair.Old->Names->text() +
                              ", but the new one is for " + Target.text() +
                              "; sizes may differ for that reason alone");
  compareClasses(Pair.Old ? Pair.Old->Classes : ArrayRef<SavedClass>(),
                 Pair.New ? Pair.New->Classes : ArrayRef<SavedClass>(), Target,
                 Result);
}

static auto rank(const ClassChange &Class) {
  const SavedClass &Latest = Class.latest();
  uint64_t Before = Class.Old && Class.New ? Class.Old->Size.Calloc : 0;
  uint64_t Distance = AbsoluteDifference(Before, Latest.Size.Calloc);
  return std::tuple(Class.Kind, Class.IsInherited, ~Distance,
                    StringRef(Latest.Name), StringRef(Class.Target->Arch),
                    StringRef(Class.Target->Platform), StringRef(Latest.File),
                    Latest.Size.Unaligned);
}

Expected<Changes> compareReports(const SavedReport &Old,
                                 const SavedReport &New) {
  std::vector<TargetClasses> Before = targetsOf(Old), After = targetsOf(New);
  bool HaveOneEach = Before.size() == 1 && After.size() == 1;
  auto ByPlatform = [](const TargetClasses &Target) {
    return MatchKey(Target.Names->Arch, Target.Names->Platform);
  };
  auto ByArch = [&](const TargetClasses &Target) {
    return MatchKey(HaveOneEach ? StringRef() : Target.Names->Arch, "");
  };
  Changes Result;
  bool OneIsEmpty = Before.empty() || After.empty();
  for (const auto &Pair :
       pairUp<TargetClasses>(Before, After, {ByPlatform, ByArch}))
    compareTarget(Pair, OneIsEmpty, Result);
  if (!OneIsEmpty && Result.Targets.empty())
    return createStringError("the reports have no architecture in common; "
                             "make both with the same --arch");

  for (auto [Saved, Side] : {std::pair(&Old, "old"), std::pair(&New, "new")})
    if (Saved->Errors)
      Result.Warnings.push_back(std::string("the ") + Side + " report lists " +
                                counted(Saved->Errors, "error") +
                                ", so it may lack classes");
  sort(Result.Classes, [](const ClassChange &A, const ClassChange &B) {
    return rank(A) < rank(B);
  });
  return Result;
}

} // namespace objclayout
