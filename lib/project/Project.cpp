#include "project/Project.h"
#include "project/SetupTable.h"
#include "project/database/DatabaseSources.h"
#include "project/folders/GuessedSources.h"
#include "project/folders/Platforms.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace objclayout::project;

namespace objclayout {
namespace {

std::string rootOfFolders(ArrayRef<std::string> Inputs, Disk &Files) {
  if (Inputs.empty())
    return "";
  StringRef Root = Inputs.front();
  for (StringRef Input : Inputs)
    Root = commonFolder(Root, Input);
  if (!Files.isFolder(Root))
    Root = sys::path::parent_path(Root);
  return enclosingXcodeProject(Root, Files).value_or(Root.str());
}

std::string rootOfDatabase(ArrayRef<Source> Sources, Disk &Files) {
  if (Sources.empty())
    return "";
  StringRef Root = sys::path::parent_path(Sources.front().File);
  for (const Source &One : Sources)
    Root = commonFolder(Root, One.File);
  // Xcode compiles in the folder of the project.
  if (StringRef Directory = Sources.front().How->Directory;
      Directory.count('/') > 1 && isWithin(Root, Directory))
    return Directory.str();
  return enclosingXcodeProject(Root, Files).value_or(Root.str());
}

class Loader {
public:
  Loader(const ProjectRequest &Request, vfs::FileSystem &System, StringRef Here,
         std::vector<TargetChoice> Choices)
      : Request(Request), Here(Here), Choices(std::move(Choices)),
        Files(System, Request.PathMap),
        Commands(Request.ExtraFlags, Here, Files),
        Setups(Request, List, Commands, Files, Result) {}

  Expected<Project> load();

private:
  /// One architecture of one command for a file.
  struct Variant {
    const Source *What;
    const Triple *Own;
  };

  Error collectSources();
  std::vector<std::string> usableInputs();
  std::optional<std::string> nearestDatabase();
  Triple::OSType guessOS(const Command &How, bool IsApple);
  const std::vector<Triple> &targetsOf(const Command &How, bool IsForMac);
  void addJobs(ArrayRef<Source> OfOneFile);
  void addJob(const Variant &One, const Triple &Target);
  void reportUnsupported();

  const ProjectRequest &Request;
  StringRef Here;
  std::vector<TargetChoice> Choices;
  Disk Files;
  CommandReader Commands;
  SourceList List;
  Project Result;
  SetupTable Setups;
  /// What was searched for sources, to name if there are none.
  std::vector<std::string> Searched;
  std::map<std::pair<const Command *, bool>, std::vector<Triple>> Targets;
  std::optional<PlatformImports> Imports;
  /// The files that were left out, by target and reason.
  std::map<std::string, std::vector<std::string>> Unsupported;
};

std::vector<std::string> Loader::usableInputs() {
  std::vector<std::string> Usable;
  for (const std::string &Input : Request.Inputs) {
    ErrorOr<vfs::Status> Status = Files.files().status(Input);
    bool IsObjC = isHeader(Input) || Commands.userCommand().languageOf(Input) ||
                  isObjCSource(Input);
    if (!Status)
      List.Problems.push_back(
          {Severity::Error, {Input}, Status.getError().message()});
    else if (Status->isDirectory() || (Status->isRegularFile() && IsObjC))
      Usable.push_back(Files.realPath(Input));
    else
      List.Problems.push_back(
          {Severity::Error,
           {Input},
           StringRef(Input).ends_with(".json")
               ? "not an Objective-C file; a compile database goes after -p"
               : "not an Objective-C file (.m, .mm or .h); to read it as one, "
                 "add -- -x objective-c"});
  }
  sortUnique(Usable);
  return Usable;
}

std::optional<std::string> Loader::nearestDatabase() {
  for (StringRef Folder = Here; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (std::optional<std::string> Database = findDatabase(Folder, Files)) {
      if (Folder != Here)
        List.Problems.push_back(
            {Severity::Note, {*Database}, "using this compile database"});
      return Database;
    }
  return std::nullopt;
}

Error Loader::collectSources() {
  const Command &User = Commands.userCommand();
  if (!User.Failure.empty())
    return createStringError("after '--': " + User.Failure);
  if (const std::string &Sdk = User.Target.Sysroot;
      !Sdk.empty() && !Files.isFolder(Sdk))
    List.Problems.push_back(
        {Severity::Note, {Sdk}, "no such SDK; using the default one"});
  std::vector<std::string> Databases = Request.Databases;
  std::vector<std::string> Inputs = usableInputs();
  if (Databases.empty() && Request.Inputs.empty()) {
    if (std::optional<std::string> Nearest = nearestDatabase())
      Databases = {*Nearest};
    else
      Inputs = {Here.str()};
  }
  Searched = Databases.empty() ? Inputs : Databases;
  if (Databases.empty()) {
    addGuessedSources(Inputs, User, Files, List);
    List.Root = rootOfFolders(Inputs, Files);
    // The imports are consulted only if no flag or option names a platform.
    targetsOf(User, /*IsForMac=*/false);
    if (Imports && Imports->platform() == Triple::IOS)
      Imports->separateMacSources(List);
    return Error::success();
  }
  for (const std::string &Database : Databases)
    addDatabaseSources(Database, Commands, Files, List);
  addUnlistedInputs(Inputs, Files, List);
  List.Root = rootOfDatabase(List.Sources, Files);
  if (!Request.Inputs.empty())
    for (Source &One : List.Sources)
      One.IsReported = any_of(
          Inputs, [&](StringRef Input) { return isWithin(One.File, Input); });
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
    for (const Triple &Own : targetsOf(*What.How, What.IsForMac))
      Variants.push_back({&What, &Own});
  if (Choices.empty())
    for (const Variant &One : Variants)
      addJob(One, *One.Own);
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
         "cannot read " + describePaths(Skipped) + " for " + Reason});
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
  std::ranges::sort(Result.Jobs, {}, [](const CompileJob &Job) {
    return std::tie(Job.File, Job.Setup, Job.Product);
  });
  Result.Jobs.erase(unique(Result.Jobs), Result.Jobs.end());
  Setups.finish();
  reportUnsupported();

  append_range(Result.Problems, List.Problems);
  sortUnique(Result.Problems);
  bool HasError = any_of(Result.Problems, [](const Problem &One) {
    return One.Level == Severity::Error;
  });
  if (Result.Jobs.empty() && !HasError)
    return createStringError("found no Objective-C source (.m or .mm) in " +
                             describePaths(Searched));
  Result.PathMap = Request.PathMap;
  return std::move(Result);
}

} // namespace

Expected<Project> loadProject(const ProjectRequest &Request,
                              vfs::FileSystem &Files) {
  auto Choices = parseTargetChoices(Request.Targets, Request.Archs);
  if (!Choices)
    return Choices.takeError();
  return Loader(Request, Files, Request.WorkingDirectory, std::move(*Choices))
      .load();
}

} // namespace objclayout
