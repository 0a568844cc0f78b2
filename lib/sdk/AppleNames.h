// Which macros and headers Apple's SDKs have. The built-in SDK declares only
// what decides a layout, so these say where an #if may go another way with it.

#ifndef OBJCLAYOUT_SDK_APPLENAMES_H
#define OBJCLAYOUT_SDK_APPLENAMES_H

#include "llvm/TargetParser/Triple.h"
#include <optional>

namespace objclayout::sdk {

/// Who, besides the project's own files, may define a macro.
enum class MacroOwner {
  Target, ///< The compiler or the SDK, and we define it where they would.
  Sdk,
  Build, ///< Only a -D.
};

MacroOwner ownerOfMacro(llvm::StringRef Name);

/// Whether the macro tells one of Apple's platforms from another.
bool namesPlatform(llvm::StringRef Macro);

/// A version is written as 160500. Where it is none, the SDK may be any from
/// oldestVersion() on.
using Version = std::optional<unsigned>;

/// That of the target's SDK in Xcode 14.3.
unsigned oldestVersion(const llvm::Triple &Target);

/// For a macro of the SDK's: whether it is sure to be defined with Apple's SDK
/// exactly if it is with the built-in one.
bool agreesWithApple(llvm::StringRef Macro, bool IsDefined, Version Sdk);

// Headers are named as they are imported: "ARKit/ARKit.h".

/// Whether Apple's SDK for \p Target is known to have the header.
bool hasHeader(const llvm::Triple &Target, llvm::StringRef Name);
/// The same, or whether a newer SDK could have added it.
bool mayHaveHeader(const llvm::Triple &Target, llvm::StringRef Name);
/// Whether Apple's SDK may lack a header that the built-in one answers to.
bool mayLackHeader(llvm::StringRef Name, Version Sdk);
/// Whether some SDK has it under usr/include, in this letter case.
bool isLibraryHeader(llvm::StringRef Name);
/// Whether it belongs to another system, as sys/epoll.h does.
bool isForeignHeader(llvm::StringRef Name);

/// Whether Apple has a framework of this name on some platform, even a private
/// one that its public headers look for.
bool isAppleFramework(llvm::StringRef Name);
bool isOnSomePlatformsOnly(llvm::StringRef Framework);

/// Whether one of the lists in contents/names has \p Name.
bool isListed(llvm::StringRef List, llvm::StringRef Name);

} // namespace objclayout::sdk

#endif
