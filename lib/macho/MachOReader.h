// Class facts from what a compiler and linker really built.

#ifndef OBJCLAYOUT_MACHO_MACHOREADER_H
#define OBJCLAYOUT_MACHO_MACHOREADER_H

#include "facts/Facts.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace objclayout {

/// Whether \p Path is a Mach-O file, an archive, or a bundle that holds one.
/// A framework with headers only is not.
bool isBinaryInput(llvm::StringRef Path);

/// One unit per image and architecture. A part that cannot be read becomes a
/// Problem of its unit; an error means that nothing could. If a universal file
/// has some of \p Archs, its other slices are passed over.
llvm::Expected<std::vector<UnitFacts>>
readBinary(llvm::StringRef Path, const llvm::StringSet<> &Archs = {});

/// The same for one file's contents. The buffer's identifier is its path.
llvm::Expected<std::vector<UnitFacts>>
readBinaryContents(llvm::MemoryBufferRef Contents,
                   const llvm::StringSet<> &Archs = {});

} // namespace objclayout

#endif
