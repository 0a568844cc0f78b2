// Sources with no build system, written with a Mac's habits.

#include "test/support/Workspace.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

const std::string UsesT =
    "@interface A : NSObject { T t; } @end\n@implementation A @end\n";

TEST(Folder, FindsHeadersByNameInAnyCase) {
  for (std::string Import : {"\"Types.h\"", "\"types.H\"", "<Kit/Types.h>",
                             "<Types.h>", "\"../MODÈL one/types.h\""}) {
    Workspace Space;
    Space.write("ModÈl one/Types.h",
                "\xEF\xBB\xBF#import <Foundation/Foundation.h>\r\n#import "
                "\"Size.h\"\r\ntypedef char T[SIZE];\r\n");
    Space.write("ModÈl one/Size.h", "#define SIZE 5");
    Space.write("Other/Size.h", "#define SIZE 9");
    Space.write("App/A.m", ("#import " + Import).append("\n" + UsesT));
    Result Run = Space.report({"."});
    EXPECT_EQ(Run.size("A"), Import == "<Kit/Types.h>" ? "~13" : "13")
        << Import << Run;
    EXPECT_EQ(Run.Err, "");
  }
}

TEST(Folder, PrefersItsOwnHeaderToTheSdks) {
  Workspace Space;
  Space.write("Model/Time.h", "typedef char T;");
  Space.write("App/A.m",
              "#import <Foundation/Foundation.h>\n#import \"Time.h\"\n" +
                  UsesT);
  EXPECT_EQ(Space.report({"."}).size("A"), "9");
}

TEST(Folder, TakesNoHeaderOfItsOwnForPartOfApplesFrameworks) {
  Workspace Space;
  Space.write("Compatibility/UIColor.h", "");
  Space.write("A.m", "#import <Foundation/Foundation.h>\n"
                     "#if __has_include(<UIKit/UIColor.h>) || "
                     "__has_include(<UIKitCore/UIColor.h>)\n"
                     "typedef int T;\n#else\ntypedef char T;\n#endif\n" +
                         UsesT);
  EXPECT_EQ(Space.report({".", "--target", "arm64-apple-macos13"}).size("A"),
            "9");
}

TEST(Folder, IgnoresAnotherPlatformsVersionOfAnSdkClass) {
  Workspace Space;
  Space.write(
      "View.macos.m",
      "#import <UIKit/UIKit.h>\n@implementation UIView { char a[64]; } @end\n");
  Space.write("A.m", "#import <UIKit/UIKit.h>\n@interface A : UIView { int a; "
                     "} @end\n@implementation A @end\n");
  Result Run = Space.report({".", "--system-sizes", "none"});
  EXPECT_EQ(Run.size("A"), ">=12");
  EXPECT_THAT(Run.Err, HasSubstr("View.macos.m:2:17: warning: ignoring"));
}

TEST(Folder, FindsXCTestBesideARealSdk) {
  Workspace Space;
  std::string Developer = "iPhoneOS.platform/Developer/";
  Space.write(Developer + "SDKs/iPhoneOS.sdk/usr/include/Root.h",
              "@interface NSObject { Class isa; } @end");
  Space.write(Developer +
                  "Library/Frameworks/XCTest.framework/Headers/XCTest.h",
              "#import <Root.h>\ntypedef char T;");
  Space.write("App/A.m", "#import <XCTest/XCTest.h>\n" + UsesT);
  EXPECT_EQ(
      Space.report({"App", "--sdk", Developer + "SDKs/iPhoneOS.sdk"}).size("A"),
      "9");
}

TEST(Folder, NamesAnAmbiguousHeader) {
  Workspace Space;
  Space.write("One/Types.h", "typedef char T;");
  Space.write("Two/Types.h", "typedef int T;");
  Space.write("App/A.m",
              "#import <Foundation/Foundation.h>\n#import \"Types.h\"\n" +
                  UsesT);
  Result Run = Space.report({"."});
  EXPECT_EQ(Run.size("A"), "unknown");
  EXPECT_THAT(Run.Out,
              HasSubstr("'Types.h' is ambiguous: One/Types.h or Two/Types.h"));
  EXPECT_EQ(Space.report({".", "--", "-ITwo"}).size("A"), "12");

  Space.write("App/Model/Types.h", "typedef short T;");
  Run = Space.report({"."});
  EXPECT_EQ(Run.size("A"), "~10");
  EXPECT_THAT(Run.Out, HasSubstr("'Types.h' is App/Model/Types.h"));
}

TEST(Folder, AnotherLibrarysHeaderOfTheSameNameIsAGuess) {
  for (const auto &[Import, Size] : {std::pair("<Charts/Version.h>", "9"),
                                     std::pair("<PlayerKit/Version.h>", "~9"),
                                     std::pair("\"Version.h\"", "~9")}) {
    Workspace Space;
    Space.write("PlayerKit/Pods/Charts/Sources/Version.h", "typedef char T;");
    Space.write("PlayerKit/App/A.m",
                "#import <Foundation/Foundation.h>\n#import " +
                    std::string(Import) + "\n" + UsesT);
    EXPECT_EQ(Space.report({"."}).size("A"), Size) << Import;
  }
}

TEST(Folder, TheMacrosOfAPickedPrefixHeaderAreGuesses) {
  const Workspace Space;
  Space.write("App-Prefix.pch",
              "#import <Foundation/Foundation.h>\n#define WIDE\n");
  Space.write("A.m",
              "#ifdef WIDE\ntypedef long T;\n#else\ntypedef char T;\n#endif\n" +
                  UsesT +
                  "@interface B : NSObject @end\n@implementation B @end\n");
  const Result Run = Space.report({"."});
  EXPECT_EQ(Run.size("A"), "~16");
  EXPECT_EQ(Run.size("B"), "8");
  EXPECT_EQ(Space.report({".", "--", "-include", "App-Prefix.pch"}).size("A"),
            "16");
}

TEST(Folder, ReadsWhatCannotBeArcAsMrc) {
  auto HasDestructor = [](const std::string &Body) {
    Workspace Space;
    Space.write("A.m", "#import <Foundation/Foundation.h>\n@interface A : "
                       "NSObject { id a; } @end\n"
                       "@implementation A\n- (void)run {\n" +
                           Body + "\n}\n@end\n");
    return Space.report({"."}).classNamed("A").getBoolean("hasCxxDtor");
  };
  EXPECT_EQ(HasDestructor("[a release];"), false);
  EXPECT_EQ(HasDestructor("[super dealloc];"), false);
  EXPECT_EQ(HasDestructor("int release = 0; a[release] = @selector(retain);"),
            true);
  EXPECT_EQ(HasDestructor("#if !__has_feature(objc_arc)\n[a release];\n#endif"),
            true);
}

TEST(Folder, ListsAClassWithNoImplementationOnlyIfItsFileIsNamed) {
  Workspace Space;
  Space.write("A.h", "#import <Foundation/Foundation.h>\n@interface A : "
                     "NSObject { int a; } @end\n");
  Space.write(
      "B.m",
      "#import \"A.h\"\n@interface B : A @end\n@implementation B @end\n");
  EXPECT_EQ(Space.report({"A.h"}).size("A"), ">=12");
  EXPECT_EQ(Space.report({"."}).json().getArray("classes")->size(), 1U);
}

} // namespace
