#include "diff/Changes.h"
#include "support/Escape.h"
#include "support/Plural.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace objclayout {

StringRef changeName(ChangeKind Kind) {
  static constexpr StringRef Names[] = {"resized", "added", "removed",
                                        "changed"};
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

static void compareIvars(ClassChange &Class) {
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
      else if (Ivar.Old->Type == Ivar.New->Type)
        continue;
    }
    Class.Ivars.push_back(Ivar);
  }
}

/// Fills in a class that is on both sides. Returns whether it differs.
static bool compareClass(ClassChange &Class) {
  const SavedClass &Old = *Class.Old, &New = *Class.New;
  if (Old.Level != Certainty::Unknown && New.Level != Certainty::Unknown) {
    compareIvars(Class);
    if (Old.isComparable(New) && Old.Size != New.Size)
      Class.Kind = ChangeKind::Resized;
  }
  bool ChangedItself = !Class.Ivars.empty() || Class.IsReordered ||
                       Old.Superclass != New.Superclass;
  Class.IsInherited = Class.Kind == ChangeKind::Resized && !ChangedItself;
  return ChangedItself || Class.IsInherited || Old.Level != New.Level;
}

static void compareClasses(ArrayRef<SavedClass> Old, ArrayRef<SavedClass> New,
                           const TargetKey &Target, Changes &Result) {
  auto ByPlace = [](const SavedClass &C) { return MatchKey(C.Name, C.File); };
  auto ByName = [](const SavedClass &C) { return MatchKey(C.Name, ""); };
  size_t First = Result.Classes.size();
  DenseSet<StringRef> Resized;
  for (const auto &Pair : pairUp<SavedClass>(Old, New, {ByPlace, ByName})) {
    ClassChange Class{Pair, &Target};
    if (Pair.Old && Pair.New && !compareClass(Class)) {
      ++Result.Unchanged;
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
