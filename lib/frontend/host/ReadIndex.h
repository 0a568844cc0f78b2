// Says which entries in a TrackedFileSystem's log a unit rests on, when one
// process has read the files of many units.

#ifndef OBJCLAYOUT_FRONTEND_HOST_READINDEX_H
#define OBJCLAYOUT_FRONTEND_HOST_READINDEX_H

#include "files/TrackedFileSystem.h"
#include "clang/Basic/FileManager.h"

namespace objclayout {

class ReadIndex {
public:
  explicit ReadIndex(const TrackedFileSystem &Disk) : Disk(Disk) {}

  /// The entries with the contents of these sources and headers.
  std::vector<unsigned> entriesOf(llvm::ArrayRef<clang::FileEntryRef> Sources,
                                  clang::FileManager &Files);
  /// Adds those of the files that were read in some other way, and may matter
  /// to a unit that looked for these names: header maps, module maps, and
  /// namesakes that were compared.
  void addOtherEntries(llvm::ArrayRef<uint32_t> HeaderNames,
                       std::vector<unsigned> &Entries) const;

private:
  const TrackedFileSystem &Disk;
  size_t Scanned = 0;
  /// Empty for a file that is not on the disk.
  llvm::DenseMap<const clang::FileEntry *, std::optional<unsigned>> BySource;
  /// The entries that are no source's, by real path.
  llvm::StringMap<llvm::SmallVector<unsigned, 2>> Others;
};

} // namespace objclayout

#endif
