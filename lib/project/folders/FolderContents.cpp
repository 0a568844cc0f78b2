#include "project/folders/FolderContents.h"
#include "project/BuildReaders.h"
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

bool holdsNoSources(StringRef Name) {
  return holdsBuildProducts(Name) || Name == "__MACOSX" ||
         is_contained({".xcodeproj", ".xcworkspace", ".xcassets", ".lproj"},
                      sys::path::extension(Name));
}

class Walker {
public:
  explicit Walker(Disk &Files) : Files(Files) {}
  FolderContents walk(StringRef Folder, size_t MaxEntries);

private:
  void visit(const FolderEntry &Entry);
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
    for (const FolderEntry &Entry : *Entries)
      visit(Entry);
  }
  FolderContents Sorted;
  Sorted.add(Tree);
  return Sorted;
}

void Walker::visit(const FolderEntry &Entry) {
  StringRef Name = sys::path::filename(Entry.Path);
  if (readerFor(Entry.Path))
    Tree.BuildFiles.push_back(Entry.Path);
  if (Name.starts_with(".") || holdsNoSources(Name))
    return;
  if (Entry.Type == file_type::regular_file)
    return addFile(Entry.Path);
  if (Entry.Type == file_type::directory_file)
    return Pending.push_back(Entry.Path);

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
  else if (isCode(Path))
    Tree.OtherSources.push_back(Path);
}

} // namespace

void FolderContents::add(const FolderContents &Other) {
  for (auto List :
       {&FolderContents::Sources, &FolderContents::Headers,
        &FolderContents::PrefixHeaders, &FolderContents::JsonFiles,
        &FolderContents::OtherSources, &FolderContents::BuildFiles}) {
    append_range(this->*List, Other.*List);
    sortUnique(this->*List);
  }
  append_range(Links, Other.Links);
  append_range(Problems, Other.Problems);
}

FolderContents walkFolder(StringRef Folder, Disk &Files, size_t MaxEntries) {
  return Walker(Files).walk(Folder, MaxEntries);
}

FolderContents walkInputs(ArrayRef<std::string> Inputs, Disk &Files) {
  FolderContents Tree, Named;
  for (const std::string &Input : Inputs) {
    if (Files.isFolder(Input))
      Tree.add(walkFolder(Input, Files));
    else
      Named.Sources.push_back(Input);
  }
  Tree.add(Named);
  return Tree;
}

std::vector<std::string> filesBelow(StringRef Path, Disk &Files,
                                    function_ref<bool(StringRef)> IsExcluded) {
  std::vector<std::string> Below;
  std::vector<FolderEntry> Pending = {{Path.str(), file_type::type_unknown}};
  StringSet<> Entered;
  while (!Pending.empty()) {
    FolderEntry Next = std::move(Pending.back());
    Pending.pop_back();
    if (IsExcluded && IsExcluded(Next.Path))
      continue;
    if (!Files.isFolder(Next)) {
      if (Next.Type != file_type::type_unknown || Files.isFile(Next.Path))
        Below.push_back(std::move(Next.Path));
    } else if (Entered.insert(Files.realPath(Next.Path)).second) {
      for (const FolderEntry &Entry : reverse(Files.listIfPresent(Next.Path)))
        if (StringRef Name = sys::path::filename(Entry.Path);
            !Name.starts_with(".") && !holdsNoSources(Name))
          Pending.push_back(Entry);
    }
  }
  return Below;
}

std::vector<StringRef> enclosingFolders(StringRef Folder, StringRef Reach,
                                        Disk &Files) {
  constexpr size_t MaxLevels = 4;
  std::vector<StringRef> Folders;
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    Folders.push_back(Folder);
    if (Files.files().exists(Folder + "/.git"))
      return Folders;
  }
  // A folder such as /tmp is no project, and its listing would spoil the cache.
  while (Folders.size() > 1 && (Reach == "/" || Folders.back() != Reach) &&
         (Folders.size() > MaxLevels || Folders.back().count('/') < 2))
    Folders.pop_back();
  return Folders;
}

std::optional<std::string> enclosingXcodeProject(StringRef Folder,
                                                 Disk &Files) {
  for (StringRef Above : enclosingFolders(Folder, "/", Files))
    if (Above.count('/') > 1)
      for (const FolderEntry &Entry : Files.listIfPresent(Above))
        if (Entry.Path.ends_with(".xcodeproj"))
          return Above.str();
  return std::nullopt;
}

} // namespace objclayout::project
