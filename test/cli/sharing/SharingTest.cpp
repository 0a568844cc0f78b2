// A header that is parsed once for many files must never change a result.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace objclayout::test;

namespace {

/// Makes a header large enough to be worth sharing.
const std::string Ballast = "/*" + std::string(50'000, '.') + "*/\n";

std::string classWith(const std::string &Name, const std::string &Ivars) {
  return "\n@interface " + Name + " : NSObject { " + Ivars +
         " } @end\n@implementation " + Name + " @end\n";
}

class Sharing : public testing::Test {
protected:
  void SetUp() override {
    Space.write("sdk/usr/include/Kit.h",
                Ballast + "#import <Root.h>\n#ifdef WIDE\ntypedef long "
                          "T;\n#else\ntypedef short T;\n#endif\n"
                          "struct S { char a; N b; };\n#define FROM_KIT 3\n");
    Space.write("sdk/usr/include/Root.h", RootClass + "typedef int N;\n");
  }

  /// Analyses \p Odd among files that all begin with \p Usual.
  Result withOddOne(const std::string &Odd,
                    const std::string &Usual = "#import <Kit.h>\n") {
    Words Sources = {"Odd.m"};
    Space.write("Odd.m", Odd);
    for (std::string Name : {"A", "B", "C", "Z"})
      Space.write(Sources.emplace_back(Name + ".m"),
                  Usual + classWith(Name, "int a;"));
    writeDatabase(Space, Sources,
                  {"-target", Ios.Triple, "-isysroot", Space.path("sdk")});
    Result Shared = Space.report({"--no-cache", "--stats", "-j1"});
    EXPECT_EQ(Shared.Out, Space.report({"--no-cache", "--no-share"}).Out);
    EXPECT_THAT(Shared.Err, testing::ContainsRegex("[45] shared imports"))
        << "the test would prove nothing";
    return Shared;
  }

  Workspace Space;
};

TEST_F(Sharing, ServesAFileThatReachesTheHeaderThroughItsOwn) {
  Space.write("Odd.h",
              "#ifndef ODD_H\n#define ODD_H\n@class Other;\n#import "
              "<Root.h>\ntypedef char Own;\n#import <Kit.h>\n#endif\n");
  Result Run =
      withOddOne("#import \"Odd.h\"" + classWith("Odd", "T t; Own o;"));
  EXPECT_EQ(Run.size("Odd"), "11");
  EXPECT_THAT(Run.Err, testing::HasSubstr("5 shared imports"));
}

TEST_F(Sharing, MacroTestedByTheHeader) {
  EXPECT_EQ(
      withOddOne("#define WIDE\n#import <Kit.h>" + classWith("Odd", "T t;"))
          .size("Odd"),
      "16");
}

TEST_F(Sharing, MacroThatRenamesAWordOfTheHeader) {
  EXPECT_EQ(withOddOne("#import <Root.h>\n#define N char\n#import <Kit.h>" +
                       classWith("Odd", "struct S s;"))
                .size("Odd"),
            "10");
}

TEST_F(Sharing, MacroOfTheHeaderTestedBeforeIt) {
  EXPECT_EQ(withOddOne("#ifdef FROM_KIT\ntypedef long U;\n#else\ntypedef char "
                       "U;\n#endif\n#import <Kit.h>" +
                       classWith("Odd", "U u;"))
                .size("Odd"),
            "9");
}

TEST_F(Sharing, MacroThatTheHeaderRedefines) {
  EXPECT_EQ(withOddOne("#define FROM_KIT 9\n#import <Kit.h>" +
                       classWith("Odd", "char c[FROM_KIT];"))
                .size("Odd"),
            "11");
}

TEST_F(Sharing, FileThatNeverImportsItAndReusesAName) {
  std::string Own = "typedef double T;" + classWith("Odd", "T t;");
  EXPECT_EQ(withOddOne("#import <Root.h>\n" + Own).size("Odd"), "16");
  EXPECT_EQ(
      withOddOne("#import <Root.h>\n#if 1 - 1\n#import <Kit.h>\n#endif\n" + Own)
          .size("Odd"),
      "16");
}

TEST_F(Sharing, PragmaInForce) {
  EXPECT_EQ(withOddOne("#pragma pack(1)\n#import <Kit.h>\n#pragma pack()" +
                       classWith("Odd", "struct S s;"))
                .size("Odd"),
            "13");
}

TEST_F(Sharing, TypeUsedBeforeItsImport) {
  EXPECT_EQ(withOddOne("#import <Root.h>\ntypedef T Early;\n#import <Kit.h>" +
                       classWith("Odd", "Early e;"))
                .size("Odd"),
            "unknown");
}

TEST_F(Sharing, HeadersThatDependOnTheirOrder) {
  Space.write("sdk/usr/include/Wide.h", Ballast + "#define WIDE\n");
  EXPECT_EQ(
      withOddOne("#import <Wide.h>\n#import <Kit.h>" + classWith("Odd", "T t;"),
                 "#import <Kit.h>\n#import <Wide.h>\n")
          .size("Odd"),
      "16");
}

TEST_F(Sharing, ExtensionsKeepTheirOrder) {
  Space.write("Odd.h", "#import <Kit.h>\n@interface Odd : NSObject @end\n");
  Space.write("One.h",
              Ballast +
                  "#import \"Odd.h\"\n@interface Odd () { char c; } @end\n");
  Space.write("Two.h",
              Ballast +
                  "#import \"Odd.h\"\n@interface Odd () { long l; } @end\n");
  EXPECT_EQ(
      withOddOne(
          "#import \"Two.h\"\n#import \"One.h\"\n@implementation Odd @end\n",
          "#import \"One.h\"\n#import \"Two.h\"\n")
          .size("Odd"),
      "24");
}

TEST_F(Sharing, ExtensionImportedAfterASubclass) {
  Space.write("Base.h", "#import <Kit.h>\n@interface Base : NSObject @end\n");
  Space.write("More.h",
              Ballast +
                  "#import \"Base.h\"\n@interface Base () { long l; } @end\n");
  Result Run =
      withOddOne("#import \"Base.h\"\n@interface Odd : Base { char c; } @end "
                 "@implementation Odd @end\n#import \"More.h\"\n",
                 "#import \"More.h\"\n");
  EXPECT_EQ(Run.classNamed("Odd").getInteger("compiledStart"), 8);
}

TEST_F(Sharing, UnguardedHeaderIncludedTwice) {
  Space.write("Step.h",
              Ballast + "#ifdef ONCE\n#define TWICE\n#endif\n#define ONCE\n");
  std::string Odd =
      "#import <Kit.h>\n#include \"Step.h\"\n#include \"Step.h\"" +
      classWith("Odd", "\n#ifdef TWICE\nint a;\n#endif\n");
  EXPECT_EQ(
      withOddOne(Odd, "#import <Kit.h>\n#import \"Step.h\"\n").size("Odd"),
      "12");
}

TEST_F(Sharing, HeaderReachedThroughALinkWithOtherNeighbours) {
  Space.write("real/Lib.h", Ballast + "#import <Kit.h>\n#import \"Size.h\"\n");
  Space.write("real/Size.h", "typedef char U;");
  Space.write("linked/Size.h", "typedef long U;");
  Space.exec({"ln", "-s", "../real/Lib.h", "linked/Lib.h"});
  EXPECT_EQ(withOddOne("#import \"linked/Lib.h\"" + classWith("Odd", "U u;"),
                       "#import \"real/Lib.h\"\n")
                .size("Odd"),
            "16");
}

TEST(RandomSharing, ShuffledImportsAndMacrosChangeNothing) {
  for (unsigned Seed = 0; Seed < 8; ++Seed) {
    Dice Roll(Seed);
    Workspace Space;
    Space.write("Root.h", RootClass);
    auto Step = [&](unsigned Headers) -> std::string {
      std::string Macro = "M" + utostr(Roll.below(12));
      if (Headers && Roll.chance(75))
        return "#import \"H" + utostr(Roll.below(Headers)) + ".h\"\n";
      return Roll.chance(70) ? "#define " + Macro + "\n"
                             : "#undef " + Macro + "\n";
    };
    std::string Ivars;
    for (unsigned Header = 0; Header < 6; ++Header) {
      std::string Name = "H" + utostr(Header), Text = Ballast + Step(Header);
      Text += formatv(
          "#ifdef M{0}\n#define {1} long\n#else\n#define {1} char\n#endif\n",
          Roll.below(12), Name);
      Space.write(Name + ".h", Text + Step(Header));
      Ivars += formatv("\n#ifdef {0}\n{0} v{0};\n#endif\n", Name);
    }
    Words Sources;
    for (unsigned File = 0; File < 30; ++File) {
      std::string Name = "C" + utostr(File), Text = "#import \"Root.h\"\n";
      for (unsigned Left = 5; Left; --Left)
        Text += Step(6);
      Space.write(Sources.emplace_back(Name + ".m"),
                  Text + classWith(Name, Ivars));
    }
    writeDatabase(Space, Sources, {"-target", Ios.Triple});
    Result Shared = Space.report({"--no-cache", "--stats", "-j2"});
    EXPECT_EQ(Shared.Out, Space.report({"--no-cache", "--no-share"}).Out)
        << "seed " << Seed;
    EXPECT_THAT(Shared.Err, testing::Not(testing::HasSubstr(" 0 shared")));
  }
}

} // namespace
