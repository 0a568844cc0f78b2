// The file system that Clang sees for one setup.

#ifndef OBJCLAYOUT_FRONTEND_HOST_COMPILERFILES_H
#define OBJCLAYOUT_FRONTEND_HOST_COMPILERFILES_H

#include "frontend/recover/HeaderIndex.h"
#include "project/Project.h"

namespace objclayout {

/// Empty unless the setup's search paths are guessed.
HeaderIndex indexFor(const Project &Sources, const CompileSetup &Setup);

/// Puts the project's generated files, the built-in headers, \p Index's folder,
/// the path map and the setup's overlays over \p Disk. The arguments must
/// outlive the result.
llvm::Expected<llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>>
createCompilerFiles(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                    const Project &Sources, const CompileSetup &Setup,
                    const HeaderIndex &Index);

} // namespace objclayout

#endif
