#include "project/database/DatabaseSources.h"
#include "project/database/UnitySources.h"
#include "project/folders/FolderContents.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// The folder that holds all the object files of one target, or empty.
StringRef productOf(StringRef Output) {
  for (StringRef Folder = sys::path::parent_path(Output); Folder.size() > 1;
       Folder = sys::path::parent_path(Folder)) {
    // Xcode and SwiftPM, CMake, GNUstep Make, Bazel.
    if ((Folder.ends_with(".build") && !Folder.ends_with("/.build")) ||
        Folder.ends_with(".dir") || Folder.ends_with(".obj") ||
        sys::path::parent_path(Folder).ends_with("/_objs"))
      return Folder;
  }
  return "";
}

/// The "OLD=NEW" under which \p Missing lies in or a little above one of
/// \p Folders, or empty.
std::string fittingPathMap(StringRef Missing, ArrayRef<StringRef> Folders,
                           Disk &Files) {
  constexpr unsigned MaxLevels = 4;
  for (size_t Cut = Missing.find('/', 1); Cut != StringRef::npos;
       Cut = Missing.find('/', Cut + 1))
    for (StringRef Folder : Folders)
      for (unsigned Level = 0; Level < MaxLevels && Folder.size() > 1;
           ++Level, Folder = sys::path::parent_path(Folder))
        if (Files.isFile((Folder + Missing.substr(Cut)).str()))
          return (Missing.take_front(Cut) + "=" + Folder).str();
  return "";
}

class DatabaseCollector {
public:
  DatabaseCollector(CommandReader &Commands, Disk &Files, SourceList &List)
      : Commands(Commands), Files(Files), List(List) {}

  void add(const DatabaseEntry &Entry);
  void finish(StringRef Database);

private:
  void checkRebuilt(const Source &What, StringRef Output);
  void dropFrontendLines();
  void reportMissing(StringRef Database);
  std::string pathMapAdvice(StringRef Database);

  CommandReader &Commands;
  Disk &Files;
  SourceList &List;
  std::vector<Source> Listed;
  /// The first fragment's command for each object file.
  StringMap<const Command *> Builders;
  std::vector<std::string> Missing, Rebuilt;
  bool HasFragments = false;
};

void DatabaseCollector::add(const DatabaseEntry &Entry) {
  StringRef NamedOutput;
  const Command &How = Commands.read(Entry, NamedOutput);
  // An entry for a member of a unity source may have that source's command.
  std::string File = !How.OtherSource.empty() && isObjCSource(Entry.File) &&
                             Files.isFile(How.OtherSource)
                         ? How.OtherSource
                         : Files.locate(Entry.File, Entry.Directory);
  std::string Output =
      NamedOutput.empty() ? "" : Files.locate(NamedOutput, How.Directory);
  if (NamedOutput.ends_with(".gch") || NamedOutput.ends_with(".pch")) {
    List.PrecompiledFrom[Output] = File;
    return;
  }
  std::optional<SourceLanguage> Language = How.languageOf(File);
  if (!Language || isHeader(File))
    return;
  HasFragments |= Entry.IsFragment;
  if (!Files.isFile(File))
    return Missing.push_back(File);

  Source What{"", &How, *Language, productOf(Output).str()};
  What.setFile(File, Files);
  if (Entry.IsFragment && !Output.empty())
    checkRebuilt(What, Output);
  Listed.push_back(std::move(What));
}

/// Each compile adds a fragment. Only file times could tell which is the last,
/// and a copy or a checkout scrambles those, so all are read.
void DatabaseCollector::checkRebuilt(const Source &What, StringRef Output) {
  const TargetFlags &Target = What.How->Target;
  const Command *First =
      Builders
          .try_emplace(join_items('\0', What.File, Output,
                                  StringRef(Target.Triple).split('-').first,
                                  join(Target.Archs, " ")),
                       What.How)
          .first->second;
  if (!std::ranges::equal(First->Flags, What.How->Flags, {}, &Flag::Words,
                          &Flag::Words))
    Rebuilt.push_back(What.File);
}

/// A -cc1 line only repeats the driver's line, where there is one.
void DatabaseCollector::dropFrontendLines() {
  StringSet<> HasDriverLine;
  for (const Source &One : Listed)
    if (!One.How->Target.IsFrontendLine)
      HasDriverLine.insert(One.File);
  erase_if(Listed, [&](const Source &One) {
    return One.How->Target.IsFrontendLine && HasDriverLine.contains(One.File);
  });
}

std::string DatabaseCollector::pathMapAdvice(StringRef Database) {
  constexpr size_t MaxTries = 8;
  StringRef Folder =
      Files.isFolder(Database) ? Database : sys::path::parent_path(Database);
  ErrorOr<std::string> Here = Files.files().getCurrentWorkingDirectory();
  for (const std::string &File : ArrayRef(Missing).take_front(MaxTries)) {
    std::string Mapping =
        fittingPathMap(File, {Folder, Here ? StringRef(*Here) : Folder}, Files);
    if (Mapping.empty())
      continue;
    // The advice must replace what the database says, not an earlier result.
    if (Files.hasPathMap())
      return "; check --path-map, since " + std::string(File) +
             " would be found under " +
             StringRef(Mapping).rsplit('=').second.str();
    bool NeedsQuotes = Mapping.find_first_of(" \"$&();") != std::string::npos;
    return "; if it was made elsewhere, try --path-map " +
           (NeedsQuotes ? "'" + Mapping + "'" : Mapping);
  }
  return "; if it was made elsewhere, move it with --path-map OLD=NEW";
}

