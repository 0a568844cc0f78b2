#include "check/Baseline.h"
#include "support/Path.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout {

TargetKey baselineKey(const Machine &Target) {
  TargetKey Key = TargetKey::of(Target);
  Key.Runtime.clear();
  return Key;
}

/// "arm64 ios with the xzone allocator"
static std::string describe(const TargetKey &Target) {
  const std::string Text =
      Target.brief() + " with the " + Target.Allocator + " allocator";
  return Target.ExtraBytes
             ? Text + " and " + utostr(Target.ExtraBytes) + " extra bytes"
             : Text;
}

static std::string acceptanceKey(const Finding &Found) {
  return (ruleName(Found.Kind) + (Found.Subject.empty() ? "" : " ") +
          Found.Subject)
      .str();
}

bool BaselineClass::accepts(const Finding &Found) const {
  const auto Entry = Accepted.find(acceptanceKey(Found));
  // Padding comes and goes with changes elsewhere; growth has its own rule.
  return Entry != Accepted.end() &&
         (Found.Bytes <= Entry->second || Found.Kind == Rule::AvoidablePadding);
}

std::vector<BaselineIvar> baselineIvars(const ClassFacts &Facts) {
  std::vector<BaselineIvar> Ivars;
  for (const IvarFacts &Ivar : Facts.Ivars)
    if (!Ivar.Name.empty())
      Ivars.push_back({Ivar.Name, Ivar.endInBits() - Ivar.OffsetInBits,
                       Ivar.BitWidth.has_value()});
  return Ivars;
}

bool BaselineClass::isEdited(const ClassLayout &Now) const {
  return Now.Facts->Superclass != Superclass ||
         baselineIvars(*Now.Facts) != Ivars;
}

/// Stored paths start at the first of these that holds the file.
static std::array<StringRef, 2> basesOf(const Baseline &Stored) {
  return {sys::path::parent_path(Stored.File), Stored.WorkingDirectory};
}

static StringRef storedPath(const Baseline &Stored, const ClassLayout &Class) {
  for (StringRef Base : basesOf(Stored))
    if (isWithin(Class.Unit->File, Base))
      return relativePath(Class.Unit->File, Base);
  return "";
}

static bool hasMovedFrom(const BaselineClass &Entry, const Baseline &Old,
                         ArrayRef<const ClassLayout *> Namesakes) {
  return none_of(Namesakes, [&](const ClassLayout *Class) {
    return storedPath(Old, *Class) == Entry.File;
  });
}

BaselineMatches matchBaseline(const Baseline &Old, const Program &Linked) {
  DenseMap<const Machine *, ArrayRef<BaselineClass>> Entries;
  for (const Machine &Target : Linked.Machines)
    if (auto It = Old.Targets.find(baselineKey(Target));
        It != Old.Targets.end())
      Entries[&Target] = It->second;

  BaselineMatches Matches;
  for (ArrayRef<const ClassLayout *> Rest = Linked.Listed; !Rest.empty();) {
    const std::string &Name = Rest[0]->Facts->Name;
    const auto Namesakes = Rest.take_while(
        [&](const ClassLayout *Class) { return Class->Facts->Name == Name; });
    Rest = Rest.drop_front(Namesakes.size());
    for (const ClassLayout *Class : Namesakes) {
      const ArrayRef<BaselineClass> All = Entries.lookup(Class->Target);
      const auto Named =
          std::ranges::equal_range(All, Name, {}, &BaselineClass::Name);
      const auto *Entry = std::ranges::find(Named, storedPath(Old, *Class),
                                            &BaselineClass::File);
      if (Entry != Named.end())
        Matches[Class] = Entry;
      else if (Named.size() == 1 && hasMovedFrom(Named[0], Old, Namesakes))
        Matches[Class] = &Named[0];
    }
  }
  return Matches;
}

static std::set<TargetKey> listedTargets(const Program &Linked) {
  DenseSet<const Machine *> Seen;
  std::set<TargetKey> Targets;
  for (const ClassLayout *Class : Linked.Listed)
    if (Seen.insert(Class->Target).second)
      Targets.insert(baselineKey(*Class->Target));
  return Targets;
}

std::vector<Problem> missingTargets(const Baseline &Old,
                                    const Program &Linked) {
  std::vector<std::string> Known;
  for (const TargetKey &Target : make_first_range(Old.Targets))
    Known.push_back(describe(Target));
  std::vector<Problem> Problems;
  for (const TargetKey &Target : listedTargets(Linked))
    if (!Old.Targets.contains(Target))
      Problems.push_back(
          {Severity::Error,
           {Old.File},
           "the baseline was made for " +
               (Known.empty() ? "no target" : join(Known, " and ")) +
               ", so it was not compared with " + describe(Target) +
               "; choose its target, or add this one with --update-baseline"});
  return Problems;
}

