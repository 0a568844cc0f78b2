// A setup's arguments as Clang's front end takes them.

#ifndef OBJCLAYOUT_FRONTEND_HOST_INVOCATION_H
#define OBJCLAYOUT_FRONTEND_HOST_INVOCATION_H

#include "project/Project.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace objclayout {

std::vector<std::string> driverArguments(const CompileSetup &Setup,
                                         bool WithoutArc, llvm::StringRef File);

/// Equal for the setups that one Clang can switch between: those that differ
/// only in macros, search paths and prefix headers.
std::string sharingKey(const CompileSetup &Setup);

llvm::Expected<std::unique_ptr<clang::CompilerInvocation>>
buildInvocation(const CompileSetup &Setup, bool WithoutArc,
                llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace objclayout

#endif
