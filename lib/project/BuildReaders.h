// The kinds of file that describe a build, and where to look for them.

#ifndef OBJCLAYOUT_PROJECT_BUILDREADERS_H
#define OBJCLAYOUT_PROJECT_BUILDREADERS_H

#include "project/targets/BuildDescription.h"

namespace objclayout::project {

struct BuildReader {
  /// How the names of its files end.
  llvm::StringRef Ending, OtherEnding;
  llvm::Expected<std::unique_ptr<BuildDescription>> (*Read)(
      llvm::ArrayRef<std::string> Paths, ReaderContext &Context);
};

/// Files of one kind that are read together.
struct BuildFileGroup {
  const BuildReader *Reader = nullptr;
  std::vector<std::string> Paths;
};

/// Null if \p Path is not named like a build file.
const BuildReader *readerFor(llvm::StringRef Path);

/// The build files among \p Paths by kind, in the order of preference:
/// workspaces, projects, packages, podspecs.
std::vector<BuildFileGroup> groupBuildFiles(llvm::ArrayRef<std::string> Paths);

/// The same for those that lie directly in \p Folder.
std::vector<BuildFileGroup> buildFilesIn(llvm::StringRef Folder, Disk &Files);

} // namespace objclayout::project

#endif
