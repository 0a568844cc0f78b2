#include "test/cli/system/MockXcode.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

namespace objclayout::test {
namespace {

/// Each class here adds 8 bytes to its superclass.
class SystemSizes : public MockXcode {
protected:
  void SetUp() override {
    MockXcode::SetUp();
    subclass({"UIView", "UITableViewCell"});
  }

  void subclass(const Words &Superclasses) {
    std::string Header = RootClass, Source = "#import \"System.h\"\n";
    for (const std::string &Name : Superclasses) {
      Header += "@interface " + Name + " : NSObject @end\n";
      Source += formatv("@interface My{0} : {0} {{ long _own; } @end\n"
                        "@implementation My{0} @end\n",
                        Name);
    }
    Space.write("System.h", Header);
    Space.write("App.m", Source);
  }

  std::string size(const std::string &Class, Words Options = {}) {
    if (!is_contained(Options, "--target"))
      append_range(Options, Words{"--target", Ios.Triple});
    Options.push_back("App.m");
    const Result Run = report(Options);
    EXPECT_EQ(Run.Status, 0) << Run;
    return Run.size(Class);
  }

  /// What the mock's snapshot program will print.
  void measure(StringRef Platform, StringRef Release, StringRef Class,
               unsigned Size) {
    Space.write("xcode/output.txt",
                formatv("objc-layout-snapshot: begin version=1 arch=arm64 "
                        "platform={0} os=Version {1} (Build 24F74)\n"
                        "objc-layout-snapshot: class name={2} size={3}\n"
                        "objc-layout-snapshot: end lines=1\n",
                        Platform, Release, Class, Size)
                    .str());
  }
};

TEST_F(SystemSizes, AChangedRuntimeReplacesAKeptPage) {
  Space.write(".git/HEAD", "");
  installRuntime("17.2", 400);
  Words Page = {"--format", "html", "--target", Ios.Triple, "App.m"};
  const std::string Before = run(Page).Out;
  EXPECT_EQ(run(Page).Out, Before);
  installRuntime("17.2", 480);
  const std::string After = run(Page).Out;
  EXPECT_FALSE(After == Before);
  Page.emplace_back("--no-cache");
  EXPECT_EQ(After, run(Page).Out);
}

TEST_F(SystemSizes, TheTableGivesAnEstimateThatNamesItsRelease) {
  json::Object Cell =
      Space.report({"--target", Ios.Triple, "--os-version", "17.4", "App.m"})
          .classNamed("MyUITableViewCell");
  EXPECT_EQ(Cell.getString("certainty"), "estimate");
  EXPECT_EQ(Cell.getInteger("unalignedInstanceSize"), 1016);
  ASSERT_EQ(Cell.getArray("assumptions")->size(), 1U);
  const json::Object &Guess =
      *Cell.getArray("assumptions")->front().getAsObject();
  EXPECT_EQ(Guess.getString("kind"), "system-size");
  EXPECT_EQ(Guess.getString("subject"), "UITableViewCell");
  EXPECT_EQ(Guess.getInteger("size"), 1008);
  EXPECT_EQ(Guess.getString("release"), "ios 17.0.3");
  EXPECT_EQ(size("MyUITableViewCell", {"--system-sizes", "none"}), ">=16");
}

TEST_F(SystemSizes, OnMacOsTheTableRaisesTheLowerBound) {
  subclass({"NSView"});
  const Result Run = report({"--target", "arm64-apple-macos14", "App.m"});
  EXPECT_EQ(Run.size("MyNSView"), ">=544");
  EXPECT_THAT(Run.classNamed("MyNSView").getString("cause")->str(),
              HasSubstr("at least 531 bytes on macos 26.4"));
  for (Words Command :
       {Words{"explain", "MyNSView"}, {"report", "--format", "html"}}) {
    append_range(Command, Words{"--target", "arm64-apple-macos14", "App.m"});
    const std::string Text = Space.run(Command).Out;
    EXPECT_EQ(StringRef(Text).count("at least 531 bytes"), 1U) << Command[0];
  }
}

TEST_F(SystemSizes, ExplainShowsTheBandAndTheRange) {
  const Words Explain = {"explain",  "MyUITableViewCell", "App.m", "--target",
                         Ios.Triple, "--os-version",      "18.4"};
  EXPECT_THAT(run(Explain).Out,
              AllOf(ContainsRegex("8 +~1008 .*ivars of UITableViewCell"),
                    ContainsRegex("~1016 +8 .*_own"),
                    HasSubstr("1000 to 1032 bytes"),
                    HasSubstr("allocation of 1024 to 1280")));
  Words AsJson = Explain;
  append_range(AsJson, Words{"--format", "json"});
  EXPECT_THAT(run(AsJson).Out,
              ContainsRegex("\"callocSize\": *\\[[ \n]*1024,[ \n]*1280"));
  EXPECT_THAT(run({"explain", "UIView", "App.m", "--target", Ios.Triple}).Out,
              HasSubstr("estimate: each instance takes ~448 bytes"));
}

TEST_F(SystemSizes, ARuntimeOfTenThousandClassesMakesTheSampleExact) {
  std::string More;
  for (int I = 0; I != 10000; ++I)
    More += hiding("UIPrivate" + std::to_string(I),
                   I % 100 ? "UIPrivate" + std::to_string(I - 1) : "UIView", 8);
  installRuntime("18.2", 400, More);
  const Result Run = report({projectPath("docs/sample")});
  EXPECT_EQ(Run.size("PostCell"), "1008");
  EXPECT_THAT(Run.Err, HasSubstr("those of arm64 ios-simulator 18.2, and are "
                                 "taken to hold for ios"));
  subclass({"UIPrivate9999"});
  EXPECT_EQ(size("MyUIPrivate9999"), "1208");
}

TEST_F(SystemSizes, ARerunAsksNeitherXcrunNorAFrameworkWithTheSameUuid) {
  installRuntime("18.2", 400);
  EXPECT_EQ(size("MyUIView"), "408");
  EXPECT_EQ(takeCalls(), "simctl list runtimes -j\n");

  // No class of that name is left in it, but its UUID stays.
  const std::string Core =
      frameworkPath("18.2", "PrivateFrameworks", "UIKitCore");
  std::string Bytes = Space.read(Core);
  for (size_t At; (At = Bytes.find("UIView")) != std::string::npos;)
    Bytes[At] = 'X';
  Space.write(Core, Bytes);
  EXPECT_EQ(size("MyUIView"), "408");
  EXPECT_EQ(takeCalls(), "");
  EXPECT_EQ(size("MyUIView", {"--no-cache"}), "~416");

  addFramework("18.2", "PrivateFrameworks", "UIKitCore",
               hiding("UIView", "NSObject", 496));
  EXPECT_EQ(size("MyUIView"), "512");
}

TEST_F(SystemSizes, AChainMayCrossFrameworks) {
  installRuntime("18.2", 400);
  const std::string View = "@interface UIView : NSObject @end\n";
  const std::string Private =
      addFramework("18.2", "PrivateFrameworks", "VectorKit",
                   View + hiding("VKView", "UIView", 80));
  const std::string Inner = addFramework(
      "18.2", "PrivateFrameworks", "MapKitCore",
      "@interface VKView : NSObject @end\n"
      "__attribute__((visibility(\"hidden\")))" +
          hiding("MKBase", "VKView", 16) + hiding("MKMapView", "MKBase", 104),
      {Private});
  addFramework("18.2", "Frameworks", "MapKit", "",
               {"-reexport_library", Inner});
  subclass({"MKMapView", "VendorView"});
  EXPECT_EQ(size("MyMKMapView"), "608");
  EXPECT_EQ(size("MyVendorView"), ">=16");
}

TEST_F(SystemSizes, TheRuntimeIsTheNewestOrThatOfTheOsVersion) {
  installRuntime("17.5", 320);
  EXPECT_EQ(size("MyUIView"), "328");
  installRuntime("18.2", 480);
  installRuntime("16.4", 240);
  EXPECT_EQ(size("MyUIView"), "488");
  EXPECT_EQ(size("MyUIView", {"--os-version", "17"}), "328");
  EXPECT_EQ(size("MyUIView", {"--os-version", "17.0"}), "~408");
  EXPECT_EQ(size("MyUIView", {"--system-sizes", "table"}), "~416");
  EXPECT_EQ(size("MyUIView", {"--target", "x86_64-apple-ios15.0-simulator"}),
            "~416");
  EXPECT_EQ(size("MyUIView", {"--target", "arm64-apple-tvos15.0"}), ">=16");
}

TEST_F(SystemSizes, ARouteThatFailsLeavesTheTable) {
  installRuntime("18.2", 400);
  const std::string Core =
      frameworkPath("18.2", "PrivateFrameworks", "UIKitCore");
  const std::string Whole = Space.read(Core);
  for (const size_t Kept : {size_t(0), size_t(100), Whole.size() / 2}) {
    Space.write(Core, Whole.substr(0, Kept));
    EXPECT_EQ(size("MyUIView"), "~416") << Kept;
  }
  Space.write(Core, Whole);
  EXPECT_EQ(size("MyUIView"), "408");

  for (const char *Answer :
       {"", "[1]", R"({"runtimes": [7, {"version": 3}]})"}) {
    Space.write("xcode/runtimes.json", Answer);
    EXPECT_EQ(size("MyUIView", {"--no-cache"}), "~416") << Answer;
  }
  Space.write("xcode/xcrun", "#!/bin/sh\necho no Xcode >&2; exit 1\n");
  const Result Run = report({"--target", Ios.Triple, "App.m"});
  EXPECT_EQ(Run.size("MyUIView"), "~416");
  EXPECT_EQ(Run.Err, "");
}

TEST_F(SystemSizes, SuppliedSizesBeatASnapshotAndThatBeatsTheRuntime) {
  installRuntime("18.2", 400);
  measure("ios-simulator", "18.2", "UIView", 424);
  subclass({"UIView", "UITableViewCell", "VendorView"});
  const Result Taken =
      run({"snapshot", "--run", "--target", Ios.Triple, "App.m"});
  EXPECT_EQ(Taken.Status, 0) << Taken;
  EXPECT_EQ(Taken.Out, Space.read("xcode/output.txt"));
  EXPECT_THAT(takeCalls(),
              AllOf(HasSubstr("--sdk iphonesimulator clang -target "
                              "arm64-apple-ios18.2-simulator"),
                    HasSubstr("simctl spawn --standalone UDID-18.2 ")));
  EXPECT_THAT(Space.read("xcode/snapshot.m"),
              AllOf(HasSubstr("\"VendorView\""), HasSubstr("\"MKMapView\"")));

  EXPECT_EQ(size("MyUIView"), "432");
  EXPECT_EQ(size("MyUITableViewCell"), "1008");
  EXPECT_EQ(size("MyUIView", {"--os-version", "17.0"}), "~408");
  EXPECT_EQ(size("MyUIView", {"--system-sizes", "table"}), "~416");
  Space.write("sizes.txt", "UIView,200\n");
  EXPECT_EQ(size("MyUIView", {"--superclass-sizes", "sizes.txt"}), "208");
}

TEST_F(SystemSizes, ASnapshotForMacOsRunsWithoutASimulator) {
  measure("macos", "15.5", "NSView", 576);
  subclass({"NSView"});
  const Result Taken = run({"snapshot", "--run", "--arch", "arm64"});
  EXPECT_EQ(Taken.Status, 0) << Taken;
  EXPECT_THAT(takeCalls(), AllOf(HasSubstr("--sdk macosx clang -target "
                                           "arm64-apple-macos"),
                                 Not(HasSubstr("spawn"))));
  EXPECT_EQ(size("MyNSView", {"--target", "arm64-apple-macos14"}), "584");
  EXPECT_EQ(size("MyNSView", {"--target", "x86_64-apple-macos14"}), ">=544");
}

TEST_F(SystemSizes, ASnapshotThatFailsSaysWhyAndIsNotRemembered) {
  const auto Failure = [&](const std::string &Target) {
    const Result Run = run({"snapshot", "--run", "--target", Target});
    EXPECT_EQ(Run.Status, 2) << Run;
    return Run.Err;
  };
  EXPECT_THAT(Failure(Ios.Triple), HasSubstr("no simulator runtime for iOS"));
  EXPECT_THAT(Failure(Watch.Triple), HasSubstr("cannot run code for arm64_32"));
  installRuntime("18.2", 400);
  EXPECT_THAT(Failure(Ios.Triple),
              AllOf(HasSubstr("simctl spawn"), HasSubstr("output.txt")));
  measure("ios-simulator", "18.2", "UIView", 424);
  const std::string Whole = Space.read("xcode/output.txt");
  Space.write("xcode/output.txt", Whole.substr(0, Whole.rfind("objc-layout")));
  EXPECT_THAT(Failure(Ios.Triple), HasSubstr("has no 'end' line"));
  EXPECT_EQ(size("MyUIView"), "408");
}

TEST_F(SystemSizes, CheckAndFixDoTheSameOnEveryMachine) {
  // Under 1,000 bytes of superclass, the best order saves a size class.
  Space.write("App.m", R"(#import "System.h"
@interface Cell : UITableViewCell @end
@implementation Cell {
  char _a;
  long _b;
  char _c;
  long _d;
}
@end
)");
  Space.write(".objc-layout.yml", "version: 1\nbudgets:\n  Cell: 256\n");
  const auto Outcome = [&](const std::string &Command, const Words &Options) {
    Words Arguments = {Command, "--target", Ios.Triple, "App.m"};
    append_range(Arguments, Options);
    const Result Run = run(Arguments);
    // Only the count of classes by certainty may differ.
    return std::to_string(Run.Status) + "\n" +
           Run.Out.substr(0, Run.Out.find("1 class on "));
  };
  const auto Baseline = [&](const std::string &Source) {
    Outcome("check", {"--update-baseline", "--baseline", "base.json",
                      "--system-sizes", Source});
    return Space.read("base.json");
  };
  installRuntime("18.2", 400);
  const std::string Recorded = Baseline("none");
  for (const std::string Source : {"auto", "table"}) {
    for (const char *Command : {"check", "fix"})
      EXPECT_EQ(Outcome(Command, {"--system-sizes", Source}),
                Outcome(Command, {"--system-sizes", "none"}));
    EXPECT_EQ(Baseline(Source), Recorded);
    EXPECT_THAT(
        Outcome("check", {"--baseline", "base.json", "--system-sizes", Source}),
        testing::StartsWith("0\n"));
  }
}

} // namespace
} // namespace objclayout::test
