// A setup's arguments as Clang's front end takes them.

#ifndef OBJCLAYOUT_PARSE_INVOCATION_H
#define OBJCLAYOUT_PARSE_INVOCATION_H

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
