#include "project/targets/TargetSelection.h"
#include "support/Plural.h"
#include "support/Spelling.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>

using namespace llvm;

namespace objclayout::project {
namespace {

using TargetSet = SetVector<BuildTarget *>;

/// One target in one variant.
struct Build {
  BuildTarget *Target;
  BuildVariant Variant;
  std::vector<size_t> Dependencies;
  SourceList List;
  bool IsReported = false;
};

class Selector {
public:
  Selector(BuildDescription &Description, const ProjectRequest &Request,
           const SelectionOptions &Options)
      : Description(Description), Request(Request), Options(Options) {}

  Expected<SelectedSources> select();

private:
  Error noSuch(StringRef Kind, StringRef Name, ArrayRef<StringRef> Known) const;
  Error chooseConfiguration(StringRef OfScheme);
  Error chooseRoots();
  void chooseDefaultRoots();
  TargetSet dependenciesOf(ArrayRef<BuildTarget *> Start) const;
  std::optional<Triple> platformFor(BuildTarget &Target,
                                    const TargetChoice &Choice) const;
  void addRoots(const TargetChoice &Choice);
  size_t addBuild(BuildTarget *Target, const BuildVariant &Variant);
  void addWithDependencies(BuildTarget *Target, const BuildVariant &Variant);
  void addEveryBuild();
  SetVector<size_t> neededBuilds(size_t Count);
  std::string summary(ArrayRef<size_t> Needed) const;

