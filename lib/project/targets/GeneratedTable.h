// Collects the GeneratedFiles of a project.

#ifndef OBJCLAYOUT_PROJECT_TARGETS_GENERATEDTABLE_H
#define OBJCLAYOUT_PROJECT_TARGETS_GENERATEDTABLE_H

#include "project/GeneratedFiles.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace objclayout::project {

/// Entries whose names differ only in case are the same, and the first wins.
class HeaderMapBuilder {
public:
  void add(const llvm::Twine &Name, const llvm::Twine &Path);
  /// Empty if there is no such entry.
  llvm::StringRef lookup(llvm::StringRef Name) const;
  const HeaderMapEntries &entries() const { return Entries; }

private:
  HeaderMapEntries Entries;
  llvm::StringMap<size_t> Positions;
};

/// Of two files at one path, the first stays.
class GeneratedTable {
public:
  /// A path under GeneratedRoot that nothing else has, named after \p Name.
  std::string newPath(llvm::StringRef Name);

  void add(GeneratedFile File);
  void addLink(const llvm::Twine &Path, llvm::StringRef RealFile);
  void addText(const llvm::Twine &Path, const llvm::Twine &Text);
  /// Stands in for the header that Swift's compiler writes, so that
  /// __has_include finds it. What it would declare is still missing.
  void addSwiftHeader(const llvm::Twine &Folder, llvm::StringRef Name);
  /// Appends \p Option and the map's path to \p Flags, unless it is empty.
  /// Equal maps have one path, so that their targets can share a setup.
  void addHeaderMap(const HeaderMapBuilder &Map, llvm::StringRef Name,
                    llvm::StringRef Option, std::vector<std::string> &Flags);

  /// Whether it is one of the files, or a folder above one.
  bool has(llvm::StringRef Path) const;
  /// \p Root and the folders below it that are no part of a framework.
  std::vector<std::string> foldersBelow(llvm::StringRef Root) const;
  /// The same for two paths that differ only in the names that were made up for
  /// them: the same is in them, and in each folder above them. No file may be
  /// added afterwards.
  const std::string &fingerprintOf(llvm::StringRef Path);

  /// In the order that withGeneratedFiles() needs.
  std::vector<GeneratedFile> take();

private:
  std::map<std::string, GeneratedFile> ByLowerCasePath;
  std::map<HeaderMapEntries, std::string> MapPaths;
  llvm::StringSet<> Names;
  llvm::StringMap<std::string> Fingerprints;
};

inline bool isGenerated(llvm::StringRef Path) {
  return Path.starts_with(GeneratedRoot);
}

} // namespace objclayout::project

#endif
