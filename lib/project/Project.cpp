#include "project/Project.h"
#include "project/SetupTable.h"
#include "project/SourceFinder.h"
#include "project/folders/Platforms.h"

using namespace llvm;
using namespace objclayout::project;

namespace objclayout {
namespace {

/// Turns sources into jobs, one for each target that they are built for.
class Loader {
public:
  Loader(const ProjectRequest &Request, vfs::FileSystem &System,
         std::vector<TargetChoice> Choices)
      : Request(Request), Choices(std::move(Choices)),
        Files(System, Request.PathMap), Commands(Request, Files),
        Setups(Context, List, Result) {}

  Expected<Project> load();

private:
  /// One architecture of one command for a file.
  struct Variant {
    const Source *What;
    const Triple *Own;
  };

  Error collectSources();
  Triple::OSType guessOS(const Command &How, bool IsApple);
  const std::vector<Triple> &targetsOf(const Command &How, bool IsForMac);
  void addJobs(ArrayRef<Source> OfOneFile);
  void addJob(const Variant &One, const Triple &Target);
  void reportUnsupported();

  const ProjectRequest &Request;
  std::vector<TargetChoice> Choices;
  Disk Files;
  CommandReader Commands;
  GeneratedTable Generated;
  ReaderContext Context{Request, Files, Commands, Generated};
  SourceList List;
  Project Result;
  SetupTable Setups;
  std::map<std::pair<const Command *, bool>, std::vector<Triple>> Targets;
  std::optional<PlatformImports> Imports;
  /// The files that were left out, by target and reason.
  std::map<std::string, std::vector<std::string>> Unsupported;
};

Error Loader::collectSources() {
  const Command &User = Commands.userCommand();
  if (!User.Failure.empty())
    return createStringError((Request.ConfigFlags.empty()
                                  ? "after '--': "
                                  : "in the config's flags or after '--': ") +
                             User.Failure);
  // A project's settings have to follow a target that is given after "--" too.
  std::vector<TargetChoice> ForProjects = Choices;
  if (Choices.empty() && namesPlatform(User.Target))
    for (const Triple &Target : targetsOf(User, /*IsForMac=*/false))
      ForProjects.push_back({Target});
  else if (Choices.empty())
    for (const std::string &Arch : User.Target.Archs)
      ForProjects.push_back({std::nullopt, Arch});
  if (Error Failure = findSources(Context, ForProjects).moveInto(List))
    return Failure;
  if (const std::string &Sdk = User.Target.Sysroot;
      !Sdk.empty() && !Files.isFolder(Sdk))
    List.Problems.push_back(
        {Severity::Note, {Sdk}, "no such SDK; using the default one"});

  // The imports are consulted only if no flag or option names a platform.
  if (any_of(List.Sources, [](const Source &One) { return One.IsGuessed; }))
    targetsOf(User, /*IsForMac=*/false);
  if (Imports && Imports->platform() == Triple::IOS)
    Imports->separateMacSources(List);
  return Error::success();
}

Triple::OSType Loader::guessOS(const Command &How, bool IsApple) {
  if (!Request.Targets.empty())
    return Choices.front().Target->isMacOSX() ? Triple::MacOSX : Triple::IOS;
  if (std::optional<Triple> Sdk = platformOfSdk(Request.Sdk))
    return Sdk->getOS();
  for (const Flag &One : How.Flags) {
    StringRef Framework = StringRef(One.Words.back()).split('/').first;
    if (One.Kind == Flag::Include && Framework == "UIKit")
      return Triple::IOS;
    if (One.Kind == Flag::Include &&
        is_contained({"AppKit", "Cocoa"}, Framework))
      return Triple::MacOSX;
  }
  if (!Imports) {
    if (Imports.emplace(List, Files).platform() == Triple::MacOSX)
      List.Problems.push_back({Severity::Note,
                               {},
                               "assuming macOS, since the sources import "
                               "AppKit; --target chooses another platform"});
  }
  if (Imports->platform() != Triple::UnknownOS)
    return Imports->platform();
  // Apple's compiler builds for the Mac unless it is told otherwise.
  return IsApple && !How.Target.Compiler.empty() ? Triple::MacOSX : Triple::IOS;
}

const std::vector<Triple> &Loader::targetsOf(const Command &How,
                                             bool IsForMac) {
  auto [Known, IsNew] = Targets.try_emplace({&How, IsForMac});
  if (IsNew)
    Known->second = project::targetsOf(How.Target, [&](bool IsApple) {
      return IsForMac ? Triple::MacOSX : guessOS(How, IsApple);
    });
  return Known->second;
}

void Loader::addJob(const Variant &One, const Triple &Target) {
  const Source &What = *One.What;
  StringRef Runtime = What.How->Target.Runtime;
  std::string Why =
      whyUnsupported(Target, Target.getOS() == One.Own->getOS() ? Runtime : "");
  if (!Why.empty())
    return Unsupported[Target.str() + ": " + Why].push_back(What.File);
  if (Expected<unsigned> Setup = Setups.add(What, *One.Own, Target))
    Result.Jobs.push_back({What.File, *Setup, What.Product, What.IsReported});
  else
    Result.Problems.push_back({Severity::Error,
                               {What.File},
                               "not read: " + toString(Setup.takeError())});
}

/// Each choice of target takes the file's commands that come closest to it.
void Loader::addJobs(ArrayRef<Source> OfOneFile) {
  SmallVector<Variant> Variants;
  for (const Source &What : OfOneFile)
    for (const Triple &Own : targetsOf(*What.How, What.IsForMac)) {
      if (Choices.empty() || !What.FollowsChoices)
        addJob({&What, &Own}, Own);
      else
        Variants.push_back({&What, &Own});
    }
  for (const TargetChoice &Choice : Choices) {
    unsigned Best = 0;
    for (const Variant &One : Variants)
      Best = std::max(Best, Choice.affinity(*One.Own));
    for (const Variant &One : Variants)
      if (Choice.affinity(*One.Own) == Best)
        addJob(One, Choice.applyTo(*One.Own));
  }
}

/// Losing one architecture of a universal build is no error.
void Loader::reportUnsupported() {
  for (auto &[Reason, Skipped] : Unsupported) {
    sortUnique(Skipped);
    bool AllAreRead = all_of(Skipped, [&](const std::string &File) {
      return std::ranges::binary_search(Result.Jobs, File, {},
                                        &CompileJob::File);
    });
    Result.Problems.push_back(
        {AllAreRead ? Severity::Warning : Severity::Error,
         {},
         "cannot read " + listInWords(Skipped) + " for " + Reason});
  }
}

Expected<Project> Loader::load() {
  if (!Request.Sdk.empty() && Request.Sdk != "builtin" &&
      !Files.isFolder(Request.Sdk))
    return errorAt(
        {Request.Sdk},
        "no such folder; --sdk takes the path of an SDK or 'builtin'");
  if (Error Failure = collectSources())
    return Failure;

  // A choice of architecture applies to each platform of a shared file.
  auto KeyOf = [](const Source &What) {
    return std::tie(What.File, What.IsForMac);
  };
  std::ranges::sort(List.Sources, {}, KeyOf);
  for (ArrayRef<Source> Rest = List.Sources; !Rest.empty();) {
    ArrayRef<Source> OfOneFile = Rest.take_while(
        [&](const Source &What) { return KeyOf(What) == KeyOf(Rest.front()); });
    addJobs(OfOneFile);
    Rest = Rest.drop_front(OfOneFile.size());
  }
  auto Identity = [](const CompileJob &Job) {
    return std::tie(Job.File, Job.Setup, Job.Product);
  };
  std::ranges::sort(Result.Jobs, {}, [&](const CompileJob &Job) {
    return std::tuple_cat(Identity(Job), std::tuple(!Job.IsReported));
  });
  Result.Jobs.erase(std::ranges::unique(Result.Jobs, {}, Identity).begin(),
                    Result.Jobs.end());
  Setups.finish();
  reportUnsupported();

  append_range(Result.Problems, List.Problems);
  sortUnique(Result.Problems);
  Result.PathMap = Request.PathMap;
  return std::move(Result);
}

} // namespace

Expected<Project> loadProject(const ProjectRequest &Request,
                              vfs::FileSystem &Files) {
  auto Choices = parseTargetChoices(Request.Targets, Request.Archs);
  if (!Choices)
    return Choices.takeError();
  return Loader(Request, Files, std::move(*Choices)).load();
}

} // namespace objclayout
