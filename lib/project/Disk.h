// The file system as a project sees it, with --path-map applied.

#ifndef OBJCLAYOUT_PROJECT_DISK_H
#define OBJCLAYOUT_PROJECT_DISK_H

#include "project/Lists.h"
#include "project/Project.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace objclayout::project {

struct FolderEntry {
  std::string Path;
  llvm::sys::fs::file_type Type; ///< Of the entry itself, so maybe a link.
};

class Disk {
public:
  Disk(llvm::vfs::FileSystem &Files, llvm::ArrayRef<PathMapping> PathMap)
      : Files(Files), PathMap(PathMap) {}

  llvm::vfs::FileSystem &files() const { return Files; }
  bool hasPathMap() const { return !PathMap.empty(); }

  bool isFile(llvm::StringRef Path);
  bool isFolder(llvm::StringRef Path);
  /// The same, with no look-up unless it is a link.
  bool isFolder(const FolderEntry &Entry);
  /// \p Path with symbolic links resolved, or unchanged if it leads nowhere.
  std::string realPath(llvm::StringRef Path) const;
  /// Sorted by name.
  llvm::ErrorOr<llvm::ArrayRef<FolderEntry>> list(llvm::StringRef Folder);
  /// The same, taking a folder that cannot be read for an empty one.
  llvm::ArrayRef<FolderEntry> listIfPresent(llvm::StringRef Folder);

  std::optional<std::string> mapped(llvm::StringRef Path) const {
    return mapPath(Path, PathMap);
  }
  /// Where a path that a command run in \p Directory names lies here.
  std::string locate(llvm::StringRef Path, llvm::StringRef Directory) const;

private:
  llvm::sys::fs::file_type typeOf(llvm::StringRef Path);

  llvm::vfs::FileSystem &Files;
  llvm::ArrayRef<PathMapping> PathMap;
  llvm::StringMap<llvm::sys::fs::file_type> Types;
  llvm::StringMap<std::pair<std::error_code, std::vector<FolderEntry>>>
      Listings;
};

/// The deepest folder that holds both absolute paths, or is one of them.
llvm::StringRef commonFolder(llvm::StringRef A, llvm::StringRef B);

/// "A", "A and B", or "A and 7 more".
std::string describePaths(llvm::ArrayRef<std::string> Paths);

} // namespace objclayout::project

#endif
