#include "check/Inventory.h"
#include "check/Implementations.h"
#include "files/Recording.h"
#include "link/Renames.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace objclayout {
namespace {

/// The entries of one class in one file: one for each of its layouts.
using Variants = ArrayRef<BaselineClass>;

/// A recorded class that no listed class has claimed.
struct Unmatched {
  const Machine *Target;
  Variants Entries;
  std::string Path;

  const std::string &name() const { return Entries.front().Name; }
};

class InventoryTaker {
public:
  InventoryTaker(const Program &Linked, const Baseline &Old,
                 const Config &Settings, const CheckScope &Scope)
      : Linked(Linked), Old(Old), Settings(Settings), Scope(Scope) {}

  Inventory take(ArrayRef<const ClassLayout *> Listed);

private:
  void match(const ClassLayout &Class, Variants Entries);
  void matchByName(ArrayRef<const ClassLayout *> Listed);
  void selectClasses(ArrayRef<const ClassLayout *> Listed);
  bool accountFor(const Unmatched &Class);
  void accountForBudgets();
  void searchSources(std::vector<Unmatched> &Lost);
  void matchRenamed(const Machine &Target, ArrayRef<Unmatched> Lost);
  const ClassLayout *unlistedClass(const Unmatched &Class) const;
  void addMissing(StringRef Name, const Place &Where, const Machine &Target,
                  Variants Entries = {});
  Cause whyMissing(StringRef Name, const Place &Where,
                   const Machine &Target) const;

  const Program &Linked;
  const Baseline &Old;
  const Config &Settings;
  const CheckScope &Scope;
  Inventory Result;
  StringMap<SmallVector<const ClassLayout *, 1>> Implemented;
  DenseSet<std::pair<StringRef, StringRef>> ListedNamesAndFiles;
  StringSet<> MissingNames;
};

} // namespace

static SmallVector<Variants> groupVariants(ArrayRef<BaselineClass> Entries) {
  SmallVector<Variants> Groups;
  while (!Entries.empty()) {
    Groups.push_back(Entries.take_while([&](const BaselineClass &Entry) {
      return Entry.Name == Entries[0].Name && Entry.File == Entries[0].File;
    }));
    Entries = Entries.drop_front(Groups.back().size());
  }
  return Groups;
}

/// How many ivars were added or removed, and then how far apart the sizes are.
static std::pair<size_t, uint64_t> distance(const ClassLayout &Class,
                                            const BaselineClass &Old) {
  std::vector<BaselineIvar> Ivars = baselineIvars(*Class.Facts);
  sort(Ivars);
  const size_t Kept = count_if(Old.Ivars, [&](const BaselineIvar &Ivar) {
    return std::ranges::binary_search(Ivars, Ivar);
  });
  return {Old.Ivars.size() + Ivars.size() - 2 * Kept,
          AbsoluteDifference(Old.Unaligned, Class.Size.Unaligned)};
}

static const BaselineClass &closest(const ClassLayout &Class,
                                    Variants Entries) {
  return *std::ranges::min_element(Entries, {}, [&](const BaselineClass &Old) {
    return distance(Class, Old);
  });
}

void InventoryTaker::match(const ClassLayout &Class, Variants Entries) {
  Result.Entries[&Class] = &closest(Class, Entries);
  Result.Outdated.insert_range(make_pointer_range(Entries));
}

void InventoryTaker::matchByName(ArrayRef<const ClassLayout *> Listed) {
  DenseMap<const Machine *, ArrayRef<BaselineClass>> ByTarget;
  for (const Machine &Target : Linked.Machines)
    ByTarget[&Target] = Old.entriesFor(Target);
  auto NamesakesOf = [&](const ClassLayout *Class) {
    const ArrayRef<BaselineClass> All = ByTarget.lookup(Class->Target);
    const auto [First, Last] = std::ranges::equal_range(
        All, Class->Facts->Name, {}, &BaselineClass::Name);
    return ArrayRef(First, Last);
  };
  for (const ClassLayout *Class : Listed)
    for (Variants Entries : groupVariants(NamesakesOf(Class)))
      if (Entries[0].File == Old.storedPath(Class->Unit->File))
        match(*Class, Entries);

  // A class in another file is held to the closest entry that is still free.
  const DenseSet<const BaselineClass *> Taken = Result.Outdated;
  for (const ClassLayout *Class : Listed) {
    if (Result.Entries.contains(Class))
      continue;
    SmallVector<Variants> Free = groupVariants(NamesakesOf(Class));
    erase_if(Free, [&](Variants Each) { return Taken.contains(&Each[0]); });
    if (Free.empty())
      continue;
    const Variants Best = std::ranges::min(Free, {}, [&](Variants Each) {
      return distance(*Class, closest(*Class, Each));
    });
    const std::string Path = Old.pathOf(Best[0]);
    if (!Scope.covers(Path) && findImplementation(Path, Best[0].Name))
      Result.Entries[Class] = &closest(*Class, Best); // It may be a namesake.
    else
      match(*Class, Best);
  }
}

