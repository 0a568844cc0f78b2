// Paths are absolute inside the program and relative only when shown.

#ifndef OBJCLAYOUT_SUPPORT_PATH_H
#define OBJCLAYOUT_SUPPORT_PATH_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace objclayout {

/// The directory the program was started in, with symbolic links resolved.
llvm::StringRef workingDirectory();

/// \p Path made absolute against \p Base, without "." and "..". Touches no
/// file.
std::string absolutePath(llvm::StringRef Path,
                         llvm::StringRef Base = workingDirectory());

/// \p Path relative to \p Base if it lies under it, else unchanged.
llvm::StringRef displayPath(llvm::StringRef Path,
                            llvm::StringRef Base = workingDirectory());

/// Whether \p Path is \p Folder or lies under it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

} // namespace objclayout

#endif
