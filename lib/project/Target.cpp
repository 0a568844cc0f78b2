#include "project/Target.h"
#include "support/ApplePlatform.h"
#include "support/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// Spells equal targets alike, so that their commands share a setup.
Triple appleTriple(StringRef Arch, Triple::OSType OS, VersionTuple Version,
                   Triple::EnvironmentType Variant) {
  std::string Text =
      (canonicalArch(Arch) + "-apple-" + findApplePlatform(OS)->NameInTriple)
          .str();
  if (Version.getMajor())
    Text += utostr(Version.getMajor()) + "." +
            utostr(Version.getMinor().value_or(0));
  if (unsigned Patch = Version.getSubminor().value_or(0))
    Text += "." + utostr(Patch);
  if (OS != Triple::MacOSX && Variant != Triple::MacABI && Triple(Text).isX86())
    Variant = Triple::Simulator;
  if (OS != Triple::MacOSX && Variant != Triple::UnknownEnvironment)
    Text += "-" + Triple::getEnvironmentTypeName(Variant).str();
  return Triple(Text);
}

/// \p Base for another architecture, on the OS that has that architecture.
Triple withArch(const Triple &Base, StringRef Arch) {
  if (!findApplePlatform(Base.getOS())) {
    Triple Result = Base;
    Result.setArchName(Arch == "arm64" ? "aarch64" : Arch);
    return Result;
  }
  bool IsWatch = Arch == "arm64_32" || Arch == "armv7k";
  if (IsWatch && !Base.isWatchOS())
    return appleTriple(Arch, Triple::WatchOS, {}, Triple::UnknownEnvironment);
  bool IsDevice =
      (IsWatch || Arch == "arm64e") && !Base.isMacCatalystEnvironment();
  return appleTriple(Arch, Base.getOS(), Base.getOSVersion(),
                     IsDevice ? Triple::UnknownEnvironment
                              : Base.getEnvironment());
}

/// The triple in the flags, else in a name such as "aarch64-linux-gnu-gcc".
Triple namedTriple(const TargetFlags &Flags) {
  if (!Flags.Triple.empty())
    return Triple(Triple::normalize(Flags.Triple));
  StringRef Name = sys::path::filename(Flags.Compiler);
  Triple Prefix(Triple::normalize(
      Name.take_front(std::min(Name.find("-gcc"), Name.find("-clang")))));
  return Prefix.getArch() && Prefix.getOS() ? Prefix : Triple();
}

/// The Apple OS that the flags name, in the order of Clang's driver.
std::optional<Triple> namedPlatform(const TargetFlags &Flags,
                                    const Triple &Named) {
  Triple Deployment("unknown-apple-" + Flags.Platform);
  if (findApplePlatform(Named.getOS())) {
    bool Refines =
        Deployment.getOS() == Named.getOS() && !Named.getOSMajorVersion();
    if (!Refines)
      return Named;
    return appleTriple("unknown", Named.getOS(), Deployment.getOSVersion(),
                       Named.hasEnvironment() ? Named.getEnvironment()
                                              : Deployment.getEnvironment());
  }
  std::optional<Triple> Sdk = platformOfSdk(Flags.Sysroot);
  if (findApplePlatform(Deployment.getOS())) {
    if (Sdk && Sdk->isSimulatorEnvironment() && !Deployment.hasEnvironment())
      Deployment.setEnvironment(Triple::Simulator);
    return Deployment;
  }
  if (Sdk || Named.getOS() != Triple::Darwin)
    return Sdk;
  VersionTuple Version;
  if (Named.getOSMajorVersion())
    Named.getMacOSXVersion(Version);
  return appleTriple("unknown", Triple::MacOSX, Version, {});
}

bool looksApple(const TargetFlags &Flags) {
  return !Flags.Archs.empty() || Flags.usesAppleClang() ||
         StringRef(Flags.Sysroot).contains("XCODE");
}

bool looksGnu(const TargetFlags &Flags, const Triple &Host) {
  StringRef Runtime = Flags.Runtime;
  // On a Mac, "gcc" is Apple's Clang.
  return Flags.LooksGnu || Runtime.starts_with("gcc") ||
         Runtime.starts_with("gnustep") ||
         (Flags.usesGcc() && !Host.isOSDarwin());
}

} // namespace

