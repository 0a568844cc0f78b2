#include "project/folders/GuessedSources.h"
#include "project/folders/FolderContents.h"
#include "project/folders/Platforms.h"
#include "support/Path.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace objclayout::project {
namespace {

/// Picks for each file the nearest prefix header of its own project.
class PrefixHeaders {
public:
  PrefixHeaders(const FolderContents &Tree, const SourceList &List, Disk &Files)
      : Imports(List, Files, Tree.PrefixHeaders) {
    for (StringRef Path : Tree.BuildFiles)
      Roots.insert(sys::path::parent_path(Path));
    for (const std::string &Header : Tree.PrefixHeaders)
      ByProject[projectOf(Header)].push_back(Header);
  }

  std::string choose(StringRef File);
  void report(std::vector<Problem> &Problems) const;

private:
  std::string projectOf(StringRef Path) const;

  PlatformImports Imports;
  StringSet<> Roots;
  StringMap<std::vector<std::string>> ByProject;
  std::map<std::string, std::vector<std::string>> Users;
  std::map<std::vector<std::string>, std::vector<std::string>> Ties;
};

/// The folder of the project, pod or package that \p Path belongs to.
std::string PrefixHeaders::projectOf(StringRef Path) const {
  for (StringRef Folder = sys::path::parent_path(Path); Folder.size() > 1;
       Folder = sys::path::parent_path(Folder)) {
    StringRef Parent = sys::path::parent_path(Folder);
    if (Parent.consume_back("/Target Support Files"))
      return (Parent + "/" + sys::path::filename(Folder)).str();
    if (Roots.contains(Folder) ||
        is_contained({"Pods", "Checkouts", "node_modules"},
                     sys::path::filename(Parent)))
      return Folder.str();
  }
  return "";
}

bool isOfTests(StringRef Path, StringRef Below) {
  Path = Path.drop_front(Below.size());
  return Path.contains("Test") || Path.contains("/test");
}

std::string PrefixHeaders::choose(StringRef File) {
  auto Candidates = ByProject.find(projectOf(File));
  if (Candidates == ByProject.end())
    return "";
  // "Tests-Prefix.pch" is more likely meant for a file in a folder "Tests".
  auto Fitness = [&](StringRef Header) {
    StringRef Name = sys::path::stem(Header);
    Name = Name.take_front(Name.find_last_of("-_"));
    StringRef Common = commonFolder(File, Header);
    return std::pair(
        Common.size(),
        File.drop_front(Common.size()).contains(("/" + Name + "/").str()));
  };
  std::vector<std::string> Best;
  for (const std::string &Header : Candidates->second) {
    // That of a test target or of another platform is no candidate.
    StringRef Common = commonFolder(File, Header);
    if (Imports.conflict(File, Header) ||
        (isOfTests(Header, Common) && !isOfTests(File, Common) &&
         sys::path::parent_path(Header) != Common))
      continue;
    if (!Best.empty() && Fitness(Header) > Fitness(Best.front()))
      Best.clear();
    if (Best.empty() || Fitness(Header) == Fitness(Best.front()))
      Best.push_back(Header);
  }
  if (Best.empty() || Best.front() == File)
    return "";
  (Best.size() > 1 ? Ties[Best] : Users[Best.front()]).push_back(File.str());
  return Best.front();
}

void PrefixHeaders::report(std::vector<Problem> &Problems) const {
  for (const auto &[Header, Files] : Users)
    Problems.push_back(
        {Severity::Note,
         {Header},
         "taken for the prefix header of " + listInWords(Files)});
  for (const auto &[Headers, Files] : Ties)
    Problems.push_back(
        {Severity::Warning,
         {Headers.front()},
         "taken for the prefix header of " + listInWords(Files) +
             ", but that is ambiguous: " +
             listInWords(ArrayRef(Headers).drop_front()) +
             " would fit as well; choose with -- -include FILE"});
}

bool namesPrefixHeader(const Command &How) {
  return any_of(How.Flags, [](const Flag &One) {
    return One.Kind == Flag::Precompiled ||
           (One.Kind == Flag::Include && isPrefixHeader(One.Words.back()));
  });
}

/// What lies around the inputs: the Xcode project that they are part of, or
/// else what is in and below the folder of a named file.
FolderContents surroundings(ArrayRef<std::string> Inputs, Disk &Files) {
  std::map<std::string, bool> HoldsNamedFile;
  for (const std::string &Input : Inputs) {
    bool IsFile = !Files.isFolder(Input);
    HoldsNamedFile[IsFile ? sys::path::parent_path(Input).str() : Input] |=
        IsFile;
  }
  FolderContents Around;
  std::set<std::string> Projects;
  for (const auto &[Folder, HasFile] : HoldsNamedFile) {
    if (auto Root = enclosingXcodeProject(Folder, Files)) {
      if ((HasFile || *Root != Folder) && Projects.insert(*Root).second)
        Around.add(walkFolder(*Root, Files, ProjectEntries));
    } else if (HasFile) {
      FolderContents Below = walkFolder(Folder, Files, NearbyEntries);
      // Nothing says that the folders below belong with the file.
      erase_if(Below.PrefixHeaders, [&](StringRef Header) {
        return sys::path::parent_path(Header) != Folder;
      });
      Below.BuildFiles.push_back(Folder + "/.");
      Around.add(Below);
    }
  }
  return Around;
}

} // namespace

SourceList guessSources(ArrayRef<std::string> Inputs,
                        ArrayRef<std::string> Sources, const Command &How,
                        Disk &Files) {
  FolderContents Tree = walkInputs(Inputs, Files),
                 Around = surroundings(Inputs, Files);
  SourceList List;
  for (StringRef Input : Inputs)
    List.addRoot(Files.isFolder(Input) ? Input : sys::path::parent_path(Input));
  List.Root = enclosingXcodeProject(List.Root, Files).value_or(List.Root);

  // A header among the inputs wins over one of the same name around them.
  StringSet<> Names;
  for (const std::string &Header : Tree.Headers)
    Names.insert(sys::path::filename(Header));
  erase_if(Around.Headers, [&](StringRef Header) {
    return Names.contains(sys::path::filename(Header));
  });
  Around.Sources.clear();
  Tree.add(Around);
  List.Headers = Tree.Headers;

  for (const std::string &File : Sources) {
    const bool IsCxx = How.languageOf(File) == SourceLanguage::ObjCxx ||
                       fileKind(File) == FileKind::CxxHeader;
    List.Sources.push_back(
        {.File = File,
         .How = &How,
         .Language = IsCxx ? SourceLanguage::ObjCxx : SourceLanguage::ObjC,
         .IsGuessed = true});
  }
  if (namesPrefixHeader(How) || Tree.PrefixHeaders.empty())
    return List;
  PrefixHeaders Prefixes(Tree, List, Files);
  for (Source &One : List.Sources)
    One.PrefixHeader = Prefixes.choose(One.File);
  Prefixes.report(List.Problems);
  return List;
}

} // namespace objclayout::project
