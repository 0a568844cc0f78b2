// Builds Mach-O files with clang and ld64.lld. A failure fails the test.

#ifndef OBJCLAYOUT_TEST_SUPPORT_APPLEBINARIES_H
#define OBJCLAYOUT_TEST_SUPPORT_APPLEBINARIES_H

#include "test/support/Workspace.h"

namespace objclayout::test {

using Words = std::vector<std::string>;

inline Words operator+(Words Left, const Words &Right) {
  llvm::append_range(Left, Right);
  return Left;
}

struct AppleTarget {
  std::string Arch, Platform, Version, Triple;
};

inline const AppleTarget Ios{"arm64", "ios", "15.0", "arm64-apple-ios15.0"};
inline const AppleTarget Mac{"x86_64", "macos", "12.0",
                             "x86_64-apple-macos12.0"};
inline const AppleTarget Watch{"arm64_32", "watchos", "8.0",
                               "arm64_32-apple-watchos8.0"};

/// Declares NSObject, for sources that have no SDK.
inline const std::string RootClass =
    "__attribute__((objc_root_class)) @interface NSObject { Class isa; } "
    "@end\n";

void runTool(const Workspace &Space, llvm::StringRef Tool, Words Arguments);

/// Compiles with ARC, and returns the objects' names.
Words compile(const Workspace &Space, const AppleTarget &Target,
              const Words &Sources, const Words &Flags = {});

/// Links a dylib that may leave symbols undefined.
void linkDylib(const Workspace &Space, const AppleTarget &Target,
               const Words &Objects, const std::string &Output,
               const Words &Flags = {});

} // namespace objclayout::test

#endif