StringRef canonicalArch(StringRef Name) {
  if (Name == "aarch64")
    return "arm64";
  if (Name == "aarch64_32")
    return "arm64_32";
  return Name == "amd64" ? "x86_64" : Name;
}

void TargetFlags::overrideWith(const TargetFlags &Later) {
  if (!Later.Triple.empty() || !Later.Archs.empty())
    Archs = Later.Archs;
  for (auto Field : {&TargetFlags::Triple, &TargetFlags::Platform,
                     &TargetFlags::Sysroot, &TargetFlags::Runtime})
    if (!(Later.*Field).empty())
      this->*Field = Later.*Field;
  Is32Bit |= Later.Is32Bit;
  LooksGnu |= Later.LooksGnu;
}

bool TargetFlags::usesGcc() const {
  StringRef Name = sys::path::filename(Compiler);
  return !Name.contains("clang") &&
         (Name.contains("gcc") || Name.contains("g++"));
}

bool TargetFlags::usesAppleClang() const {
  StringRef Path = Compiler;
  return Path.contains(".xctoolchain/") ||
         Path.contains("/CommandLineTools/") || Path.contains("wrapped_clang");
}

bool namesPlatform(const TargetFlags &Flags) {
  return namedPlatform(Flags, namedTriple(Flags)).has_value();
}

std::vector<Triple> targetsOf(const TargetFlags &Flags,
                              function_ref<Triple::OSType(bool)> GuessOS) {
  Triple Named = namedTriple(Flags);
  bool MayBeApple = Named.str().empty() || findApplePlatform(Named.getOS()) ||
                    Named.getOS() == Triple::Darwin;
  if (!MayBeApple)
    return {Flags.Is32Bit ? Named.get32BitArchVariant() : Named};

  std::optional<Triple> Platform = namedPlatform(Flags, Named);
  if (!Platform) {
    Triple Host(sys::getProcessTriple());
    if (!looksApple(Flags) && looksGnu(Flags, Host))
      return {Flags.Is32Bit ? Host.get32BitArchVariant() : Host};
    Platform = appleTriple("unknown", GuessOS(looksApple(Flags)), {}, {});
  }

  std::vector<Triple> Targets;
  Targets.reserve(Flags.Archs.size());
  for (const std::string &Arch : Flags.Archs)
    Targets.push_back(withArch(*Platform, Arch));
  if (!Targets.empty())
    return Targets;
  StringRef Arch = Named.getArchName();
  if (Flags.Is32Bit)
    Arch = "i386";
  else if (Arch.empty())
    Arch = Platform->isWatchOS() && !Platform->isSimulatorEnvironment()
               ? "arm64_32"
               : "arm64";
  return {withArch(*Platform, Arch)};
}

Triple TargetChoice::applyTo(const Triple &Own) const {
  Triple Result = Target.value_or(Own);
  if (findApplePlatform(Result.getOS()) && !Result.getOSMajorVersion() &&
      Result.getOS() == Own.getOS())
    Result = appleTriple(Result.getArchName(), Result.getOS(),
                         Own.getOSVersion(), Result.getEnvironment());
  return Arch.empty() ? Result : withArch(Result, Arch);
}

unsigned TargetChoice::affinity(const Triple &Own) const {
  Triple Wanted = applyTo(Own);
  bool SameOS = Wanted.getOS() == Own.getOS();
  return 8 * (Target && SameOS) +
         4 * (Wanted.getArchName() == Own.getArchName()) +
         2 * (SameOS && Wanted.getEnvironment() == Own.getEnvironment()) +
         (Wanted.getArch() == Own.getArch());
}

