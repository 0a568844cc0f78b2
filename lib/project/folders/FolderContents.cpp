#include "project/folders/FolderContents.h"
#include "support/Path.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;
using sys::fs::file_type;

namespace objclayout::project {

bool isPrefixHeader(StringRef Path) {
  // "Card.h.pch" is the compiler's output, and "ns_prefix.h" renames symbols.
  if (Path.consume_back(".pch"))
    return !isHeader(Path);
  return Path.ends_with("-Prefix.h") || Path.ends_with("_Prefix.h");
}

namespace {

bool endsWithAny(StringRef Name, ArrayRef<StringRef> Suffixes) {
  return any_of(Suffixes, [&](StringRef End) { return Name.ends_with(End); });
}

bool holdsNoSources(StringRef Name) {
  return is_contained({"DerivedData", "CMakeFiles", "__MACOSX", "bazel-bin",
                       "bazel-out", "bazel-testlogs"},
                      Name) ||
         endsWithAny(Name, {".build", ".noindex", ".dSYM", ".xcarchive",
                            ".xcodeproj", ".xcworkspace", ".xcassets", ".lproj",
                            "Debug-iphoneos", "Debug-iphonesimulator",
                            "Release-iphoneos", "Release-iphonesimulator"});
}

class Walker {
public:
  explicit Walker(Disk &Files) : Files(Files) {}
  FolderContents walk(StringRef Folder, size_t MaxEntries);

private:
  void visit(FolderEntry Entry);
  void addFile(const std::string &Path);

  Disk &Files;
  std::string Root;
  std::deque<std::string> Pending;
  StringSet<> Entered;
  FolderContents Tree;
};

FolderContents Walker::walk(StringRef Folder, size_t MaxEntries) {
  Root = Files.realPath(Folder);
  Pending.push_back(Root);
  for (size_t Seen = 0; !Pending.empty() && Seen < MaxEntries;
       Pending.pop_front()) {
    if (!Entered.insert(Pending.front()).second)
      continue;
    auto Entries = Files.list(Pending.front());
    if (!Entries) {
      Tree.Problems.push_back(
          {Severity::Error, {Pending.front()}, Entries.getError().message()});
      continue;
    }
    Seen += Entries->size();
    for (FolderEntry &Entry : *Entries)
      visit(std::move(Entry));
  }
  FolderContents Sorted;
  Sorted.add(Tree);
  return Sorted;
}

void Walker::visit(FolderEntry Entry) {
  StringRef Name = sys::path::filename(Entry.Path);
  if (endsWithAny(Name, {".xcodeproj", ".podspec"}) || Name == "Package.swift")
    Tree.ProjectRoots.push_back(sys::path::parent_path(Entry.Path).str());
  if (Name.starts_with(".") || holdsNoSources(Name))
    return;
  if (Entry.Type == file_type::regular_file)
    return addFile(Entry.Path);
  if (Entry.Type == file_type::directory_file)
    return Pending.push_back(std::move(Entry.Path));

  // Bazel links "bazel-WORKSPACE" to a copy of the workspace and all it
  // fetched.
  if (Name.starts_with("bazel-"))
    return;
  std::string Real = Files.realPath(Entry.Path);
  if (Files.isFile(Real)) {
    Tree.Links.push_back({Real, Entry.Path});
    addFile(Real);
  } else if (Files.isFolder(Real) && !isWithin(Root, Real)) {
    Tree.Links.push_back({Real, Entry.Path});
    Pending.push_back(std::move(Real));
  } else if (isObjCSource(Name)) {
    Tree.Problems.push_back({Severity::Warning,
                             {Entry.Path},
                             "skipped: it does not lead to a file"});
  }
}

void Walker::addFile(const std::string &Path) {
  if (isPrefixHeader(Path))
    Tree.PrefixHeaders.push_back(Path);
  if (isObjCSource(Path))
    Tree.Sources.push_back(Path);
  else if (Path.ends_with(".json"))
    Tree.JsonFiles.push_back(Path);
  else if (isHeader(Path))
    Tree.Headers.push_back(Path);
}

} // namespace

void FolderContents::add(const FolderContents &Other) {
  for (auto List : {&FolderContents::Sources, &FolderContents::Headers,
                    &FolderContents::PrefixHeaders, &FolderContents::JsonFiles,
                    &FolderContents::ProjectRoots}) {
    append_range(this->*List, Other.*List);
    sortUnique(this->*List);
  }
  append_range(Links, Other.Links);
  append_range(Problems, Other.Problems);
}

FolderContents walkFolder(StringRef Folder, Disk &Files, size_t MaxEntries) {
  return Walker(Files).walk(Folder, MaxEntries);
}

std::optional<std::string> enclosingXcodeProject(StringRef Folder,
                                                 Disk &Files) {
  constexpr unsigned MaxLevels = 4;
  // A folder such as /tmp is no project, and its listing would spoil the cache.
  for (unsigned Level = 0; Level < MaxLevels && Folder.count('/') > 1;
       ++Level, Folder = sys::path::parent_path(Folder)) {
    bool IsRepository = false;
    for (const FolderEntry &Entry : Files.listIfPresent(Folder)) {
      if (StringRef(Entry.Path).ends_with(".xcodeproj"))
        return Folder.str();
      IsRepository |= StringRef(Entry.Path).ends_with("/.git");
    }
    if (IsRepository)
      break;
  }
  return std::nullopt;
}

} // namespace objclayout::project
