#include "project/targets/GeneratedTable.h"
#include "support/Archive.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;

namespace objclayout::project {

void HeaderMapBuilder::add(const Twine &Name, const Twine &Path) {
  std::string Key = Name.str();
  if (Positions.try_emplace(StringRef(Key).lower(), Entries.size()).second)
    Entries.emplace_back(std::move(Key), Path.str());
}

StringRef HeaderMapBuilder::lookup(StringRef Name) const {
  auto Position = Positions.find(Name.lower());
  return Position == Positions.end() ? StringRef()
                                     : Entries[Position->second].second;
}

std::string GeneratedTable::newPath(StringRef Name) {
  std::string Plain = Name.str();
  std::ranges::replace(Plain, '/', '-');
  std::string Unique = Plain;
  for (unsigned Count = 2; !Names.insert(StringRef(Unique).lower()).second;
       ++Count)
    Unique = utostr(Count) + "-" + Plain;
  return (GeneratedRoot + "/" + Unique).str();
}

void GeneratedTable::add(GeneratedFile File) {
  File.Path = absolutePath(File.Path, "/");
  // A project may copy its headers anywhere, but the disk cannot be added to.
  if (std::string Key = StringRef(File.Path).lower();
      StringRef(Key).starts_with((GeneratedRoot + "/").str()))
    ByLowerCasePath.try_emplace(std::move(Key), std::move(File));
}

void GeneratedTable::addLink(const Twine &Path, StringRef RealFile) {
  add({.Path = Path.str(), .LinkTo = RealFile.str()});
}

void GeneratedTable::addText(const Twine &Path, const Twine &Text) {
  add({.Path = Path.str(), .Text = Text.str()});
}

void GeneratedTable::addSwiftHeader(const Twine &Folder, StringRef Name) {
  addText(Folder + "/" + Name, "#include_next <" + Name + ">\n");
}

void GeneratedTable::addHeaderMap(const HeaderMapBuilder &Map, StringRef Name,
                                  StringRef Option,
                                  std::vector<std::string> &Flags) {
  if (Map.entries().empty())
    return;
  std::string &Path = MapPaths[Map.entries()];
  if (Path.empty()) {
    Path = newPath((Name + ".hmap").str());
    add({.Path = Path, .MapEntries = Map.entries()});
  }
  append_values(Flags, Option.str(), Path);
}

bool GeneratedTable::has(StringRef Path) const {
  const std::string Key = Path.lower();
  auto Below = ByLowerCasePath.lower_bound(Key + "/");
  return ByLowerCasePath.contains(Key) || (Below != ByLowerCasePath.end() &&
                                           Below->first.starts_with(Key + "/"));
}

std::vector<std::string> GeneratedTable::foldersBelow(StringRef Root) const {
  std::set<std::string> Folders;
  const std::string Prefix = Root.lower() + "/";
  for (auto It = ByLowerCasePath.lower_bound(Prefix);
       It != ByLowerCasePath.end() && It->first.starts_with(Prefix); ++It)
    for (StringRef Folder = sys::path::parent_path(It->second.Path);
         Folder.size() >= Root.size(); Folder = sys::path::parent_path(Folder))
      if (!Folder.drop_front(Root.size()).contains(".framework"))
        Folders.emplace(Folder);
  return {Folders.begin(), Folders.end()};
}

const std::string &GeneratedTable::fingerprintOf(StringRef Path) {
  std::string &Fingerprint = Fingerprints[Path];
  if (!Fingerprint.empty() || Path.size() <= GeneratedRoot.size())
    return Fingerprint;
  ArchiveWriter Contents;
  auto Add = [&](GeneratedFile &File) {
    std::string Name = File.Path.substr(Path.size());
    Contents(Name, File.LinkTo, File.MapEntries, File.Text, File.Module,
             File.Headers);
  };
  const std::string Key = Path.lower(), Prefix = Key + "/";
  if (const auto File = ByLowerCasePath.find(Key);
      File != ByLowerCasePath.end())
    Add(File->second);
  for (auto It = ByLowerCasePath.lower_bound(Prefix);
       It != ByLowerCasePath.end() && It->first.starts_with(Prefix); ++It)
    Add(It->second);
  // The name of a framework or of a module map means something to Clang.
  const StringRef Parent = sys::path::parent_path(Path);
  const StringRef Name =
      Parent == GeneratedRoot || !sys::path::has_extension(Path)
          ? sys::path::extension(Path)
          : sys::path::filename(Path);
  return Fingerprint = fingerprintOf(Parent) + "/" +
                       utohexstr(xxh3_64bits(Contents.take())) + Name.str();
}

std::vector<GeneratedFile> GeneratedTable::take() {
  std::vector<GeneratedFile> Files;
  for (GeneratedFile &File : make_second_range(ByLowerCasePath))
    Files.push_back(std::move(File));
  return Files;
}

} // namespace objclayout::project
