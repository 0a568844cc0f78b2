// The headers inside the program: a stand-in for Apple's SDKs that declares
// only what decides layout, libc++, and Clang's own headers.

#ifndef OBJCLAYOUT_SDK_BUILTINSDK_H
#define OBJCLAYOUT_SDK_BUILTINSDK_H

#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Triple.h"

namespace objclayout::sdk {

/// No real file lies under this folder.
inline constexpr llvm::StringLiteral Root = "/<built-in>";
/// For -resource-dir. Serves real SDKs too.
inline constexpr llvm::StringLiteral ResourceDir = "/<built-in>/clang";
/// For -isysroot: usr/include, usr/include/c++/v1, System/Library/Frameworks.
inline constexpr llvm::StringLiteral Sysroot = "/<built-in>/sdk";
inline constexpr llvm::StringLiteral LibcxxDir =
    "/<built-in>/sdk/usr/include/c++/v1";
/// For the end of the search path, under any SDK: __modules/NAME.h stands for
/// `@import NAME` where NAME is no framework.
inline constexpr llvm::StringLiteral ModulesDir = "/<built-in>/modules";

/// Define this as, say, 160500 to get the version macros of the target's 16.5
/// SDK and not the newest.
inline constexpr llvm::StringLiteral VersionMacro = "__OBJC_LAYOUT_SDK_VERSION";

/// The stand-in headers give this typedef to whatever has a size they do not
/// know on the target. A class that holds one by value is unknown.
inline constexpr llvm::StringLiteral UnsizedType = "__objc_layout_unsized";
/// The members of a struct that the stand-ins know only by size start so.
inline constexpr llvm::StringLiteral OpaqueMemberPrefix = "__opaque";

/// Answers absolute paths under Root, with the frameworks of \p Target.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createFileSystem(const llvm::Triple &Target);

} // namespace objclayout::sdk

#endif
