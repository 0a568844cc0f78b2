// Reads the text of a file that describes a build, within fixed limits.

#ifndef OBJCLAYOUT_PROJECT_TARGETS_BUILDFILE_H
#define OBJCLAYOUT_PROJECT_TARGETS_BUILDFILE_H

#include "project/Disk.h"

namespace objclayout::project {

/// How deep lists, groups, includes and references may nest. The readers
/// recurse, and no real file comes near it.
inline constexpr unsigned MaxBuildFileNesting = 100;

/// "is nested more than 100 levels deep, the most that is read".
std::string nestedTooDeeply();

/// The text with LF line ends. Fails if the file is too large, or holds an
/// unresolved merge conflict.
llvm::Expected<std::string> readBuildFile(llvm::StringRef Path, Disk &Files);

} // namespace objclayout::project

#endif
