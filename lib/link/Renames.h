// Tells a renamed class from one that was deleted while another was added.
//
// Two classes are one if what they share adds up to 3 points:
//
//   the names of the old class's ivars   up to 4, by the share that survives
//   their file                           2
//   the stem of their names              2 (VLCItem, Item and ItemModel)
//   a subclass that now has the new one  2
//   their superclass                     1
//
// So a class that keeps half of its ivars and its superclass is recognised
// under any name, and so is one that keeps no ivar but stays in its file.

#ifndef OBJCLAYOUT_LINK_RENAMES_H
#define OBJCLAYOUT_LINK_RENAMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace objclayout {

/// A class that only one of two versions has.
struct RenameCandidate {
  llvm::StringRef Name, Superclass, File;
  std::vector<llvm::StringRef> Ivars, Subclasses;
};

/// Indices into the two lists of pairRenamed().
struct Rename {
  size_t Old = 0, New = 0;
};

/// Each class is in one pair at most; the better match wins.
std::vector<Rename> pairRenamed(llvm::ArrayRef<RenameCandidate> Removed,
                                llvm::ArrayRef<RenameCandidate> Added);

} // namespace objclayout

#endif
