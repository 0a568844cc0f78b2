#include "runtime/Machine.h"
#include "runtime/Releases.h"
#include "support/ApplePlatform.h"
#include "support/Plural.h"
#include "support/Spelling.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

/// In the order of enum Allocator.
static constexpr StringRef AllocatorNames[] = {"magazine", "nano-on-xzone",
                                               "xzone", "glibc"};

bool isSimulator(const Triple &Triple) {
  // Old triples name no environment, but no such device has an Intel CPU.
  return Triple.isSimulatorEnvironment() ||
         (Triple.isOSDarwin() && Triple.isX86() && !Triple.isMacOSX() &&
          !Triple.isMacCatalystEnvironment());
}

unsigned Machine::pointerSize() const { return Triple.isArch64Bit() ? 8 : 4; }

unsigned Machine::objectAlignment() const {
  const bool IsTwoWords = Malloc == Allocator::Glibc && !Triple.isX86();
  return IsTwoWords ? 2 * pointerSize() : 16;
}

unsigned Machine::headerSize() const {
  if (Family == RuntimeFamily::Gcc)
    return objectAlignment();
  return Family == RuntimeFamily::Libobjc2 ? pointerSize() : 0;
}

bool Machine::runsOnMac() const {
  return Triple.isMacOSX() || Triple.isMacCatalystEnvironment() ||
         isSimulator(Triple);
}

std::string Machine::archName() const {
  if (Triple.getArch() == Triple::aarch64_32)
    return "arm64_32";
  if (Triple.getArch() == Triple::aarch64 && Triple.isOSDarwin())
    return Triple.isArm64e() ? "arm64e" : "arm64";
  // Clang compiles 32-bit Apple code under the name "thumb".
  StringRef Name = Triple.getArchName();
  return Name.consume_front("thumb") ? "arm" + Name.str() : Name.str();
}

std::string Machine::platformName() const {
  const ApplePlatform *Platform = findApplePlatform(Triple);
  const StringRef Name =
      Platform ? Platform->Name : Triple::getOSTypeName(Triple.getOS());
  return Name.str() + (isSimulator(Triple) ? "-simulator" : "");
}

std::string Machine::runtimeName() const {
  if (Family == RuntimeFamily::Apple)
    return "objc4-" + Objc4.getAsString();
  return Family == RuntimeFamily::Gcc ? "gcc" : "libobjc2";
}

std::string Machine::allocatorName() const {
  return AllocatorNames[static_cast<size_t>(Malloc)].str();
}

TargetKey TargetKey::of(const Machine &Target) {
  return {Target.archName(), Target.platformName(), Target.runtimeName(),
          Target.allocatorName(), Target.ExtraBytes};
}

TargetKey TargetKey::of(const UnitFacts &Unit) {
  const Machine Target{Triple(Unit.Triple), Unit.Family};
  return {Target.archName(), Target.platformName(),
          Unit.Family == RuntimeFamily::Apple ? "" : Target.runtimeName()};
}

std::string TargetKey::brief() const {
  return Platform.empty() ? Arch : Arch + " " + Platform;
}

std::string TargetKey::text() const {
  std::string Text =
      brief() + ", runtime " + Runtime + ", allocator " + Allocator;
  return ExtraBytes ? Text + ", " + counted(ExtraBytes, "extra byte") : Text;
}

static Error chooseRuntime(Machine &Target, StringRef Name) {
  if (Name == Target.runtimeName())
    return Error::success();
  if (Target.Family != RuntimeFamily::Apple)
    return createStringError("--runtime " + Name +
                             " does not apply to code compiled for the " +
                             Target.runtimeName() + " runtime");
  const VersionTuple Oldest = releases().front().Objc4;
  const VersionTuple Newest = releases().back().Objc4;
  StringRef Number = Name;
  if (!Number.consume_front("objc4-") || Target.Objc4.tryParse(Number) ||
      Target.Objc4 < Oldest || Target.Objc4.getMajor() > Newest.getMajor())
    return createStringError(
        "unknown runtime '" + Name + "'; --runtime takes objc4-" +
        Oldest.getAsString() + " to objc4-" + Newest.getAsString());
  return Error::success();
}

static Error chooseAllocator(Machine &Target, StringRef Name) {
  const auto *Listed = find(AllocatorNames, Name);
  if (Listed == std::end(AllocatorNames))
    return createStringError(
        "unknown allocator '" + Name +
        "'; --allocator takes xzone, nano-on-xzone, magazine or glibc" +
        didYouMean(Name, AllocatorNames));
  Target.Malloc = static_cast<Allocator>(Listed - AllocatorNames);
  if (Name.ends_with("xzone") && Target.pointerSize() != 8)
    return createStringError("--allocator " + Name + " does not apply to " +
                             Target.archName() + ": it is 64-bit only");
  return Error::success();
}

static Error followPlatform(Machine &Target, const MachineChoice &Choice) {
  const Triple &Triple = Target.Triple;
  if (Triple.isOSDarwin()) {
    Expected<const Release &> Running = findRelease(Triple, Choice.OsVersion);
    if (!Running)
      return Running.takeError();
    Target.Objc4 = Running->Objc4;
    Target.Malloc = defaultAllocator(Target, *Running);
    return Error::success();
  }
  if (!Choice.OsVersion.empty())
    return createStringError("--os-version applies to Apple's systems, not " +
                             Triple.str());
  const bool HasGlibc =
      Triple.isOSLinux() && !Triple.isMusl() && !Triple.isAndroid();
  if (!HasGlibc && Choice.Allocator.empty())
    return createStringError("the allocator of " + Triple.str() +
                             " is not known; choose one with --allocator, or "
                             "another --target");
  Target.Objc4 = releases().back().Objc4;
  Target.Malloc = Allocator::Glibc;
  return Error::success();
}

Expected<Machine> chooseMachine(const Triple &Triple, RuntimeFamily Family,
                                const MachineChoice &Choice) {
  if (Choice.ExtraBytes > UINT32_MAX)
    return createStringError("--extra-bytes takes at most " +
                             Twine(UINT32_MAX));
  Machine Target{
      .Triple = Triple, .Family = Family, .ExtraBytes = Choice.ExtraBytes};
  if (Error Failure = followPlatform(Target, Choice))
    return Failure;
  if (Family != RuntimeFamily::Apple)
    Target.Objc4 = {};
  if (!Choice.Runtime.empty())
    if (Error Failure = chooseRuntime(Target, Choice.Runtime))
      return Failure;
  if (!Choice.Allocator.empty())
    if (Error Failure = chooseAllocator(Target, Choice.Allocator))
      return Failure;
  return Target;
}

} // namespace objclayout
