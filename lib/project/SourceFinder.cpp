#include "project/SourceFinder.h"
#include "project/BuildSources.h"
#include "project/SuperclassSources.h"
#include "project/database/DatabaseSources.h"
#include "project/database/UnitySources.h"
#include "project/folders/FolderContents.h"
#include "project/folders/GuessedSources.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout::project {
namespace {

std::string whyNotAnInput(StringRef Path) {
  if (Path.ends_with(".json"))
    return "not an Objective-C file; a compile database goes after -p";
  if (Path.ends_with(".tbd"))
    return "a stub library lists symbols and holds no layouts; name the "
           "framework's binary or its sources";
  if (Path.ends_with(".ipa") || Path.ends_with(".zip"))
    return "an archive cannot be read; unzip it, and name the app or the "
           "sources in it";
  if (Path.ends_with(".swift"))
    return "Swift classes are not laid out; name Objective-C sources, or a "
           "Package.swift";
  if (Path.ends_with("/Podfile") || Path.ends_with(".xcconfig") ||
      Path.ends_with(".xcscheme"))
    return "this is read only as part of a project; name the .xcworkspace or "
           "the .xcodeproj";
  return "not an Objective-C file (.m, .mm or .h); to read it as one, add -- "
         "-x "
         "objective-c";
}

class SourceFinder {
public:
  SourceFinder(ReaderContext &Context, ArrayRef<TargetChoice> Choices)
      : Context(Context), Request(Context.Request), Files(Context.Files),
        Choices(Choices) {}

  Expected<SourceList> find();

private:
  void sortInputs();
  bool readsNearbyDatabase() const {
    return !Request.GuessesFlags && !Request.IgnoresDatabases &&
           !Request.choosesBuild();
  }
  bool readsBuildFiles() const;
  bool isInInputs(StringRef Path) const;
  StringRef folderOf(StringRef Input) const;
  void reportUnityUnits(SourceList &From, std::vector<std::string> &Unlisted);
  std::vector<std::string> narrowToInputs(SourceList &Listed);
  void addNamedDatabases();
  bool addNearestDatabase();
  Expected<bool> addNearestProject();
  void offerToDatabases(BuildSources &Builds);
  Error offerToBuildFiles(BuildSources &Builds);
  void addLeftovers(const StringSet<> &Mentioned);
  Error addPaths();
  Error addNamedBuildFiles();