/// Whether the run knows less about the class than its entry does, for want of
/// a header, the @implementation or the superclass.
static bool knowsLess(const ClassLayout &Class, const BaselineClass &Entry,
                      bool Everything) {
  if (Class.Level == Certainty::Unknown)
    return true;
  return !Everything && (!Class.Facts->HasImplementation ||
                         (Class.Level > Entry.Level && !Entry.isEdited(Class)));
}

static BaselineClass entryFor(const ClassLayout &Class, const Baseline &Old,
                              const BaselineClass *Previous, bool Everything) {
  if (Previous && knowsLess(Class, *Previous, Everything))
    return *Previous;
  const ClassFacts &Facts = *Class.Facts;
  return {Facts.Name,          Facts.Superclass,  storedPath(Old, Class).str(),
          Class.Level,         Class.Size.Calloc, Class.Size.Unaligned,
          Class.InheritedSize, Class.OwnBytes,    baselineIvars(Facts)};
}

/// Whether a run shows that a class it did not list no longer exists.
static auto goneTest(const Baseline &Old, const Program &Linked) {
  StringSet<> Names, Files;
  for (const ClassLayout &Class : Linked.Layouts)
    Names.insert(Class.Facts->Name);
  for (const LinkInput &Input : Linked.Inputs)
    Files.insert(Input.Unit->File);
  return [&Old, Names = std::move(Names),
          Files = std::move(Files)](const BaselineClass &Entry) {
    if (Entry.File.empty())
      return false;
    for (StringRef Base : basesOf(Old))
      if (const std::string Path = absolutePath(Entry.File, Base);
          sys::fs::exists(Path))
        return Files.contains(Path) && !Names.contains(Entry.Name);
    return true;
  };
}

/// A class that is built several ways for one target is held to the largest.
static void sortAndMerge(std::vector<BaselineClass> &Entries) {
  sort(Entries, [](const BaselineClass &A, const BaselineClass &B) {
    return std::tie(A.Name, A.File, B.Unaligned, B.OwnBytes, A.Ivars) <
           std::tie(B.Name, B.File, A.Unaligned, A.OwnBytes, B.Ivars);
  });
  std::vector<BaselineClass> Merged;
  for (BaselineClass &Entry : Entries) {
    if (Merged.empty() || Merged.back().Name != Entry.Name ||
        Merged.back().File != Entry.File) {
      Merged.push_back(std::move(Entry));
      continue;
    }
    BaselineClass &Kept = Merged.back();
    Kept.OwnBytes = std::max(Kept.OwnBytes, Entry.OwnBytes);
    for (const auto &[Key, Bytes] : Entry.Accepted)
      Kept.Accepted[Key] = std::max(Kept.Accepted[Key], Bytes);
  }
  Entries = std::move(Merged);
}

Baseline updateBaseline(const Baseline &Old, const Program &Linked,
                        ArrayRef<Finding> Findings, bool Everything) {
  const BaselineMatches Matches = matchBaseline(Old, Linked);
  DenseMap<const ClassLayout *, SmallVector<const Finding *, 1>> ByClass;
  for (const Finding &Found : Findings)
    ByClass[Found.Class].push_back(&Found);

  Baseline New{Old.File, Old.WorkingDirectory};
  DenseSet<const BaselineClass *> Replaced;
  for (const ClassLayout *Class : Linked.Listed) {
    Replaced.insert(Matches.lookup(Class));
    BaselineClass Entry =
        entryFor(*Class, Old, Matches.lookup(Class), Everything);
    for (const Finding *Found : ByClass.lookup(Class))
      Entry.Accepted[acceptanceKey(*Found)] = Found->Bytes;
    New.Targets[baselineKey(*Class->Target)].push_back(std::move(Entry));
  }
  const auto IsGone = goneTest(Old, Linked);
  for (const auto &[Target, Entries] : Old.Targets) {
    const bool WasRun = New.Targets.contains(Target);
    std::vector<BaselineClass> &Kept = New.Targets[Target];
    for (const BaselineClass &Entry : Entries)
      if (!WasRun ||
          !(Everything || Replaced.contains(&Entry) || IsGone(Entry)))
        Kept.push_back(Entry);
  }
  for (std::vector<BaselineClass> &Entries : make_second_range(New.Targets))
    sortAndMerge(Entries);
  return New;
}

} // namespace objclayout
