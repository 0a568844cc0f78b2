#include "TestMachine.h"
#include "runtime/Isa.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

TEST(Machine, FollowsPlatformAndVersion) {
  const struct {
    const char *Triple, *Version, *Expected;
  } Cases[] = {
      {Ios, "", "arm64 ios objc4-951.1 xzone"},
      {Ios, "13.4", "arm64 ios objc4-781 magazine"},
      {Ios, "15", "arm64 ios objc4-838 magazine"},
      {Ios, "17.7.2", "arm64 ios objc4-912.3 magazine"},
      {Ios, "18.3", "arm64 ios objc4-928.2 nano-on-xzone"},
      {Ios, "18.4", "arm64 ios objc4-940.4 xzone"},
      {Ios, "27", "arm64 ios objc4-951.1 xzone"},
      {"arm64e-apple-ios17.0", "26", "arm64e ios objc4-950 xzone"},
      {ArmMac, "10.15.7", "arm64 macos objc4-781 magazine"},
      {ArmMac, "15.6", "arm64 macos objc4-940.4 magazine"},
      {ArmMac, "", "arm64 macos objc4-951.1 xzone"},
      {IntelMac, "", "x86_64 macos objc4-951.1 magazine"},
      {"arm64-apple-ios15.0-macabi", "13",
       "arm64 maccatalyst objc4-866.9 magazine"},
      {"x86_64-apple-ios12.0", "", "x86_64 ios-simulator objc4-951.1 magazine"},
      {"arm64-apple-tvos17.0", "", "arm64 tvos objc4-951.1 magazine"},
      {"arm64-apple-xros1.0", "2.4", "arm64 visionos objc4-940.4 xzone"},
      {Watch, "9", "arm64_32 watchos objc4-866.9 magazine"},
      {Watch, "", "arm64_32 watchos objc4-951.1 magazine"},
      {"arm64-apple-watchos26.0", "", "arm64 watchos objc4-951.1 xzone"},
      {Linux, "", "x86_64 linux gcc glibc"},
  };
  for (const auto &[Triple, Version, Expected] : Cases) {
    const Machine Target = machine(Triple, {.OsVersion = Version});
    EXPECT_EQ(Target.archName() + " " + Target.platformName() + " " +
                  Target.runtimeName() + " " + Target.allocatorName(),
              Expected)
        << Triple << " " << Version;
  }
}

TEST(Machine, DirectChoicesWinOverTheVersion) {
  const Machine Target = machine(Ios, {"15", "objc4-906", "xzone"});
  EXPECT_EQ(Target.runtimeName(), "objc4-906");
  EXPECT_EQ(Target.Malloc, Allocator::Xzone);
}

TEST(Machine, RefusesWhatCannotApply) {
  const struct {
    const char *Triple;
    MachineChoice Choice;
    const char *Message;
  } Cases[] = {
      {Ios, {.OsVersion = "latest"}, "takes a number"},
      {Ios, {.OsVersion = "12.4"}, "older than objc4-781"},
      {ArmMac, {.OsVersion = "18"}, "there is no macOS 18"},
      {Linux, {.OsVersion = "18"}, "Apple's systems"},
      {Ios, {.Runtime = "objc4-750"}, "objc4-781 to objc4-951.1"},
      {Ios, {.Runtime = "objc4-1200"}, "unknown runtime"},
      {Ios, {.Runtime = "gcc"}, "unknown runtime"},
      {Linux, {.Runtime = "objc4-838"}, "compiled for the gcc runtime"},
      {Ios, {.Allocator = "xzon"}, "did you mean 'xzone'"},
      {Watch, {.Allocator = "xzone"}, "64-bit only"},
      {"x86_64-unknown-freebsd", {}, "--allocator"},
      {Ios, {.ExtraBytes = UINT64_MAX}, "--extra-bytes"},
  };
  for (const auto &[Triple, Choice, Message] : Cases)
    EXPECT_THAT(toString(tryMachine(Triple, Choice).takeError()),
                HasSubstr(Message));
}

// The constants are ISA_MASK and ISA_MAGIC_VALUE of objc4's isa.h.
TEST(Isa, FieldsGiveTheRuntimesMasks) {
  const struct {
    const char *Triple, *Runtime;
    uint64_t Mask, Magic;
  } Cases[] = {
      {Ios, "", 0x007ffffffffffff8, 1},
      {Ios, "objc4-940.4", 0x0000000ffffffff8, 0x000001a000000001},
      {"arm64-apple-tvos15.0", "", 0x0000000ffffffff8, 0x000001a000000001},
      {"arm64e-apple-ios15.0", "", 0x007ffffffffffff8, 1},
      {"arm64e-apple-ios13.0", "objc4-781", 0x0000000ffffffff8,
       0x000001a000000001},
      {"arm64-apple-ios15.0-simulator", "", 0x007ffffffffffff8, 1},
      {ArmMac, "", 0x007ffffffffffff8, 1},
      {IntelMac, "", 0x00007ffffffffff8, 0x001d800000000001},
      {Watch, "", 0x0001fffc, 0x001c0001},
  };
  for (const auto &[Triple, Runtime, Mask, Magic] : Cases) {
    SCOPED_TRACE(Triple);
    const Machine Target = machine(Triple, {.Runtime = Runtime});
    const IsaLayout Isa = isaLayoutFor(Target);
    uint64_t Initial = 0, Bits = 0;
    for (const IsaField &Field : Isa.Fields) {
      if (Field.Name != "extra_rc")
        Initial |= Field.Initial.value_or(0) << Field.FirstBit;
      Bits += Field.Width;
    }
    EXPECT_EQ(Isa.ClassMask, Mask);
    EXPECT_EQ(Initial, Magic);
    EXPECT_EQ(Bits, 8 * Target.pointerSize());
  }
}

TEST(Isa, IsAPlainPointerElsewhere) {
  for (const char *Triple :
       {"x86_64-apple-ios15.0-simulator", "armv7-apple-ios9.0", Linux})
    EXPECT_TRUE(isaLayoutFor(machine(Triple)).Fields.empty()) << Triple;
}

} // namespace
} // namespace objclayout::test
