// Turns the entries of a setting such as HEADER_SEARCH_PATHS into folders.

#ifndef OBJCLAYOUT_PROJECT_XCODE_SEARCHPATHS_H
#define OBJCLAYOUT_PROJECT_XCODE_SEARCHPATHS_H

#include "project/Disk.h"
#include "llvm/TargetParser/Triple.h"

namespace objclayout::project {

/// \p Root and the folders below it, as a path that ends in "/**" means them:
/// breadth first, at most 1,024, and none whose name matches \p Excluded. Those
/// in which nothing could be found are left out, since each costs every import
/// a look-up.
std::vector<std::string> foldersBelow(llvm::StringRef Root,
                                      llvm::ArrayRef<std::string> Excluded,
                                      Disk &Files);

/// The flags that make the part of a .xcframework for \p Target visible, as if
/// Xcode had unpacked it among the build products.
std::vector<std::string>
xcframeworkFlags(llvm::StringRef Path, const llvm::Triple &Target, Disk &Files);

} // namespace objclayout::project

#endif
