// Paths are absolute inside the program, in messages too, so that no result
// depends on where it was started. PathShortener makes them relative for show.

#ifndef OBJCLAYOUT_SUPPORT_PATH_H
#define OBJCLAYOUT_SUPPORT_PATH_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace objclayout {

/// \p Path made absolute against \p Base, without "." and "..". Touches no
/// file.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base);

/// \p Path relative to \p Base if it lies under it, else unchanged.
llvm::StringRef relativePath(llvm::StringRef Path, llvm::StringRef Base);

/// Whether \p Path is \p Folder or lies under it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder that holds both absolute paths, or is one of them.
llvm::StringRef commonFolder(llvm::StringRef A, llvm::StringRef B);

/// \p Text with \p New in place of \p Old wherever a path begins with it. Both
/// end in a slash, or \p New is empty.
std::string replacePathPrefix(llvm::StringRef Text, llvm::StringRef Old,
                              llvm::StringRef New);

} // namespace objclayout

#endif
