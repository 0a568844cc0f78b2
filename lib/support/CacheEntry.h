// A value kept in the cache folder. One that is absent or damaged, or
// that cannot be written, only costs time.

#ifndef OBJCLAYOUT_SUPPORT_CACHEENTRY_H
#define OBJCLAYOUT_SUPPORT_CACHEENTRY_H

#include "support/Archive.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace objclayout {

template <class Value> class CacheEntry {
public:
  /// With no \p Folder nothing is kept. \p Key must change with the format of
  /// the value.
  CacheEntry(llvm::StringRef Folder, llvm::StringRef Key)
      : Folder(Folder),
        // With this prefix it is pruned with the rest of the cache.
        Path(Folder.str() + "/llvmcache-entry-" +
             llvm::utohexstr(llvm::xxh3_64bits(Key))) {}

  std::optional<Value> read() const {
    if (Folder.empty())
      return std::nullopt;
    const auto File = llvm::MemoryBuffer::getFile(Path);
    const auto Bytes = File ? unseal((*File)->getBuffer()) : std::nullopt;
    Value Kept;
    return Bytes && decode(*Bytes, Kept) ? std::optional(std::move(Kept))
                                         : std::nullopt;
  }

  void write(const Value &Kept) const {
    if (Folder.empty() || llvm::sys::fs::create_directories(Folder))
      return;
    llvm::consumeError(writeFile(
        Path, [&](llvm::raw_ostream &Out) { Out << seal(encode(Kept)); }));
  }

private:
  std::string Folder, Path;
};

} // namespace objclayout

#endif
