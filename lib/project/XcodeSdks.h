// Chooses the SDK for a command, finding Xcode without running anything.

#ifndef OBJCLAYOUT_PROJECT_XCODESDKS_H
#define OBJCLAYOUT_PROJECT_XCODESDKS_H

#include "project/Disk.h"
#include "llvm/TargetParser/Triple.h"

namespace objclayout::project {

/// These stand for whichever SDK and Xcode are chosen, as they do for Bazel.
/// They are taken as folders that do not exist.
inline constexpr llvm::StringLiteral SdkPlaceholder =
    "/__BAZEL_XCODE_SDKROOT__";
inline constexpr llvm::StringLiteral DeveloperDirPlaceholder =
    "/__BAZEL_XCODE_DEVELOPER_DIR__";

class XcodeSdks {
public:
  XcodeSdks(const ProjectRequest &Request, Disk &Files)
      : Request(Request), Files(Files) {}

  /// The SDK for building \p Target with a command that was written for \p Own
  /// and names the SDK \p Named.
  std::string choose(llvm::StringRef Named, const llvm::Triple &Own,
                     const llvm::Triple &Target);

  /// Where a search path of that command leads with the SDK \p Chosen. None if
  /// it leads into an SDK or an Xcode that is not there.
  std::optional<std::string>
  relocate(llvm::StringRef Path, llvm::StringRef Named, llvm::StringRef Chosen);

private:
  /// Empty if there is no Xcode.
  const std::string &developerDir();
  std::optional<std::string> installedSdk(const llvm::Triple &Target);

  const ProjectRequest &Request;
  Disk &Files;
  std::optional<std::string> DeveloperDir;
};

/// Whether \p Path lies in one of Apple's SDKs, platforms or toolchains.
bool belongsToXcode(llvm::StringRef Path);

} // namespace objclayout::project

#endif