/// Vendored code is checked only where the team has asked for it by name.
void InventoryTaker::selectClasses(ArrayRef<const ClassLayout *> Listed) {
  StringMap<StringRef> Vendors;
  for (const ClassLayout *Class : Listed) {
    const ClassFacts &Facts = *Class->Facts;
    const bool IsNew =
        ListedNamesAndFiles.insert({Facts.Name, Facts.Where.File}).second;
    auto [Vendor, IsNewFile] = Vendors.try_emplace(Facts.Where.File);
    if (IsNewFile && !Class->Unit->IsBinary)
      Vendor->second = Scope.skippedVendor(Facts.Where.File);
    if (Vendor->second.empty() || Result.Entries.contains(Class) ||
        Settings.hasBudgetByName(Facts.Name))
      Result.Classes.push_back(Class);
    else
      Result.Vendored[Vendor->second.str()] += IsNew ? 1 : 0;
  }
}

Cause InventoryTaker::whyMissing(StringRef Name, const Place &Where,
                                 const Machine &Target) const {
  if (Scope.Excluded.matches(Where.File))
    return {"its file is excluded", Where,
            "move it back or narrow the pattern under 'exclude'"};
  for (const ClassLayout *Class : Implemented.lookup(Name))
    if (Class->Target != &Target && Class->Facts->Where.File == Where.File)
      return {
          "it is built for " + TargetKey::of(*Class->Target).brief() +
              ", but no longer for " + TargetKey::of(Target).brief(),
          Where,
          "check the file's targets and imports, and any #if around the class"};
  for (const LinkInput &Input : Linked.Inputs) {
    if (Input.Unit->File != Where.File)
      continue;
    for (const OmittedClass &Omitted : Input.Unit->Omitted)
      if (Omitted.Name == Name && Omitted.Guess)
        return {Omitted.Reason + ", if " + Omitted.Guess->Claim,
                Omitted.Guess->Where, Omitted.Guess->Cure};
    return {
        "the compiler did not see its @implementation", Where,
        "check the #if around it, and the flags and headers that decide it"};
  }
  return {"its file is not among those that were compiled", Where,
          "add the file to the build or to the inputs, or delete it"};
}

void InventoryTaker::addMissing(StringRef Name, const Place &Where,
                                const Machine &Target, Variants Entries) {
  if (!MissingNames.insert(Name).second && Entries.empty())
    return;
  auto &[Facts, Unit, Layout] = Result.Missing.emplace_back();
  Facts.Name = Name;
  Facts.Where = Where;
  Unit.File = Where.File;
  Layout.Facts = &Facts;
  Layout.Unit = &Unit;
  Layout.Target = &Target;
  Layout.Level = Certainty::Unknown;
  Layout.Why = whyMissing(Name, Where, Target);
  Result.Classes.push_back(&Layout);
  if (!Entries.empty())
    match(Layout, Entries);
}

const ClassLayout *InventoryTaker::unlistedClass(const Unmatched &Class) const {
  for (const ClassLayout *Layout : Implemented.lookup(Class.name()))
    if (Layout->Target == Class.Target && !Layout->Unit->IsBinary &&
        (Layout->Unit->File == Class.Path ||
         !ListedNamesAndFiles.contains(
             {Class.name(), Layout->Facts->Where.File})))
      return Layout;
  return nullptr;
}

