// The file patterns of a podspec: *, ?, [set], {a,b} and **, without regard to
// case (CocoaPods, sandbox/path_list.rb).

#ifndef OBJCLAYOUT_PROJECT_PODS_FILEPATTERNS_H
#define OBJCLAYOUT_PROJECT_PODS_FILEPATTERNS_H

#include "project/Disk.h"

namespace objclayout::project {

/// The files and folders that match \p Pattern in \p Folder, sorted.
std::vector<std::string> matchFilePattern(llvm::StringRef Pattern,
                                          llvm::StringRef Folder, Disk &Files);

} // namespace objclayout::project

#endif
