// One process finishes several files. What the text of one declares or changes
// must not reach the next.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace objclayout::test;

namespace {

class OwnText : public testing::Test {
protected:
  /// The report on a file with \p Other, amid files that each have \p Own with
  /// their number for each '$'. Class C2 is parsed after that file, and C4
  /// before it.
  Result report(const std::string &Header, const std::string &Other,
                StringRef Own) {
    Space.write("Shared.h", RootClass + Header + "\n");
    Words Sources;
    for (unsigned Index = 0; Index < 7; ++Index) {
      const std::string Text =
          Index == 3 ? Other : join(split(Own, '$'), utostr(Index));
      Space.write(Sources.emplace_back(utostr(Index) + ".m"),
                  "#import \"Shared.h\"\n" + Text + "\n");
    }
    writeDatabase(Space, Sources, {"-fobjc-arc", "-target", Ios.Triple});
    const Result Shared = Space.report({"--no-cache", "-j1"});
    EXPECT_EQ(Shared.Out, Space.report({"--no-cache", "--no-share"}).Out);
    return Shared;
  }

  std::string sizeAfter(const std::string &Header, const std::string &Other,
                        const std::string &Ivars) {
    return report(Header,
                  Other + "\n@interface O : NSObject @end\n"
                          "@implementation O @end",
                  "@interface C$ : NSObject { " + Ivars +
                      " } @end\n@implementation C$ @end")
        .size("C2");
  }

  Workspace Space;
};

// clang-format off
TEST_F(OwnText, HidesTheIvarsOfASuperclass) {
  const Result Run = report("@interface Base : NSObject @end", "@implementation Base { char hidden; } @end",
                            "@interface C$ : Base { char c; long l; } @end @implementation C$ @end");
  // The runtime slides both ivars by 8. Seen together, the two chars would touch.
  EXPECT_EQ(Run.size("C2"), "32");
  EXPECT_EQ(Run.size("C4"), "32");
}

TEST_F(OwnText, HidesItsTypesAndConstants) {
  EXPECT_EQ(sizeAfter("", "typedef long T;", "T t;"), "unknown");
  EXPECT_EQ(sizeAfter("struct S;", "struct S { long l; };", "struct S s;"), "unknown");
  EXPECT_EQ(sizeAfter("extern const int N;", "const int N = 4;", "char c[N];"), "unknown");
}

TEST_F(OwnText, LeavesTheDefinitionsOfAHeaderAlone) {
  EXPECT_EQ(sizeAfter("struct S { int i; };", "struct S { long l; };", "struct S s;"), "12");
  EXPECT_EQ(sizeAfter("typedef int T;", "typedef long T;", "T t;"), "12");
}

TEST_F(OwnText, HidesItsExtensionOfASuperclass) {
  const std::string Extension = "@interface Base () @property (readwrite) int n; @end\n";
  const Result Run = report("@interface Base : NSObject @property (readonly) int n; @end",
                            Extension, Extension + "@interface C$ : Base @end @implementation C$ @end");
  EXPECT_THAT(Run.Out, testing::Not(testing::HasSubstr("previous declaration")));
}

TEST_F(OwnText, EndsItsPragmas) {
  EXPECT_EQ(sizeAfter("", "#pragma pack(1)", "struct { char c; int i; } s;"), "16");
  EXPECT_EQ(sizeAfter("", "int i;\n#pragma clang diagnostic ignored \"-Wimplicit-int\"", "const n;"), "unknown");
  EXPECT_EQ(sizeAfter("", "int i;\n#define T long\n#pragma push_macro(\"T\")", "\n#pragma pop_macro(\"T\")\nT t;"), "unknown");
}

TEST_F(OwnText, KeepsItsGuessesAndErrors) {
  EXPECT_EQ(sizeAfter("", "#import \"Missing.h\"", "int i;"), "12");
  EXPECT_EQ(sizeAfter("", "#error no", "int i;"), "12");
  EXPECT_EQ(report("", "@interface O : NSObject {", "@interface C$ : NSObject @end @implementation C$ @end").size("C2"), "8");
}

TEST_F(OwnText, LeavesTheOwnershipOfAProtocolsPropertyAlone) {
  const Result Run = report("@protocol P @property(readonly) id item; @end",
                            "@interface O : NSObject <P> { __weak id _item; } @end @implementation O @synthesize item = _item; @end",
                            "@interface C$ : NSObject <P> @end @implementation C$ @synthesize item; @end");
  EXPECT_EQ(Run.size("C2"), "16");
}
// clang-format on

} // namespace