/// False if the class is not where it was recorded, nor in the program.
bool InventoryTaker::accountFor(const Unmatched &Class) {
  const bool HasFile = recorded::exists(Class.Path);
  if (!Scope.IncludesName(Class.name()) ||
      (HasFile && !Scope.covers(Class.Path) && !Scope.IsWholeDatabase))
    return true;
  const ClassLayout *Unlisted = unlistedClass(Class);
  if (Unlisted && ListedNamesAndFiles.contains(
                      {Class.name(), Unlisted->Facts->Where.File})) {
    // It shares a row with another target's, as a simulator's may the device's.
    Result.Outdated.insert_range(make_pointer_range(Class.Entries));
    return true;
  }
  const std::optional<Place> Where =
      Unlisted ? Unlisted->Facts->Where
               : findImplementation(Class.Path, Class.name());
  if (!Where)
    return false;
  const bool HasMovedOut = Scope.Excluded.matches(Where->File) &&
                           !Scope.Excluded.matches(Class.Path);
  // The release that wrote version 1 read every file in a folder, built or not.
  const bool WasNeverBuilt = Old.Version == 1 && !Scope.IsWholeDatabase &&
                             !Scope.Files.contains(Where->File);
  if (HasMovedOut ||
      !(Unlisted || WasNeverBuilt || Scope.leavesOut(Where->File))) {
    addMissing(Class.name(), *Where, *Class.Target, Class.Entries);
    return true;
  }
  Result.LeftOut.insert(Class.name());
  if (WasNeverBuilt || Scope.AlwaysExcluded.matches(Where->File))
    Result.Outdated.insert_range(make_pointer_range(Class.Entries));
  return true;
}

void InventoryTaker::accountForBudgets() {
  // Under an #if that was not guessed, a class is not meant for this build.
  for (const OmittedClass *Class : Linked.Omitted)
    if (Class->Guess && Settings.budgetFor(Class->Name) &&
        Scope.IncludesName(Class->Name) && !Scope.leavesOut(Class->Where.File))
      addMissing(Class->Name, Class->Where, Linked.Machines.front());

  for (const Budget &Limit : Settings.Budgets) {
    auto IsCovered = [&](StringRef Name) {
      return Limit.Matcher->matches(Name);
    };
    if (any_of(Result.Classes,
               [&](auto *Class) { return IsCovered(Class->Facts->Name); }))
      continue;
    if (none_of(Implemented.keys(), IsCovered))
      Result.UnusedBudgets.push_back(&Limit);
    for (const ClassLayout *Class : Implemented.lookup(Limit.Pattern)) {
      const Place &Where = Class->Facts->Where;
      if (!Scope.IncludesName(Limit.Pattern) || !Scope.covers(Where.File))
        continue;
      // A config that both budgets a class and excludes it cannot be obeyed.
      if (Scope.AlwaysExcluded.matches(Where.File))
        addMissing(Limit.Pattern, Where, *Class->Target);
      else
        Result.LeftOut.insert(Limit.Pattern);
    }
  }
}

/// Looks through all the text in scope for what is still unaccounted for, and
/// leaves in \p Lost what is not there either.
void InventoryTaker::searchSources(std::vector<Unmatched> &Lost) {
  StringSet<> Names;
  for (const Unmatched &Class : Lost)
    if (!Implemented.contains(Class.name()))
      Names.insert(Class.name());
  if (Names.empty() && Result.UnusedBudgets.empty())
    return;
  auto IsBudgeted = [&](StringRef Name) {
    return Scope.IncludesName(Name) &&
           any_of(Result.UnusedBudgets, [&](const Budget *Limit) {
             return Limit->Matcher->matches(Name);
           });
  };
  auto IsWanted = [&](StringRef Name) {
    return Names.contains(Name) || IsBudgeted(Name);
  };
  std::map<std::string, Place> Places = findImplementations(Scope, IsWanted);
  // Facts files bring these along, even where the sources are not at hand.
  for (const OmittedClass *Class : Linked.Omitted)
    if (IsWanted(Class->Name))
      Places.emplace(Class->Name, Class->Where);

  erase_if(Lost, [&](const Unmatched &Class) {
    const auto Where = Places.find(Class.name());
    if (Where != Places.end())
      addMissing(Class.name(), Where->second, *Class.Target, Class.Entries);
    return Where != Places.end();
  });
  for (const auto &[Name, Where] : Places)
    if (IsBudgeted(Name) &&
        (!Scope.leavesOut(Where.File) || Settings.hasBudgetByName(Name)))
      addMissing(Name, Where, Linked.Machines.front());
  erase_if(Result.UnusedBudgets, [&](const Budget *Limit) {
    return any_of(make_first_range(Places), [&](StringRef Name) {
      return Limit->Matcher->matches(Name);
    });
  });
}