  BuildDescription &Description;
  const ProjectRequest &Request;
  const SelectionOptions &Options;
  std::string Configuration;
  TargetSet Roots;
  unsigned TestsLeftOut = 0;
  std::deque<Build> Builds;
  std::map<std::pair<BuildTarget *, std::string>, size_t> Indices;
};

Error Selector::noSuch(StringRef Kind, StringRef Name,
                       ArrayRef<StringRef> Known) const {
  std::string Hint = didYouMean(Name, Known);
  if (Hint.empty() && !Known.empty())
    Hint = "; it has " + listInWords(to_vector_of<std::string>(Known), 20);
  return errorAt({Description.Paths.front()},
                 "has no " + Kind + " '" + Name + "'" + Hint);
}

Error Selector::chooseConfiguration(StringRef OfScheme) {
  auto Find = [&](StringRef Name) {
    for (const std::string &One : Description.Configurations)
      if (One == Name ||
          (Configuration.empty() && Name.equals_insensitive(One)))
        Configuration = One;
    return !Configuration.empty();
  };
  if (Request.Configuration.empty()) {
    if (!Find("Release") && !Find(OfScheme))
      Configuration = Description.fallbackConfiguration();
  } else if (!Find(Request.Configuration)) {
    return noSuch("configuration", Request.Configuration,
                  to_vector_of<StringRef>(Description.Configurations));
  }
  return Error::success();
}

/// All that \p Start needs, directly or not, when built the default way.
TargetSet Selector::dependenciesOf(ArrayRef<BuildTarget *> Start) const {
  TargetSet Needed;
  auto AddDirect = [&](BuildTarget *Target) {
    if (std::vector<Triple> Platforms = Target->platforms(Configuration);
        !Platforms.empty())
      Needed.insert_range(Target->dependencies({Configuration, Platforms[0]}));
  };
  for_each(Start, AddDirect);
  // The list grows as it is read.
  for (size_t Next = 0; Next < Needed.size();)
    AddDirect(Needed[Next++]);
  return Needed;
}

void Selector::chooseDefaultRoots() {
  std::vector<BuildTarget *> Tests, Own;
  for (BuildTarget *Target : Description.DefaultTargets) {
    if (Target->IsTest && !Options.IncludesTests)
      Tests.push_back(Target);
    else if (Roots.insert(Target); !Target->IsInstalled)
      Own.push_back(Target);
  }
  TestsLeftOut = Tests.size();
  const TargetSet ForTests = dependenciesOf(Tests),
                  Shipped = dependenciesOf(Own);
  Roots.remove_if([&](BuildTarget *Target) {
    return Target->IsInstalled && ForTests.contains(Target) &&
           !Shipped.contains(Target);
  });
}

Error Selector::chooseRoots() {
  BuildScheme Scheme;
  if (!Request.Scheme.empty())
    if (Error Failure = Description.scheme(Request.Scheme).moveInto(Scheme))
      return Failure;
  if (Error Failure = chooseConfiguration(Scheme.ArchiveConfiguration))
    return Failure;
  if (!Request.choosesTargets())
    chooseDefaultRoots();

  for (BuildTarget *Target :
       concat<BuildTarget *>(Scheme.Targets, Scheme.Tests))
    if (Options.IncludesTests ||
        (!Target->IsTest && is_contained(Scheme.Targets, Target)))
      Roots.insert(Target);
  for (const std::string &Name : Request.BuildTargets) {
    SetVector<StringRef> Known;
    for (BuildTarget *Target : concat<BuildTarget *>(Description.DefaultTargets,
                                                     Description.OtherTargets))
      if (Known.insert(Target->Name); Target->Name == Name)
        Roots.insert(Target);
    if (!Known.contains(Name))
      return noSuch("target", Name, Known.getArrayRef());
  }
  return Error::success();
}

/// The one among the target's own platforms that suits \p Choice.
std::optional<Triple> Selector::platformFor(BuildTarget &Target,
                                            const TargetChoice &Choice) const {
  for (const Triple &Own : Target.platforms(Configuration))
    if (samePlatform(Own, Choice.applyTo(Own)))
      return Choice.applyTo(Own);
  return std::nullopt;
}

void Selector::addRoots(const TargetChoice &Choice) {
  // As with a database, a platform that nothing is built for is forced on all.
  const bool IsForced = none_of(
      Roots, [&](BuildTarget *Root) { return platformFor(*Root, Choice); });
  // A library for many platforms is read for those of its clients, so they go
  // first.
  const TargetSet Libraries = dependenciesOf(Roots.getArrayRef());
  std::vector<BuildTarget *> Ordered = Roots.getArrayRef();
  moveToFront(Ordered,
              [&](BuildTarget *Root) { return !Libraries.contains(Root); });

  const size_t First = Builds.size();
  for (BuildTarget *Root : Ordered) {
    std::optional<Triple> Platform = platformFor(*Root, Choice);
    if (std::vector<Triple> Own = Root->platforms(Configuration);
        IsForced && !Own.empty())
      Platform = Choice.applyTo(Own.front());
    if (Platform && none_of(drop_begin(Builds, First), [&](const Build &One) {
          return One.Target == Root;
        }))
      addWithDependencies(Root, {Configuration, *Platform});
  }
  for (Build &One : drop_begin(Builds, First))
    One.IsReported =
        (Roots.contains(One.Target) ||
         (!Request.choosesTargets() && !One.Target->IsExternal)) &&
        samePlatform(One.Variant.Target, Choice.applyTo(One.Variant.Target));
}

size_t Selector::addBuild(BuildTarget *Target, const BuildVariant &Variant) {
  auto [Entry, IsNew] =
      Indices.try_emplace({Target, Variant.key()}, Builds.size());
  if (IsNew)
    Builds.push_back({Target, Variant});
  return Entry->second;
}

void Selector::addWithDependencies(BuildTarget *Target,
                                   const BuildVariant &Variant) {
  size_t Next = Builds.size();
  addBuild(Target, Variant);
  for (; Next < Builds.size(); ++Next) {
    Build &Client = Builds[Next];
    const bool IsForced = !Client.Target->supports(Client.Variant);
    for (BuildTarget *Needed : Client.Target->dependencies(Client.Variant)) {
      BuildVariant Its = Client.Variant;
      // An iPhone app depends on its watch app.
      if (!IsForced && !Needed->supports(Its)) {
        std::vector<Triple> Own = Needed->platforms(Its.Configuration);
        if (Own.empty())
          continue;
        Its.Target = Own.front();
      }
      Client.Dependencies.push_back(addBuild(Needed, Its));
    }
  }
}

void Selector::addEveryBuild() {
  for (const std::string &Name : Description.Configurations)
    for (BuildTarget *Target : concat<BuildTarget *>(Description.DefaultTargets,
                                                     Description.OtherTargets))
      for (const Triple &Platform : Target->platforms(Name))
        addWithDependencies(Target, {Name, Platform});
}

/// Marks the sources to report, and returns the builds among the first \p Count
/// that have some or that those depend on.
SetVector<size_t> Selector::neededBuilds(size_t Count) {
  SetVector<size_t> Needed;
  for (auto [Index, One] : enumerate(Builds))
    for (Source &File : One.List.Sources) {
      File.IsReported =
          Index < Count && One.IsReported && Options.IsWanted(File.File);
      if (File.IsReported)
        Needed.insert(Index);
    }
  // A target whose sources are all missing is kept for its problems.
  for (auto [Index, One] : enumerate(Builds))
    if (One.IsReported && One.List.Sources.empty() &&
        any_of(One.List.MissingFiles, Options.IsWanted))
      Needed.insert(Index);
  for (size_t Next = 0; Next < Needed.size(); ++Next)
    Needed.insert_range(Builds[Needed[Next]].Dependencies);
  return Needed;
}

std::string Selector::summary(ArrayRef<size_t> Needed) const {
  SetVector<StringRef> Names;
  for (size_t Index : Needed)
    if (any_of(Builds[Index].List.Sources,
               [](const Source &File) { return File.IsReported; }))
      Names.insert(Builds[Index].Target->Name);
  std::string Text = "configuration " + Configuration + " of target" +
                     (Names.size() == 1 ? " " : "s ") +
                     listInWords(to_vector_of<std::string>(Names), 4);
  if (TestsLeftOut)
    Text += "; left out " + counted(TestsLeftOut, "test target") +
            " (--tests reads tests)";
  return Text;
}

Expected<SelectedSources> Selector::select() {
  if (Error Failure = chooseRoots())
    return Failure;
  if (Options.Choices.empty())
    addRoots({});
  for (const TargetChoice &Choice : Options.Choices)
    addRoots(Choice);
  const size_t Chosen = Builds.size();
  if (Request.WantsEveryBuild)
    addEveryBuild();

  SelectedSources Result{.TestsLeftOut = TestsLeftOut};
  for (Build &One : Builds)
    One.Target->publishHeaders(One.Variant, Result.List);
  for (Build &One : Builds)
    One.Target->addSources(One.Variant, One.List);

  const SetVector<size_t> Needed = neededBuilds(Chosen);
  Result.Summary = summary(Needed.getArrayRef());
  for (auto [Index, One] : enumerate(Builds)) {
    if (!Needed.contains(Index)) {
      // What stops a chosen target from being read may hide wanted sources.
      erase_if(One.List.Problems, [](const Problem &Trouble) {
        return Trouble.Level != Severity::Error;
      });
      One.List.MissingFiles.clear();
      if (!Request.WantsEveryBuild)
        One.List.Sources.clear();
    }
    std::string Product = One.Target->DefinedIn + "/" + One.Target->Name;
    if (One.Variant.Configuration != Configuration)
      Product += "/" + One.Variant.Configuration;
    for (Source &File : One.List.Sources) {
      File.Product = Product;
      File.FollowsChoices = false;
    }
    Result.List.add(std::move(One.List));
  }
  return Result;
}

} // namespace

Expected<SelectedSources> selectSources(BuildDescription &Description,
                                        const ProjectRequest &Request,
                                        const SelectionOptions &Options) {
  return Selector(Description, Request, Options).select();
}

} // namespace objclayout::project
