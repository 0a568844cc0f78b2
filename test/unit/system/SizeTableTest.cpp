#include "system/SizeTable.h"
#include "runtime/Releases.h"
#include "runtime/Sizes.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr const char *Ios = "arm64-apple-ios15.0";

Machine machine(const char *Target, const std::string &OsVersion = "") {
  return cantFail(
      chooseMachine(Triple(Target), RuntimeFamily::Apple, {OsVersion}));
}

std::optional<SystemClass>
lookUp(const char *Target, const std::string &OsVersion, StringRef Name) {
  return findInSizeTable(machine(Target, OsVersion), osVersionOf({OsVersion}),
                         Name);
}

/// "408 on ios 18.2"
std::string figure(const char *Target, const std::string &OsVersion,
                   StringRef Name) {
  const std::optional<SystemClass> Class = lookUp(Target, OsVersion, Name);
  return Class ? std::to_string(Class->UnalignedSize) + " on " + Class->Release
               : "none";
}

TEST(SizeTable, TakesTheNearestReleaseThatHasTheClass) {
  EXPECT_EQ(figure(Ios, "", "UIView"), "408 on ios 26.1");
  EXPECT_EQ(figure(Ios, "", "UITableViewCell"), "1016 on ios 18.2");
  EXPECT_EQ(figure(Ios, "", "UITableView"), "3184 on ios 17.0.3");
  EXPECT_EQ(figure(Ios, "17.7", "UIView"), "400 on ios 17.0.3");
  EXPECT_EQ(figure(Ios, "18.1", "UIView"), "416 on ios 18.0");
  EXPECT_EQ(figure(Ios, "13", "UIView"), "360 on ios 14.3");
  EXPECT_EQ(figure("arm64-apple-ios15.0-macabi", "14.2", "UIView"),
            "400 on ios 17.0.3");
  EXPECT_EQ(figure("x86_64-apple-macos12", "", "NSView"), "531 on macos 26.4");
  EXPECT_EQ(figure("arm64-apple-macos12", "13", "NSView"), "543 on macos 13.6");
}

TEST(SizeTable, HasNothingForOtherSystemsOrClasses) {
  EXPECT_EQ(figure(Ios, "", "NSView"), "none");
  EXPECT_EQ(figure("arm64-apple-macos12", "", "UIView"), "none");
  for (const char *Target : {"armv7-apple-ios9.0", "arm64-apple-tvos15.0",
                             "arm64_32-apple-watchos8.0"})
    EXPECT_EQ(figure(Target, "", "UIView"), "none") << Target;
}

TEST(SizeTable, EveryRowIsWellFormed) {
  for (const char *Target : {Ios, "arm64-apple-macos12"}) {
    const std::vector<std::string> Names = classesInSizeTable(machine(Target));
    EXPECT_GT(Names.size(), 100U);
    for (const std::string &Name : Names)
      for (const char *OsVersion : {"", "13", "14", "15"}) {
        const std::optional<SystemClass> Class =
            lookUp(Target, OsVersion, Name);
        ASSERT_TRUE(Class) << Name;
        EXPECT_GE(Class->Least, 8U) << Name;
        EXPECT_LE(Class->Least, Class->UnalignedSize) << Name;
        EXPECT_GE(Class->Most, Class->UnalignedSize) << Name;
      }
  }
}

// What others have published of public classes on iOS 17 and later, each from
// something other than a dump of headers.
TEST(SizeTable, PublishedFiguresLieInTheRange) {
  const struct {
    const char *Class, *Target, *OsVersion;
    uint64_t Sizes::*Which;
    uint64_t Bytes;
  } Published[] = {
      // A heap listing in github.com/dzhamall/ByteBuddy.
      {"UIWindow", "arm64-apple-ios15.0-simulator", "17.2", &Sizes::Calloc,
       880},
      // Offsets in code that github.com/EthanArbuckle decompiled.
      {"UIView", Ios, "18.0", &Sizes::Aligned, 416},
      {"UIView", Ios, "18.2", &Sizes::Aligned, 408},
      {"UIView", Ios, "26.1", &Sizes::Aligned, 408},
      // class_getInstanceSize, in a blog post of July 2026.
      {"UIView", "arm64-apple-ios15.0-macabi", "26.5", &Sizes::Aligned, 408},
      {"UIResponder", "arm64-apple-ios15.0-macabi", "26.5", &Sizes::Aligned,
       16},
  };
  for (const auto &[Name, Target, OsVersion, Which, Bytes] : Published)
    // The default range, for the newest release, must hold them too.
    for (const char *Asked : {OsVersion, ""}) {
      SCOPED_TRACE(std::string(Name) + " " + OsVersion + " as " + Asked);
      const Machine Device = machine(Target, OsVersion);
      const SystemClass Class = *lookUp(Target, Asked, Name);
      EXPECT_LE(sizesFor(Device, Class.Least).*Which, Bytes);
      EXPECT_GE(sizesFor(Device, Class.Most).*Which, Bytes);
    }
}

TEST(SizeTable, MacBoundsAreBelowPublishedHeapBlocks) {
  // A heap listing of macOS 26.6, from github.com/Indosaram/ferryx.
  const std::pair<const char *, uint64_t> Blocks[] = {
      {"NSView", 640},  {"NSMenuItem", 160}, {"NSMenu", 64},
      {"NSImage", 160}, {"NSCursor", 48},    {"CALayer", 32}};
  for (const auto &[Name, Bytes] : Blocks) {
    const SystemClass Class = *lookUp("arm64-apple-macos12", "26.6", Name);
    EXPECT_EQ(Class.Level, Certainty::LowerBound);
    EXPECT_LE(Class.UnalignedSize, Bytes) << Name;
  }
}

} // namespace
} // namespace objclayout
