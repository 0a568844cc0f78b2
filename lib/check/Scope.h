// What a run of `check` was asked to look at. A class that is in scope and yet
// not in the program has gone missing; one outside it was merely not asked for.

#ifndef OBJCLAYOUT_CHECK_SCOPE_H
#define OBJCLAYOUT_CHECK_SCOPE_H

#include "support/Path.h"
#include "support/PathGlobs.h"
#include "support/Vendored.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include <functional>

namespace objclayout {

/// Paths are real.
struct CheckScope {
  /// The run stands for all the sources in these folders, and for these files.
  std::vector<std::string> Folders;
  llvm::StringSet<> Files;
  /// Whether that is the whole of a compile database, with no filter given.
  bool IsWholeDatabase = false;

  std::function<bool(llvm::StringRef)> IncludesName = [](llvm::StringRef) {
    return true;
  };
  /// By the config or by an option, and by the config alone.
  PathGlobs Excluded, AlwaysExcluded;
  /// As isVendored() wants them.
  std::vector<std::string> OwnPaths;
  bool IncludesVendored = false, IncludesTests = false;

  bool covers(llvm::StringRef Path) const {
    return Files.contains(Path) ||
           llvm::any_of(Folders, [&](llvm::StringRef Folder) {
             return isWithin(Path, Folder);
           });
  }
  /// The folder that makes \p Path somebody else's, or an empty string.
  llvm::StringRef skippedVendor(llvm::StringRef Path) const {
    return IncludesVendored ? "" : vendorFolder(Path, OwnPaths);
  }
  /// Whether it is on purpose that the classes in \p Path are not checked.
  bool leavesOut(llvm::StringRef Path) const;
};

} // namespace objclayout

#endif