void DatabaseCollector::reportMissing(StringRef Database) {
  sortUnique(Missing);
  if (Missing.empty())
    return;
  if (Listed.empty())
    return List.Problems.push_back(
        {Severity::Error,
         {Missing.front()},
         "no such file, and no other source in " + std::string(Database) +
             " is here either" + pathMapAdvice(Database)});
  if (HasFragments)
    return List.Problems.push_back(
        {Severity::Note,
         {Database.str()},
         "ignoring the fragments of sources that no longer exist: " +
             listInWords(Missing)});
  for (const std::string &File : Missing)
    List.Problems.push_back(
        {Severity::Error,
         {File},
         "no such file, though the compile database lists it"});
}

void DatabaseCollector::finish(StringRef Database) {
  reportMissing(Database);
  sortUnique(Rebuilt);
  if (!Rebuilt.empty())
    List.Problems.push_back(
        {Severity::Warning,
         {Database.str()},
         "fragments from several builds give different flags for " +
             listInWords(Rebuilt) +
             ", and all are used; to lose the stale ones, delete the "
             "fragments and build from clean"});
  dropFrontendLines();
  append_range(List.Sources, Listed);
}

/// Adds \p File with the commands of the source among the first \p Listed that
/// is most like it: nearest, then of the same name, then of the same language.
void addLikeNeighbour(const std::string &File, size_t Listed,
                      SourceList &List) {
  const bool IsHeader = !isObjCSource(File);
  const SourceLanguage Language =
      is_contained({FileKind::ObjCxxSource, FileKind::CxxHeader},
                   fileKind(File))
          ? SourceLanguage::ObjCxx
          : SourceLanguage::ObjC;
  auto Likeness = [&](const Source &Other) {
    bool SameName = sys::path::stem(Other.File) == sys::path::stem(File);
    return std::tuple(IsHeader && SameName,
                      commonFolder(File, Other.File).size(),
                      Other.Language == Language);
  };
  std::string Neighbour =
      std::ranges::max_element(List.Sources.begin(),
                               List.Sources.begin() + Listed, {}, Likeness)
          ->File;
  for (size_t I = 0; I < Listed; ++I) {
    if (List.Sources[I].File != Neighbour)
      continue;
    Source Added = List.Sources[I];
    Added.File = File;
    Added.IsReported = true;
    // A header that an Objective-C++ file imports may well need C++.
    if (!IsHeader || Language == SourceLanguage::ObjCxx)
      Added.Language = Language;
    List.Sources.push_back(std::move(Added));
  }
  if (!IsHeader)
    List.Problems.push_back(
        {Severity::Note,
         {File},
         "not in the compile database; using the flags of " +
             std::string(Neighbour)});
}

} // namespace

SourceList readDatabases(ArrayRef<std::string> Databases,
                         CommandReader &Commands, Disk &Files) {
  SourceList List;
  for (const std::string &Database : Databases) {
    DatabaseCollector Entries(Commands, Files, List);
    readDatabase(
        Database, Files,
        [&](const DatabaseEntry &Entry) { Entries.add(Entry); }, List.Problems);
    Entries.finish(Database);
  }
  dropUnityMembers(List, Files);
  if (List.Sources.empty())
    return List;
  for (const Source &One : List.Sources)
    List.addRoot(sys::path::parent_path(One.File));
  // Xcode compiles in the folder of the project.
  if (StringRef Directory = List.Sources.front().How->Directory;
      Directory.count('/') > 1 && isWithin(List.Root, Directory))
    List.Root = Directory;
  else
    List.Root = enclosingXcodeProject(List.Root, Files).value_or(List.Root);
  return List;
}

void addUnlistedInputs(ArrayRef<std::string> Inputs,
                       ArrayRef<std::string> Unlisted, Disk &Files,
                       SourceList &List) {
  const size_t Listed = List.Sources.size();
  if (!Listed || Unlisted.empty())
    return;
  for (const std::string &Input : Inputs) {
    std::vector<std::string> Own = walkInputs(Input, Files).Sources;
    const size_t All = Own.size();
    erase_if(Own, [&](auto &File) { return !binary_search(Unlisted, File); });
    // The build has seen this folder, and left the rest out for a reason.
    if (!Own.empty() && Own.size() < All) {
      List.Problems.push_back(
          {Severity::Note,
           {Input},
           "leaving out what the compile database does not list: " +
               listInWords(Own) + "; name a file to have it read"});
      continue;
    }
    for (const std::string &File : Own)
      addLikeNeighbour(File, Listed, List);
  }
}

} // namespace objclayout::project
