// Apple's platforms, and what reports, triples, Xcode and Mach-O files call
// each of them.

#ifndef OBJCLAYOUT_SUPPORT_APPLEPLATFORM_H
#define OBJCLAYOUT_SUPPORT_APPLEPLATFORM_H

#include "llvm/BinaryFormat/MachO.h"
#include "llvm/TargetParser/Triple.h"

namespace objclayout {

struct ApplePlatform {
  llvm::StringRef Name;  ///< In reports and stored files.
  llvm::StringRef Title; ///< The system that runs it, as Apple spells it.
  llvm::Triple::OSType OS;
  llvm::StringRef NameInTriple;
  llvm::StringRef DeviceSdk, SimulatorSdk;
  /// As LC_BUILD_VERSION has them.
  uint32_t Device, Simulator;
  /// The load command that came before LC_BUILD_VERSION; 0 if it never had one.
  uint32_t VersionMinCommand;
  /// The deployment target to take when nothing names one.
  unsigned RecentVersion;
};

// clang-format off
inline constexpr ApplePlatform ApplePlatforms[] = {
    {"macos", "macOS", llvm::Triple::MacOSX, "macos", "MacOSX", "MacOSX",
     llvm::MachO::PLATFORM_MACOS, 0, llvm::MachO::LC_VERSION_MIN_MACOSX, 14},
    {"ios", "iOS", llvm::Triple::IOS, "ios", "iPhoneOS", "iPhoneSimulator",
     llvm::MachO::PLATFORM_IOS, llvm::MachO::PLATFORM_IOSSIMULATOR, llvm::MachO::LC_VERSION_MIN_IPHONEOS, 17},
    {"tvos", "tvOS", llvm::Triple::TvOS, "tvos", "AppleTVOS", "AppleTVSimulator",
     llvm::MachO::PLATFORM_TVOS, llvm::MachO::PLATFORM_TVOSSIMULATOR, llvm::MachO::LC_VERSION_MIN_TVOS, 17},
    {"watchos", "watchOS", llvm::Triple::WatchOS, "watchos", "WatchOS", "WatchSimulator",
     llvm::MachO::PLATFORM_WATCHOS, llvm::MachO::PLATFORM_WATCHOSSIMULATOR, llvm::MachO::LC_VERSION_MIN_WATCHOS, 10},
    {"visionos", "visionOS", llvm::Triple::XROS, "xros", "XROS", "XRSimulator",
     llvm::MachO::PLATFORM_XROS, llvm::MachO::PLATFORM_XROS_SIMULATOR, 0, 1},
    {"maccatalyst", "macOS", llvm::Triple::IOS, "ios", "MacOSX", "MacOSX",
     llvm::MachO::PLATFORM_MACCATALYST, 0, 0, 17},
};
// clang-format on

/// A triple names it as iOS, with the environment "macabi".
inline constexpr const ApplePlatform &MacCatalyst =
    *std::rbegin(ApplePlatforms);

/// Null if \p OS is not one of Apple's, or is plain Darwin.
inline const ApplePlatform *findApplePlatform(llvm::Triple::OSType OS) {
  const auto *Row = std::ranges::find(ApplePlatforms, OS, &ApplePlatform::OS);
  return Row == std::end(ApplePlatforms) ? nullptr : Row;
}

/// Null if \p Target is not for one of Apple's platforms.
inline const ApplePlatform *findApplePlatform(const llvm::Triple &Target) {
  if (Target.isMacCatalystEnvironment())
    return &MacCatalyst;
  return findApplePlatform(Target.isMacOSX() ? llvm::Triple::MacOSX
                                             : Target.getOS());
}

} // namespace objclayout

#endif
