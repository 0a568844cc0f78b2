#include "macho/Target.h"

using namespace llvm;
using namespace llvm::object;

namespace objclayout::macho {
namespace {

struct Platform {
  StringRef System, Environment;
  std::optional<uint32_t> Version; ///< xxxx.yy.zz in nibbles.
};

} // namespace

static Platform fromBuildVersion(const MachO::build_version_command &Build) {
  switch (Build.platform) {
  case MachO::PLATFORM_MACOS:
    return {"macos", "", Build.minos};
  case MachO::PLATFORM_MACCATALYST:
    return {"ios", "-macabi", Build.minos};
  case MachO::PLATFORM_IOS:
    return {"ios", "", Build.minos};
  case MachO::PLATFORM_IOSSIMULATOR:
    return {"ios", "-simulator", Build.minos};
  case MachO::PLATFORM_TVOS:
    return {"tvos", "", Build.minos};
  case MachO::PLATFORM_TVOSSIMULATOR:
    return {"tvos", "-simulator", Build.minos};
  case MachO::PLATFORM_WATCHOS:
    return {"watchos", "", Build.minos};
  case MachO::PLATFORM_WATCHOSSIMULATOR:
    return {"watchos", "-simulator", Build.minos};
  case MachO::PLATFORM_XROS:
    return {"xros", "", Build.minos};
  case MachO::PLATFORM_XROS_SIMULATOR:
    return {"xros", "-simulator", Build.minos};
  default:
    return {};
  }
}

static Platform platformOf(const MachOObjectFile &Object, const Triple &Arch) {
  // The older commands have no word for a simulator; Intel implies it.
  StringRef Hosted = Arch.isX86() ? "-simulator" : "";
  for (const auto &Command : Object.load_commands()) {
    auto Minimum = [&] {
      return Object.getVersionMinLoadCommand(Command).version;
    };
    switch (Command.C.cmd) {
    case MachO::LC_BUILD_VERSION:
      return fromBuildVersion(Object.getBuildVersionLoadCommand(Command));
    case MachO::LC_VERSION_MIN_MACOSX:
      return {"macos", "", Minimum()};
    case MachO::LC_VERSION_MIN_IPHONEOS:
      return {"ios", Hosted, Minimum()};
    case MachO::LC_VERSION_MIN_TVOS:
      return {"tvos", Hosted, Minimum()};
    case MachO::LC_VERSION_MIN_WATCHOS:
      return {"watchos", Hosted, Minimum()};
    default:
      break;
    }
  }
  if (Arch.getArch() == Triple::aarch64_32 || Arch.isWatchABI())
    return {"watchos"};
  return {Arch.isARM() || Arch.isAArch64() ? "ios" : "macos"};
}

Expected<Triple> targetOf(const MachOObjectFile &Object) {
  Triple Arch = Object.getArchTriple();
  if (Arch.getArch() == Triple::UnknownArch)
    return createStringError("built for an unknown architecture (CPU type " +
                             Twine(Object.getHeader().cputype) + ")");
  Platform Built = platformOf(Object, Arch);
  if (Built.System.empty())
    return createStringError("built for a platform that is not supported");
  std::string Version;
  if (Built.Version)
    Version = VersionTuple(*Built.Version >> 16, (*Built.Version >> 8) & 0xFF)
                  .getAsString();
  return Triple(Arch.getArchName() + "-apple-" + Built.System + Version +
                Built.Environment);
}

} // namespace objclayout::macho