  ReaderContext &Context;
  const ProjectRequest &Request;
  Disk &Files;
  ArrayRef<TargetChoice> Choices;
  /// The inputs, by their real paths.
  std::vector<std::string> BuildFiles, Paths;
  /// What is in and below Paths.
  FolderContents Tree;
  /// What was searched for sources, to name if there are none.
  std::vector<std::string> Searched;
  SourceList List;
};

void SourceFinder::sortInputs() {
  for (StringRef Input : Request.Inputs) {
    ErrorOr<vfs::Status> Status = Files.files().status(Input);
    if (Input.ends_with("/project.pbxproj"))
      Input = sys::path::parent_path(Input);
    const bool IsObjC = isHeader(Input) || isObjCSource(Input) ||
                        Context.Commands.userCommand().languageOf(Input);
    if (Status && readerFor(Input))
      BuildFiles.push_back(Files.realPath(sys::path::parent_path(Input)) + "/" +
                           sys::path::filename(Input).str());
    else if (Status &&
             (Status->isDirectory() || (Status->isRegularFile() && IsObjC)))
      Paths.push_back(Files.realPath(Input));
    else
      List.Problems.push_back(
          {Severity::Error,
           {Input.str()},
           Status ? whyNotAnInput(Input) : Status.getError().message()});
  }
  sortUnique(BuildFiles);
  sortUnique(Paths);
  Tree = walkInputs(Paths, Files);
}

/// A GNUstep build does not follow the Xcode project beside its sources.
bool SourceFinder::readsBuildFiles() const {
  const std::vector<Triple> Own = targetsOf(
      Context.Commands.userCommand().Target, [](bool) { return Triple::IOS; });
  return !Request.GuessesFlags && Own.front().isOSDarwin() &&
         all_of(Choices, [](const TargetChoice &Choice) {
           return !Choice.Target || Choice.Target->isOSDarwin();
         });
}

bool SourceFinder::isInInputs(StringRef Path) const {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (binary_search(Paths, Path))
      return true;
  return false;
}

StringRef SourceFinder::folderOf(StringRef Input) const {
  return Files.isFolder(Input) ? Input : sys::path::parent_path(Input);
}

/// Takes out of \p Unlisted what the sources in \p From include, and has those
/// sources reported.
void SourceFinder::reportUnityUnits(SourceList &From,
                                    std::vector<std::string> &Unlisted) {
  if (Unlisted.empty())
    return;
  StringSet<> Included;
  for (Source &One : From.Sources)
    for (const std::string &Path : includedSources(One, Files)) {
      One.IsReported |= binary_search(Unlisted, Path);
      Included.insert(Path);
    }
  erase_if(Unlisted, [&](StringRef Path) { return Included.contains(Path); });
}

/// Has only the sources of \p Listed among the inputs reported. Returns those
/// of the inputs that it does not build.
std::vector<std::string> SourceFinder::narrowToInputs(SourceList &Listed) {
  StringSet<> Built;
  for (Source &One : Listed.Sources) {
    One.IsReported = isInInputs(One.File);
    Built.insert(One.File);
  }
  std::vector<std::string> Unlisted = Tree.Sources;
  erase_if(Unlisted, [&](StringRef Path) { return Built.contains(Path); });
  reportUnityUnits(Listed, Unlisted);
  return Unlisted;
}

void SourceFinder::addNamedDatabases() {
  append_range(Searched, Request.Databases);
  SourceList Listed = readDatabases(Request.Databases, Context.Commands, Files);
  if (!Request.Inputs.empty())
    addUnlistedInputs(Paths, narrowToInputs(Listed), Files, Listed);
  List.add(std::move(Listed));
}

bool SourceFinder::addNearestDatabase() {
  StringRef Here = Request.WorkingDirectory;
  for (StringRef Folder = Here; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (std::optional<std::string> Database = findDatabase(Folder, Files)) {
      SourceList Listed = readDatabases(*Database, Context.Commands, Files);
      // Some repositories hold the database of an author's machine.
      if (Listed.Sources.empty() && !buildFilesIn(Folder, Files).empty()) {
        List.Problems.push_back(
            {Severity::Note,
             {*Database},
             "not used, since it gives no Objective-C source that is here"});
        return false;
      }
      if (Folder != Here)
        List.Problems.push_back(
            {Severity::Note, {*Database}, "using this compile database"});
      Searched = {*Database};
      List.add(std::move(Listed));
      return true;
    }
  return false;
}

/// Returns false if the nearest project has no Objective-C, or if it lies above
/// and has nothing to do with the sources here.
Expected<bool> SourceFinder::addNearestProject() {
  const std::string &Here = Request.WorkingDirectory;
  for (StringRef Folder : enclosingFolders(Here, Here, Files)) {
    const std::vector<BuildFileGroup> Groups = buildFilesIn(Folder, Files);
    if (Groups.empty())
      continue;
    BuildSources Builds(Context, Choices, Request.IncludesTests,
                        [](StringRef) { return true; });
    for (const BuildFileGroup &Group : Groups)
      if (Error Failure = Builds.add(Group, &Group == &Groups.front()
                                                ? BuildSources::Required
                                                : BuildSources::Optional))
        return Failure;
    if (Builds.isEmpty())
      return false;
    if (Folder != Here) {
      const auto Nearby = walkFolder(Here, Files, NearbyEntries).Sources;
      if (!Nearby.empty() && none_of(Nearby, [&](StringRef Path) {
            return Builds.mentioned().contains(Path);
          }))
        return false;
    }
    if (Error Failure = Builds.finish(List))
      return Failure;
    return true;
  }
  return false;
}

void SourceFinder::offerToDatabases(BuildSources &Builds) {
  std::vector<std::string> Databases;
  for (StringRef Input : Paths)
    for (StringRef Folder :
         enclosingFolders(folderOf(Input), Request.WorkingDirectory, Files))
      if (std::optional<std::string> Database = findDatabase(Folder, Files)) {
        Databases.push_back(*Database);
        break;
      }
  sortUnique(Databases);
  if (Databases.empty())
    return;
  SourceList Listed = readDatabases(Databases, Context.Commands, Files);
  const std::vector<std::string> Unlisted = narrowToInputs(Listed);
  std::vector<std::string> Mentioned = Tree.Sources;
  erase_if(Mentioned,
           [&](auto &Path) { return binary_search(Unlisted, Path); });
  // Nobody asked for the database, so what is wrong with the rest of it is no
  // error.
  for (Problem &One : Listed.Problems)
    One.Level = std::min(One.Level, Severity::Warning);
  Builds.addDatabase(Databases.front(), std::move(Listed), Mentioned);
}

Error SourceFinder::offerToBuildFiles(BuildSources &Builds) {
  // By whether it is below the inputs, and then by its distance from them.
  std::set<std::tuple<bool, int, StringRef>> Folders;
  for (StringRef Input : Paths)
    for (StringRef Folder :
         enclosingFolders(folderOf(Input), Request.WorkingDirectory, Files))
      Folders.emplace(false, -Folder.count('/'), Folder);
  for (StringRef Path : Tree.BuildFiles)
    if (StringRef Folder = sys::path::parent_path(Path);
        !binary_search(Paths, Folder))
      Folders.emplace(true, Folder.count('/'), Folder);

  bool IsFirst = true;
  for (auto [IsBelow, Distance, Folder] : Folders)
    for (const BuildFileGroup &Group : buildFilesIn(Folder, Files)) {
      if (all_of(Tree.Sources, [&](StringRef Path) {
            return Builds.mentioned().contains(Path);
          }))
        return Error::success();
      const bool IsNearest = std::exchange(IsFirst, false) && !IsBelow;
      if (Error Failure = Builds.add(Group, IsNearest ? BuildSources::Required
                                                      : BuildSources::Optional))
        return Failure;
    }
  return Error::success();
}

/// Deals with the inputs that nothing builds.
void SourceFinder::addLeftovers(const StringSet<> &Mentioned) {
  StringSet<> Built, CoveredFolders;
  for (const Source &One : List.Sources)
    if (One.IsReported)
      Built.insert(One.File);
  for (StringRef Path : Mentioned.keys())
    if (isObjCSource(Path))
      CoveredFolders.insert(sys::path::parent_path(Path));
  std::vector<std::string> Rest = Tree.Sources, Ignored, Headers;
  erase_if(Rest, [&](const std::string &Path) {
    return Built.contains(Path) ||
           (Mentioned.contains(Path) && !binary_search(Paths, Path));
  });
  reportUnityUnits(List, Rest);
  for (std::string &Path : std::exchange(Rest, {})) {
    const bool IsNamed = binary_search(Paths, Path);
    if (IsNamed && isHeader(Path) && Mentioned.contains(Path) &&
        !List.Sources.empty())
      Headers.push_back(std::move(Path));
    // A build that has seen this folder left the file out for a reason.
    else if (!IsNamed &&
             (Request.choosesTargets() ||
              CoveredFolders.contains(sys::path::parent_path(Path))))
      Ignored.push_back(std::move(Path));
    else
      Rest.push_back(std::move(Path));
  }
  addUnlistedInputs(Headers, Headers, Files, List);
  if (!Ignored.empty() && !Request.choosesTargets())
    List.Problems.push_back(
        {Severity::Note,
         {},
         "leaving out what the build does not list: " + listInWords(Ignored) +
             "; name a file to have it read"});
  if (Rest.empty())
    return;
  if (!List.Sources.empty())
    List.Problems.push_back(
        {Severity::Note,
         {},
         "guessing the flags of what no project builds: " + listInWords(Rest)});
  List.add(guessSources(Paths, Rest, Context.Commands.userCommand(), Files));
}

Error SourceFinder::addPaths() {
  append_range(Searched, Paths);
  append_range(List.Problems, Tree.Problems);
  append_range(List.Links, Tree.Links);
  // A header is wanted for the classes that a source of its name implements.
  StringSet<> HeaderStems;
  for (StringRef Input : Paths)
    if (isHeader(Input))
      HeaderStems.insert(sys::path::stem(Input));
  auto IsWanted = [&](StringRef Path) {
    return isInInputs(Path) || HeaderStems.contains(sys::path::stem(Path));
  };

  for (bool IncludesTests = Request.IncludesTests;; IncludesTests = true) {
    BuildSources Builds(Context, Choices, IncludesTests, IsWanted);
    if (readsNearbyDatabase())
      offerToDatabases(Builds);
    if (readsBuildFiles())
      if (Error Failure = offerToBuildFiles(Builds))
        return Failure;
    // Whoever names a test, or a folder of nothing else, wants it read.
    if (!IncludesTests && !Request.Inputs.empty() && Builds.leftOutTests() &&
        (Builds.isEmpty() || any_of(Paths, [&](StringRef Input) {
           return isObjCSource(Input) && !Builds.reports(Input);
         })))
      continue;
    if (Error Failure = Builds.finish(List))
      return Failure;
    for (Source &One : List.Sources)
      One.IsReported &= isInInputs(One.File) || !BuildFiles.empty() ||
                        !HeaderStems.contains(sys::path::stem(One.File));
    addLeftovers(Builds.mentioned());
    if (!Request.WantsEveryBuild)
      dropUnneededSources(List, Builds.mentioned(), Files);
    return Error::success();
  }
}

Error SourceFinder::addNamedBuildFiles() {
  append_range(Searched, BuildFiles);
  BuildSources Builds(Context, Choices, Request.IncludesTests,
                      [](StringRef) { return true; });
  for (const BuildFileGroup &Group : groupBuildFiles(BuildFiles))
    if (Error Failure = Builds.add(Group, BuildSources::Named))
      return Failure;
  return Builds.finish(List);
}

Expected<SourceList> SourceFinder::find() {
  sortInputs();
  if (Request.choosesBuild() &&
      (Request.GuessesFlags || !Request.Databases.empty()))
    return createStringError(
        "--configuration, --scheme and --xcode-target choose within a project, "
        "so they cannot go with -p or --guess-flags");
  if (!BuildFiles.empty())
    if (Error Failure = addNamedBuildFiles())
      return Failure;
  if (!Request.Databases.empty()) {
    addNamedDatabases();
  } else if (Request.Inputs.empty()) {
    bool IsDone = readsNearbyDatabase() && addNearestDatabase();
    if (!IsDone && readsBuildFiles())
      if (Error Failure = addNearestProject().moveInto(IsDone))
        return Failure;
    if (!IsDone) {
      Paths = {Request.WorkingDirectory};
      Tree = walkInputs(Paths, Files);
    }
  }
  if (Request.Databases.empty() && !Paths.empty())
    if (Error Failure = addPaths())
      return Failure;

  if (List.Sources.empty() && !hasError(List.Problems)) {
    std::string Message =
        "found no Objective-C source (.m or .mm) in " + listInWords(Searched);
    for (const Problem &One : List.Problems)
      Message += "; " +
                 (One.Where.File.empty() ? "" : placeText(One.Where) + ": ") +
                 One.Message;
    return createStringError(Message);
  }
  return std::move(List);
}

} // namespace

Expected<SourceList> findSources(ReaderContext &Context,
                                 ArrayRef<TargetChoice> Choices) {
  return SourceFinder(Context, Choices).find();
}

} // namespace objclayout::project
