// The file system as a project sees it, with --path-map applied.

#ifndef OBJCLAYOUT_PROJECT_DISK_H
#define OBJCLAYOUT_PROJECT_DISK_H

#include "project/Project.h"
#include "support/Lists.h"
#include "support/Path.h"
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
  /// Empty if it cannot be read, which is for the parser to report.
  std::string textOf(llvm::StringRef Path) const;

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

/// "A", "A and B", or "A and 7 more", with at most \p MostParts parts.
std::string listInWords(llvm::ArrayRef<std::string> Names,
                        size_t MostParts = 2);

} // namespace objclayout::project

#endif
