// The ways to make a lower bound exact.

#include "test/support/AppleBinaries.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

class Superclass : public testing::Test {
protected:
  Superclass() {
    Space.write("Kit.framework/Headers/Kit.h",
                RootClass + "@interface Panel : NSObject @end\n");
    Space.write("Panel.m", R"(#import "Kit.framework/Headers/Kit.h"
      @implementation Panel { id _layer; char _flags[5]; } @end)");
    Space.write("Badge.m", R"(#import "Kit.framework/Headers/Kit.h"
      @interface Badge : Panel @end
      @implementation Badge { short _count; } @end)");
  }

  void buildKit(const AppleTarget &Target) {
    linkDylib(Space, Target, compile(Space, Target, {"Panel.m"}),
              "Kit.framework/Kit");
  }

  static std::string snapshot(const std::string &Arch,
                              const std::string &Platform = "ios") {
    return "objc-layout-snapshot: begin version=1 arch=" + Arch +
           " platform=" + Platform +
           " os=17\n"
           "objc-layout-snapshot: class name=Panel size=21 ctor=0 dtor=1 awz=1 "
           "rawisa=0\nobjc-layout-snapshot: end lines=1\n";
  }

  Workspace Space;
};

TEST_F(Superclass, FromALinkedBinary) {
  EXPECT_EQ(Space.report({"Badge.m"}).size("Badge"), ">=10");
  buildKit(Ios);
  Result Run = Space.report({"--link", "Kit.framework", "Badge.m"});
  EXPECT_EQ(Run.size("Badge"), "24");
  EXPECT_EQ(Run.json().getArray("classes")->size(), 1u);
  EXPECT_EQ(Run.classNamed("Badge").getBoolean("hasCxxDtor"), true);
}

TEST_F(Superclass, NotFromAnotherArchitecture) {
  buildKit(Watch);
  EXPECT_EQ(Space.report({"--link", "Kit.framework", "Badge.m"}).size("Badge"),
            ">=10");
}

TEST_F(Superclass, FromAFrameworkThatTheCommandPointsAt) {
  buildKit(Ios);
  Space.write("compile_commands.json",
              R"([{"directory": ")" + Space.root() + R"(", "file": "Badge.m",
            "command": "clang -target arm64-apple-ios15.0 -F . -c Badge.m"}])");
  EXPECT_EQ(Space.report({"-p", "."}).size("Badge"), "24");
}

TEST_F(Superclass, FromATypedList) {
  Space.write("sizes.csv", "Panel,21\n");
  EXPECT_EQ(Space.report({"--superclass-sizes", "sizes.csv", "Badge.m"})
                .size("Badge"),
            "24");
}

TEST_F(Superclass, FromASnapshotOfTheSameArchitectureOnly) {
  Space.write("same.txt", snapshot("arm64"));
  Result Run = Space.report({"--superclass-sizes", "same.txt", "Badge.m"});
  EXPECT_EQ(Run.size("Badge"), "24");
  EXPECT_EQ(Run.classNamed("Badge").getBoolean("hasCustomAWZ"), true);

  Space.write("other.txt", snapshot("x86_64"));
  Run = Space.run({"--superclass-sizes", "other.txt", "Badge.m"});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err, HasSubstr("measured on x86_64"));
}

TEST_F(Superclass, NotFromASnapshotOfAnotherPlatform) {
  Space.write("mac.txt", snapshot("arm64", "macos"));
  const Result Run = Space.run({"--superclass-sizes", "mac.txt", "Badge.m"});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err,
              HasSubstr("mac.txt: these sizes were measured on arm64 macos"));
}

TEST_F(Superclass, FromTheSimulatorWithANoteUnlessTheDeviceWasMeasured) {
  const std::string Simulator = snapshot("arm64", "ios-simulator");
  Space.write("sizes.txt", Simulator);
  Result Run = Space.report({"--superclass-sizes", "sizes.txt", "Badge.m"});
  EXPECT_EQ(Run.size("Badge"), "24");
  EXPECT_THAT(Run.Err,
              HasSubstr("ios-simulator and are taken to hold for ios"));

  std::string Device = snapshot("arm64");
  Device.replace(Device.find("size=21"), 7, "size=41");
  Space.write("sizes.txt", Simulator + Device);
  Run = Space.report({"--superclass-sizes", "sizes.txt", "Badge.m"});
  EXPECT_EQ(Run.size("Badge"), "44");
  EXPECT_EQ(Run.Err, "");
}

TEST_F(Superclass, SnapshotAsksForTheHiddenOne) {
  Result Run = Space.run({"snapshot", "Badge.m"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out, HasSubstr("#define WANTED \\\n    \"Panel\",\n\n"));
}

TEST_F(Superclass, ABinaryAloneCanBeExplainedAndChecked) {
  buildKit(Ios);
  Result Run = Space.run({"explain", "Panel", "Kit.framework"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out, HasSubstr("_flags"));
  EXPECT_EQ(Space.run({"check", "Kit.framework"}).Status, 0);
}

} // namespace
