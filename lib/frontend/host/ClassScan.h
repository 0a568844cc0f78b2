// Spares Clang the Objective-C++ files that have no class. Many are plain C++
// with a few calls to Cocoa, and their headers are the slowest to parse.
//
// A class takes the word "implementation", or "interface" in the file itself.
// So the scan reads the raw text of the file and of all that it could import
// from outside the SDK, whatever #if the import is under. It leaves the file to
// Clang if either word could come from there, or if an import is not plain.

#ifndef OBJCLAYOUT_FRONTEND_HOST_CLASSSCAN_H
#define OBJCLAYOUT_FRONTEND_HOST_CLASSSCAN_H

#include "files/TrackedFileSystem.h"
#include "frontend/host/FileResult.h"

namespace objclayout {

bool isWorthScanning(const CompileSetup &Setup, CompilerMode Mode,
                     const ParseOptions &Options);

/// Calls \p OnClassless with the index and the result of each of \p Jobs that
/// has no class. Their setups must have one sharingKey.
void scanForClasses(const Project &Sources,
                    llvm::ArrayRef<const CompileJob *> Jobs,
                    TrackedFileSystem &Disk,
                    llvm::function_ref<void(size_t, FileResult)> OnClassless);

} // namespace objclayout

#endif
