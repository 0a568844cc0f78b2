// Finds the sources and headers under a folder.

#ifndef OBJCLAYOUT_PROJECT_FOLDERS_FOLDERCONTENTS_H
#define OBJCLAYOUT_PROJECT_FOLDERS_FOLDERCONTENTS_H

#include "project/Disk.h"
#include "support/FileKinds.h"

namespace objclayout::project {

/// Real paths, sorted and without repeats.
struct FolderContents {
  std::vector<std::string> Sources, Headers, PrefixHeaders, JsonFiles;
  std::vector<std::string> OtherSources; ///< C, Swift and the like.
  /// Xcode projects and workspaces, podspecs and package manifests.
  std::vector<std::string> BuildFiles;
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

/// All that is under the folders among \p Inputs. The files among them count as
/// sources, whatever their names.
FolderContents walkInputs(llvm::ArrayRef<std::string> Inputs, Disk &Files);

/// Every file under \p Path, or \p Path itself, as a build system lists them:
/// by the names of their links, and without hidden ones.
std::vector<std::string>
filesBelow(llvm::StringRef Path, Disk &Files,
           llvm::function_ref<bool(llvm::StringRef)> IsExcluded = nullptr);

/// \p Folder and those above it that may hold its project, nearest first: up to
/// the top of its repository, or else a few, and at least up to \p Reach.
std::vector<llvm::StringRef>
enclosingFolders(llvm::StringRef Folder, llvm::StringRef Reach, Disk &Files);

/// \p Folder or one above it, if that holds an Xcode project.
std::optional<std::string> enclosingXcodeProject(llvm::StringRef Folder,
                                                 Disk &Files);

bool isPrefixHeader(llvm::StringRef Path);

} // namespace objclayout::project

#endif
