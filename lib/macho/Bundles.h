// Finds the binaries in .framework, .xcframework and .app folders.

#ifndef OBJCLAYOUT_MACHO_BUNDLES_H
#define OBJCLAYOUT_MACHO_BUNDLES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace objclayout::macho {

/// Whether the file begins like compiled code for Apple's platforms.
bool hasBinaryMagic(llvm::StringRef Path);

/// Sorted, with those of nested bundles. Empty if \p Folder is not a bundle.
std::vector<std::string> binariesInBundle(llvm::StringRef Folder);

} // namespace objclayout::macho

#endif
