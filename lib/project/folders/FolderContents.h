// Finds the sources and headers under a folder.

#ifndef OBJCLAYOUT_PROJECT_FOLDERS_FOLDERCONTENTS_H
#define OBJCLAYOUT_PROJECT_FOLDERS_FOLDERCONTENTS_H

#include "project/Disk.h"
#include "support/FileKinds.h"

namespace objclayout::project {

/// Real paths, sorted and without repeats.
struct FolderContents {
  std::vector<std::string> Sources, Headers, PrefixHeaders, JsonFiles;
  /// Folders that hold an Xcode project, a podspec or a package manifest.
  std::vector<std::string> ProjectRoots;
  std::vector<PathMapping> Links; ///< See Project::Links.
  std::vector<Problem> Problems;

  void add(const FolderContents &Other);
};

/// For a walk that the user did not ask for, which may start in a home folder.
inline constexpr size_t NearbyEntries = 5'000;
inline constexpr size_t ProjectEntries = 200'000;

/// Leaves out hidden folders and build products. Goes breadth first, and opens
/// no more folders after \p MaxEntries entries.
FolderContents walkFolder(llvm::StringRef Folder, Disk &Files,
                          size_t MaxEntries = SIZE_MAX);

/// \p Folder or one a little above it, if that holds an Xcode project.
std::optional<std::string> enclosingXcodeProject(llvm::StringRef Folder,
                                                 Disk &Files);

bool isPrefixHeader(llvm::StringRef Path);

template <typename T> void sortUnique(std::vector<T> &Values) {
  llvm::sort(Values);
  Values.erase(llvm::unique(Values), Values.end());
}

} // namespace objclayout::project

#endif
