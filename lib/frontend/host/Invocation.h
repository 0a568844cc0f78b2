// A setup's arguments as Clang's front end takes them.

#ifndef OBJCLAYOUT_FRONTEND_HOST_INVOCATION_H
#define OBJCLAYOUT_FRONTEND_HOST_INVOCATION_H

#include "project/Project.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace objclayout {

llvm::Expected<std::unique_ptr<clang::CompilerInvocation>>
buildInvocation(const CompileSetup &Setup, bool WithoutArc,
                llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace objclayout

#endif
