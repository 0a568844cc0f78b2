#include "macho/Target.h"
#include "support/ApplePlatform.h"

using namespace llvm;
using namespace llvm::object;

namespace objclayout::macho {

/// \p Version is xxxx.yy.zz in nibbles.
static std::string systemOf(const ApplePlatform &Platform, uint32_t Version,
                            bool IsSimulator) {
  return Platform.NameInTriple.str() +
         VersionTuple(Version >> 16, (Version >> 8) & 0xFF).getAsString() +
         (&Platform == &MacCatalyst ? "-macabi"
          : IsSimulator             ? "-simulator"
                                    : "");
}

/// What follows "-apple-" in the triple; empty for a platform that is unknown.
static std::string systemOf(const MachOObjectFile &Object, const Triple &Arch) {
  for (const auto &Command : Object.load_commands()) {
    if (Command.C.cmd == MachO::LC_BUILD_VERSION) {
      const auto Build = Object.getBuildVersionLoadCommand(Command);
      for (const ApplePlatform &Platform : ApplePlatforms)
        if (Build.platform &&
            is_contained({Platform.Device, Platform.Simulator}, Build.platform))
          return systemOf(Platform, Build.minos,
                          Build.platform == Platform.Simulator);
      return "";
    }
    // The older commands have no word for a simulator; Intel implies it.
    for (const ApplePlatform &Platform : ApplePlatforms)
      if (Command.C.cmd && Command.C.cmd == Platform.VersionMinCommand)
        return systemOf(Platform,
                        Object.getVersionMinLoadCommand(Command).version,
                        Platform.Simulator && Arch.isX86());
  }
  if (Arch.getArch() == Triple::aarch64_32 || Arch.isWatchABI())
    return "watchos";
  return Arch.isARM() || Arch.isAArch64() ? "ios" : "macos";
}

Expected<Triple> targetOf(const MachOObjectFile &Object) {
  Triple Arch = Object.getArchTriple();
  if (Arch.getArch() == Triple::UnknownArch)
    return createStringError("built for an unknown architecture (CPU type " +
                             Twine(Object.getHeader().cputype) + ")");
  const std::string System = systemOf(Object, Arch);
  if (System.empty())
    return createStringError("built for a platform that is not supported");
  return Triple(Arch.getArchName() + "-apple-" + System);
}

} // namespace objclayout::macho
