// A project's other configurations and targets can object to an edit that the
// reported build accepts, through macros that only their settings define.

#include "test/support/Workspace.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout::test;
using testing::HasSubstr;

namespace {

/// The macros of each build, as GCC_PREPROCESSOR_DEFINITIONS has them.
struct Macros {
  std::string Release, Debug = Release, Mac = Release, Tests = Release;
};

std::string target(StringRef Name, StringRef Type, StringRef Sdk,
                   StringRef File, StringRef Release, StringRef Debug) {
  return formatv(R"(
    {0} = {{isa = PBXNativeTarget; name = {0}; buildPhases = ({0}Sources);
      productType = "com.apple.product-type.{1}";
      buildConfigurationList = {0}List; };
    {0}Sources = {{isa = PBXSourcesBuildPhase; files = ({0}File); };
    {0}File = {{isa = PBXBuildFile; fileRef = {3}; };
    {0}List = {{isa = XCConfigurationList;
      buildConfigurations = ({0}Release, {0}Debug); };
    {0}Release = {{isa = XCBuildConfiguration; name = Release; buildSettings =
      {{SDKROOT = {2}; GCC_PREPROCESSOR_DEFINITIONS = "{4}"; }; };
    {0}Debug = {{isa = XCBuildConfiguration; name = Debug; buildSettings =
      {{SDKROOT = {2}; GCC_PREPROCESSOR_DEFINITIONS = "{5}"; }; };)",
                 Name, Type, Sdk, File, Release, Debug);
}

/// An iOS app, which is reported, and a Mac app share Card.m. The tests have
/// Spy.m.
void expectOutcome(const Workspace &Work, const Macros &Given,
                   const char *Reason) {
  Work.write(
      "App.xcodeproj/project.pbxproj",
      R"({archiveVersion = 1; objectVersion = 56; rootObject = Root; objects = {
    Root = {isa = PBXProject; mainGroup = Main; targets = (App, Mac, Tests);
      buildConfigurationList = List; };
    List = {isa = XCConfigurationList; buildConfigurations = (Release, Debug); };
    Release = {isa = XCBuildConfiguration; name = Release; buildSettings = {}; };
    Debug = {isa = XCBuildConfiguration; name = Debug; buildSettings = {}; };
    Main = {isa = PBXGroup; children = (Card, Spy); sourceTree = "<group>"; };
    Card = {isa = PBXFileReference; path = Card.m; sourceTree = "<group>"; };
    Spy = {isa = PBXFileReference; path = Spy.m; sourceTree = "<group>"; };)" +
          target("App", "application", "iphoneos", "Card", Given.Release,
                 Given.Debug) +
          target("Mac", "application", "macosx", "Card", Given.Mac, Given.Mac) +
          target("Tests", "bundle.unit-test", "iphoneos", "Spy", Given.Tests,
                 Given.Tests) +
          "}; }");
  const Result Fix = Work.run({"fix", "--xcode-target", "App"});
  EXPECT_EQ(Fix.Status, 0) << Fix;
  EXPECT_EQ(Fix.Out.empty(), Reason != nullptr) << Fix;
  EXPECT_THAT(Fix.Err, HasSubstr(Reason ? Reason : "The diff edits"));
  EXPECT_EQ(Work.run({"check", "--xcode-target", "App"}).Status,
            Reason ? 0 : 1);
}

TEST(EveryBuild, AnotherConfigurationOrPlatformCanObject) {
  const Workspace Work;
  Work.write("Spy.m", "");
  Work.write("Card.m", R"(#import <objc/NSObject.h>
@interface Card : NSObject
@end
@implementation Card {
  char _a;
  WIDE _p AFTER(a);
  char _b AFTER(p);
  WIDE _q AFTER(b);
}
@end
)");
  const std::string Plain = "WIDE=double AFTER(x)=",
                    Chained = Plain + "__attribute__((guarded_by(_##x)))";
  expectOutcome(Work, {Plain}, nullptr);
  expectOutcome(Work, {.Release = Plain, .Debug = Chained}, "get the error");
  expectOutcome(Work, {.Release = Plain, .Mac = Chained}, "get the error");
}

TEST(EveryBuild, AClassMayNotGrowInAnotherConfiguration) {
  const Workspace Work;
  Work.write("Spy.m", "");
  Work.write("Card.m", R"(#import <objc/NSObject.h>
@interface Card : NSObject
@end
@implementation Card {
  char _a;
  P _p;
  B _b;
  double _q;
}
@end
)");
  expectOutcome(Work, {"P=double B=char"}, nullptr);
  expectOutcome(Work,
                {.Release = "P=double B=char", .Debug = "P=char B=double"},
                "would grow");
}

TEST(EveryBuild, AClassIsComparedThoughItsSuperclassIsUnknown) {
  const Workspace Work;
  Work.write("Spy.m", "");
  Work.write("Card.m", R"(#import <objc/NSObject.h>
@interface Base : NSObject
@end
@interface Card : Base
@end
@implementation Card {
  char _a;
  P _p;
  B _b;
  double _q;
}
@end
@implementation Base {
  HIDDEN _first, _second;
}
@end
)");
  const std::string Release = "P=double B=char HIDDEN=long";
  expectOutcome(Work, {Release, "P=double B=char"}, nullptr);
  expectOutcome(Work, {Release, "P=char B=double", Release, Release},
                "would grow");
}

TEST(EveryBuild, ATestTargetCanObject) {
  const Workspace Work;
  Work.copyCase("fix/header-unused");
  Work.write(".git/HEAD", "");
  Work.write("Card.m", Work.read("Base.m"));
  Work.write("Base.m", "");
  Work.write("Spy.m", R"(#import "Base.h"
@interface Spy : Base
@end
@implementation Spy
- (double)peek { return PEEK(scale); }
@end
)");
  expectOutcome(Work, {"PEEK(x)=0"}, nullptr);
  expectOutcome(Work, {.Release = "", .Tests = "PEEK(x)=_##x"},
                "Spy.m would get the error");

  // Only its imports tie this one to the class.
  Work.write("Spy.h", "#import \"Base.h\"\n");
  Work.write("Spy.m", R"(#import "Spy.h"
@implementation Base (Spy)
- (double)peek { return PEEK(scale); }
@end
)");
  expectOutcome(Work, {"PEEK(x)=0"}, nullptr);
  expectOutcome(Work, {.Release = "", .Tests = "PEEK(x)=_##x"},
                "Spy.m would get the error");
}

TEST(EveryBuild, AFileThatWasNotAskedAboutCanObject) {
  const Workspace Work;
  Work.copyCase("fix/header-unused");
  Work.write(".git/HEAD", "");
  Work.write(
      "0.m",
      "#import \"Base.h\"\n@interface Peek : Base\n@end\n@implementation Peek\n"
      "- (double)peek { return IVAR(scale); }\n@end\n");
  // With this many, a run on one file leaves the others out.
  std::string Entries;
  auto Add = [&](const std::string &File) {
    Entries += formatv(R"({{"directory": "{0}", "file": "{1}", "command":
      "clang -target arm64-apple-ios15 -DIVAR(x)=_##x -c {1}"},)",
                       Work.root(), File);
  };
  Add("Base.m");
  Add("0.m");
  for (int Number = 1; Number < 30; ++Number)
    Add(Work.write(std::to_string(Number) + ".m", ""));
  Work.write("compile_commands.json", "[" + Entries + "]");
  const Result Fix = Work.run({"fix", "Base.m"});
  EXPECT_THAT(Fix.Err, HasSubstr("0.m would get the error")) << Fix;
}

} // namespace
