#include "project/BuildSources.h"
#include "project/folders/FolderContents.h"
#include "project/targets/TargetSelection.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout::project {

static bool isReported(const Source &One) { return One.IsReported; }

const StringSet<> &BuildSources::mentioned() {
  if (Latest)
    Mentioned.insert_range(std::exchange(Latest, nullptr)->knownFiles());
  return Mentioned;
}

bool BuildSources::isEmpty() const {
  return none_of(List.Sources, isReported) && !hasError(List.Problems);
}

bool BuildSources::reports(StringRef Path) const {
  return any_of(List.Sources, [&](const Source &One) {
    return One.IsReported && One.File == Path;
  });
}

/// A superclass need not be parsed again for a platform that already has it.
void BuildSources::addSelected(SourceList Selected) {
  auto KeyOf = [](const Source &One) {
    return std::pair(One.File,
                     &buildPlatformOf(Triple(One.How->Target.Triple)));
  };
  std::set<std::pair<std::string, const BuildPlatform *>> Present;
  for (const Source &One : List.Sources)
    Present.insert(KeyOf(One));
  if (!Present.empty() && !Context.Request.WantsEveryBuild)
    erase_if(Selected.Sources, [&](const Source &One) {
      return !One.IsReported && Present.contains(KeyOf(One));
    });
  List.add(std::move(Selected));
}

Error BuildSources::add(BuildFileGroup Group, Need How) {
  erase_if(Group.Paths,
           [&](StringRef Path) { return AlreadyRead.contains(Path); });
  if (Group.Paths.empty())
    return Error::success();
  auto Description = Group.Reader->Read(Group.Paths, Context);
  if (!Description && How == Named)
    return Description.takeError();
  if (!Description) {
    Problem Failure = toProblem(Description.takeError());
    if (How == Required)
      return errorAt(Failure.Where, Failure.Message +
                                        " (--guess-flags reads the sources "
                                        "without it)");
    Failure.Level = Severity::Warning;
    List.Problems.push_back(std::move(Failure));
    return Error::success();
  }
  BuildDescription &Build = **Description;
  AlreadyRead.insert_range(Build.IncludedPaths);

  const StringSet<> &Earlier = mentioned();
  auto IsNew = [&](StringRef Path) {
    return IsWanted(Path) && (How == Named || !Earlier.contains(Path));
  };
  Expected<SelectedSources> Selected =
      selectSources(Build, Context.Request, {Choices, IncludesTests, IsNew});
  Latest = std::move(*Description);
  if (!Selected && How == Named)
    return Selected.takeError();
  if (!Selected) {
    FailedChoice = FailedChoice.value_or(toProblem(Selected.takeError()));
    return Error::success();
  }
  MadeChoice = true;
  LeftOutTests |= Selected->TestsLeftOut > 0;
  SourceList &Own = Selected->List;
  append_range(Own.Problems, Build.Problems);
  append_range(Own.MissingFiles, Build.MissingFiles);
  if (How == Optional)
    for (Problem &One : Own.Problems)
      One.Level = std::min(One.Level, Severity::Warning);

  if (any_of(Own.Sources, isReported)) {
    if (Used.empty())
      Summary = Selected->Summary;
    append_range(Used, Build.Paths);
    for (StringRef Path : Build.Paths)
      Own.addRoot(sys::path::parent_path(Path));
  } else if (How == Optional) {
    // It still tells which headers have clients, and what else compiles them.
    Own.Problems.clear();
    Own.MissingFiles.clear();
  } else if (Selected->TestsLeftOut && How == Named) {
    Own.Problems.push_back({Severity::Note, {}, "--tests reads its tests"});
  }
  addSelected(std::move(Own));
  return Error::success();
}

void BuildSources::addDatabase(const std::string &Path, SourceList Listed,
                               ArrayRef<std::string> Covered) {
  if (Covered.empty())
    return;
  Mentioned.insert_range(Covered);
  Used.push_back(Path);
  Summary = "this compile database";
  List.add(std::move(Listed));
}

/// One warning for all the files that are missing, and one for all the settings
/// that could not be read.
void BuildSources::reportGaps() {
  sortUnique(List.MissingFiles);
  if (!List.MissingFiles.empty())
    List.Problems.push_back(
        {Severity::Warning,
         {},
         "leaving out what the project lists and the disk lacks: " +
             listInWords(std::exchange(List.MissingFiles, {}))});
  std::set<std::string> Unread;
  for (const Source &One : List.Sources)
    if (One.IsReported)
      Unread.insert(One.Guessed.Unread.begin(), One.Guessed.Unread.end());
  if (Unread.empty())
    return;
  const bool LacksPods = any_of(Unread, [&](StringRef Path) {
    return Path.contains("Pods/") && !Context.Files.isFile(Path);
  });
  List.Problems.push_back(
      {Severity::Warning,
       {},
       "cannot read the settings of " + listInWords(to_vector(Unread)) +
           ", so the classes that they could change are estimates" +
           (LacksPods ? "; run 'pod install'" : "")});
}

Error BuildSources::finish(SourceList &Into) {
  if (FailedChoice && (!MadeChoice || isEmpty()))
    return errorAt(FailedChoice->Where, FailedChoice->Message);
  if (!MadeChoice && Context.Request.choosesBuild())
    return createStringError(
        "--configuration, --scheme and --xcode-target choose within an Xcode "
        "project, a package or a podspec, and none was found");
  reportGaps();
  if (Used.size() > 1)
    Summary += "; also reading " + listInWords(ArrayRef(Used).drop_front());
  if (!Used.empty())
    List.Problems.push_back(
        {Severity::Note, {Used.front()}, "using " + Summary});
  Into.add(std::move(List));
  return Error::success();
}

} // namespace objclayout::project