Expected<std::vector<TargetChoice>>
parseTargetChoices(ArrayRef<std::string> Targets, ArrayRef<std::string> Archs) {
  for (const std::string &Arch : Archs)
    if (Triple Parsed(Arch);
        Parsed.getArchName() != Arch ||
        !(Parsed.isAArch64() || Parsed.isX86() || Parsed.isARM()))
      return createStringError(
          "--arch: unknown architecture '" + Arch + "'" +
          didYouMean(Arch, {"arm64", "arm64e", "arm64_32", "x86_64"}));

  std::vector<TargetChoice> Choices;
  auto AddEachArch = [&](const std::optional<Triple> &Target) {
    for (const std::string &Arch : Archs)
      Choices.push_back({Target, canonicalArch(Arch).str()});
    if (Archs.empty() && Target)
      Choices.push_back({Target});
  };
  for (const std::string &Text : Targets) {
    Triple Target =
        targetsOf({.Triple = Text}, [](bool) { return Triple::IOS; }).front();
    if (std::string Why = whyUnsupported(Target, ""); !Why.empty())
      return createStringError("--target " + Twine(Text) + ": " + Why);
    AddEachArch(Target);
  }
  if (Targets.empty())
    AddEachArch(std::nullopt);
  return Choices;
}

std::string whyUnsupported(const Triple &Target, StringRef Runtime) {
  if (!Target.getArch() || !Target.getOS())
    return "not a target that Clang knows; one is written like "
           "arm64-apple-ios17.0";
  if (Target.isOSLinux())
    return "";
  if (!findApplePlatform(Target.getOS()))
    return "only Apple's platforms and GNUstep on Linux are supported";
  if (!Target.isAArch64() && !Target.isX86() && !Target.isARM() &&
      !Target.isThumb())
    return "only ARM and Intel processors are supported on Apple's platforms";
  if ((Target.isMacOSX() && Target.isArch32Bit()) ||
      Runtime.starts_with("macosx-fragile"))
    return "the fragile runtime of 32-bit macOS is not supported; choose "
           "another architecture with --arch";
  return "";
}

Triple withVersion(const Triple &Target, ArrayRef<StringRef> Sdks) {
  const ApplePlatform *Platform = findApplePlatform(Target.getOS());
  if (!Platform || Target.getOSMajorVersion())
    return Target;
  VersionTuple Version(Platform->RecentVersion);
  for (StringRef Path : reverse(Sdks))
    if (std::optional<Triple> Sdk = platformOfSdk(Path);
        Sdk && Sdk->getOS() == Target.getOS() && Sdk->getOSMajorVersion())
      Version = Sdk->getOSVersion();
  return appleTriple(Target.getArchName(), Target.getOS(), Version,
                     Target.getEnvironment());
}

Triple withDeploymentTarget(const Triple &Target, StringRef Version) {
  VersionTuple Parsed;
  if (!findApplePlatform(Target.getOS()) || Target.getOSMajorVersion() ||
      Parsed.tryParse(Version))
    return Target;
  // Mac Catalyst began there, and Clang refuses anything earlier.
  if (Target.isMacCatalystEnvironment())
    Parsed = std::max(Parsed, VersionTuple(13, 1));
  return appleTriple(Target.getArchName(), Target.getOS(), Parsed,
                     Target.getEnvironment());
}

VersionTuple leadingVersion(StringRef Text) {
  Text = Text.take_front(Text.find_first_not_of("0123456789.")).rtrim('.');
  VersionTuple Version;
  return Version.tryParse(Text) ? VersionTuple() : Version;
}

std::optional<Triple> platformOfSdk(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  for (const ApplePlatform &Platform : ApplePlatforms) {
    bool IsDevice = Name.consume_front_insensitive(Platform.DeviceSdk);
    if (!IsDevice && !Name.consume_front_insensitive(Platform.SimulatorSdk))
      continue;
    return appleTriple("unknown", Platform.OS, leadingVersion(Name),
                       IsDevice ? Triple::UnknownEnvironment
                                : Triple::Simulator);
  }
  return std::nullopt;
}

bool namesForeignCpu(StringRef Flag, const Triple &Target) {
  if (Flag.ends_with("=native"))
    return Target.isOSDarwin();
  return Target.isAArch64() && Flag.consume_front("-mcpu=") &&
         !AArch64::parseCpu(Flag.split('+').first.lower());
}

StringRef sdkName(const Triple &Target) {
  const ApplePlatform &Platform = *findApplePlatform(Target);
  return Target.isSimulatorEnvironment() ? Platform.SimulatorSdk
                                         : Platform.DeviceSdk;
}

} // namespace objclayout::project