void InventoryTaker::matchRenamed(const Machine &Target,
                                  ArrayRef<Unmatched> Lost) {
  StringMap<std::vector<StringRef>> OldSubclasses;
  for (const BaselineClass &Entry : Old.entriesFor(Target))
    OldSubclasses[Entry.Superclass].push_back(Entry.Name);
  std::vector<RenameCandidate> Removed, Added;
  for (const Unmatched &Class : Lost) {
    const BaselineClass &Entry = Class.Entries.front();
    Removed.push_back({Entry.Name,
                       Entry.Superclass,
                       Entry.File,
                       {},
                       OldSubclasses.lookup(Entry.Name)});
    for (const BaselineIvar &Ivar : Entry.Ivars)
      Removed.back().Ivars.push_back(Ivar.Name);
  }

  std::vector<SmallVector<const ClassLayout *, 1>> NewBuilds;
  for (const ClassLayout *Class : Result.Classes) {
    const ClassFacts &Facts = *Class->Facts;
    if (Class->Target != &Target || Result.Entries.contains(Class))
      continue;
    if (Added.empty() || NewBuilds.back()[0]->Facts->Where != Facts.Where) {
      NewBuilds.emplace_back();
      Added.push_back(
          {Facts.Name, Facts.Superclass, Old.storedPath(Class->Unit->File)});
      for (const IvarFacts &Ivar : Facts.Ivars)
        Added.back().Ivars.push_back(Ivar.Name);
      for (const ClassLayout *Subclass : Class->Subclasses)
        Added.back().Subclasses.push_back(Subclass->Facts->Name);
    }
    NewBuilds.back().push_back(Class);
  }
  for (const auto [OldIndex, NewIndex] : pairRenamed(Removed, Added))
    for (const ClassLayout *Build : NewBuilds[NewIndex])
      match(*Build, Lost[OldIndex].Entries);
}

Inventory InventoryTaker::take(ArrayRef<const ClassLayout *> Listed) {
  matchByName(Listed);
  selectClasses(Listed);
  if (Linked.Machines.empty())
    return std::move(Result);
  for (const ClassLayout &Class : Linked.Layouts)
    if (Class.Facts->HasImplementation)
      Implemented[Class.Facts->Name].push_back(&Class);

  std::vector<Unmatched> Lost;
  for (const Machine &Target : Linked.Machines)
    for (Variants Entries : groupVariants(Old.entriesFor(Target)))
      if (!Result.Outdated.contains(&Entries.front()))
        if (Unmatched Class{&Target, Entries, Old.pathOf(Entries.front())};
            !accountFor(Class))
          Lost.push_back(std::move(Class));
  accountForBudgets();
  searchSources(Lost);

  for (ArrayRef<Unmatched> Rest = Lost; !Rest.empty();) {
    const ArrayRef<Unmatched> OfTarget = Rest.take_while(
        [&](const Unmatched &Class) { return Class.Target == Rest[0].Target; });
    matchRenamed(*Rest[0].Target, OfTarget);
    Rest = Rest.drop_front(OfTarget.size());
  }
  // Without a file, an entry may be of a class that this run was not given.
  for (const Unmatched &Class : Lost)
    if (!Result.Outdated.contains(&Class.Entries.front()) &&
        (!Class.Path.empty() || Scope.IsWholeDatabase)) {
      Result.Removed.insert(Class.name());
      Result.Outdated.insert_range(make_pointer_range(Class.Entries));
    }
  return std::move(Result);
}

Inventory takeInventory(const Program &Linked,
                        ArrayRef<const ClassLayout *> Listed,
                        const Baseline &Old, const Config &Settings,
                        const CheckScope &Scope) {
  return InventoryTaker(Linked, Old, Settings, Scope).take(Listed);
}

} // namespace objclayout
