#include "project/pods/FilePatterns.h"
#include "project/folders/FolderContents.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

using namespace llvm;

namespace objclayout::project {

/// "a.{h,m}" gives "a.h" and "a.m". Braces multiply, so it stops at 1,024
/// steps.
static std::vector<std::string> expandBraces(StringRef Pattern) {
  std::vector<std::string> Pending = {Pattern.str()}, Plain;
  for (unsigned Steps = 1024; Steps && !Pending.empty(); --Steps) {
    const std::string Whole = std::move(Pending.back());
    Pending.pop_back();
    // The first '}' closes an innermost pair.
    StringRef Text = Whole;
    const size_t Close = Text.find('}'), Open = Text.rfind('{', Close);
    if (Close == StringRef::npos || Open == StringRef::npos) {
      Plain.push_back(Whole);
      continue;
    }
    for (StringRef Choice : split(Text.slice(Open + 1, Close), ','))
      if (Pending.size() < Steps)
        Pending.push_back(
            (Text.take_front(Open) + Choice + Text.substr(Close + 1)).str());
  }
  return Plain;
}

/// The paths that one component of a pattern leads to from \p Paths.
static std::vector<std::string> follow(const std::string &Component,
                                       bool IsLast,
                                       std::vector<std::string> Paths,
                                       Disk &Files) {
  const bool Descends = Component == "**" && !IsLast;
  std::vector<std::string> Next;
  for (size_t Index = 0; Index < Paths.size(); ++Index) {
    const std::string Folder = Paths[Index];
    if (Descends || is_contained({"", ".", ".."}, StringRef(Component))) {
      Next.push_back(Descends ? Folder : absolutePath(Component, Folder));
      if (!Descends)
        continue;
    }
    for (const FolderEntry &Entry : Files.listIfPresent(Folder)) {
      const std::string Name = sys::path::filename(Entry.Path).str();
      if (fnmatch(Component.c_str(), Name.c_str(), FNM_CASEFOLD | FNM_PERIOD))
        continue;
      if (!Descends && (IsLast || Files.isFolder(Entry)))
        Next.push_back(Entry.Path);
      // These are not there in the checkout that CocoaPods makes of a pod.
      else if (Descends && Name != "node_modules" && Name != "Pods" &&
               Entry.Type == sys::fs::file_type::directory_file)
        Paths.push_back(Entry.Path);
    }
  }
  sortUnique(Next);
  return Next;
}

std::vector<std::string> matchFilePattern(StringRef Pattern, StringRef Folder,
                                          Disk &Files) {
  std::vector<std::string> Matches;
  for (const std::string &Plain : expandBraces(Pattern)) {
    std::vector<std::string> Paths = {Folder.str()};
    for (StringRef Rest = relativePath(Plain, Folder);
         !Rest.empty() && !Paths.empty();) {
      StringRef Component;
      std::tie(Component, Rest) = Rest.split('/');
      Paths = follow(Component.str(), Rest.empty(), std::move(Paths), Files);
    }
    append_range(Matches, Paths);
  }
  sortUnique(Matches);
  return Matches;
}

} // namespace objclayout::project
