#include "project/database/UnitySources.h"
#include "support/FileKinds.h"
#include "syntax/SourceFile.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout::project {

/// Empty if it is not found.
static std::string findIncluded(StringRef Name, StringRef Includer,
                                const Command &How, Disk &Files) {
  std::vector<StringRef> Folders = {sys::path::parent_path(Includer)};
  for (const Flag &One : How.Flags)
    if (One.Kind == Flag::SearchPath)
      Folders.emplace_back(One.Words.back());
  for (StringRef Folder : Folders)
    if (std::string Path = Files.locate(Name, Folder); Files.isFile(Path))
      return Files.realPath(Path);
  return "";
}

std::vector<std::string> includedSources(const Source &Unit, Disk &Files) {
  std::vector<std::string> Paths = {Unit.File};
  StringSet<> Seen = {"", Unit.File};
  for (size_t Next = 0; Next < Paths.size(); ++Next) {
    std::string Text = Files.textOf(Paths[Next]);
    if (!occursIn(Text, ".", [](StringRef, StringRef After) {
          return (After.consume_front("mm") ||
                  After.consume_front_insensitive("m")) &&
                 (After.starts_with("\"") || After.starts_with(">"));
        }))
      continue;
    const SourceFile File(Paths[Next], std::move(Text));
    for (const SourceImport &One : File.imports())
      if (isObjCSource(One.Name))
        if (std::string Path =
                findIncluded(One.Name, File.path(), *Unit.How, Files);
            Seen.insert(Path).second)
          Paths.push_back(std::move(Path));
  }
  Paths.erase(Paths.begin());
  return Paths;
}

void dropUnityMembers(SourceList &List, Disk &Files) {
  // To read every source would tie the cached project to each edit.
  auto IsNamedLikeUnity = [](StringRef Path) {
    return any_of(ArrayRef<StringRef>{"unity", "unified", "jumbo", "amalgam"},
                  [&](StringRef Word) {
                    return sys::path::filename(Path).contains_insensitive(Word);
                  });
  };
  std::set<std::pair<std::string, std::string>> Members;
  for (const Source &One : List.Sources)
    if (IsNamedLikeUnity(One.File))
      for (std::string &Path : includedSources(One, Files))
        Members.emplace(std::move(Path), One.Product);
  erase_if(List.Sources, [&](const Source &One) {
    return !Members.empty() &&
           (Members.contains({One.File, One.Product}) ||
            (One.Product.empty() &&
             is_contained(make_first_range(Members), One.File)));
  });
}

} // namespace objclayout::project
