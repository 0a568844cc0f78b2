// Methods and bodies are passed over unread, unless they can bear on a layout.

#include "Snippets.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

/// The size of class A, in a build whose flags are all known.
std::string sizeOfA(const std::string &Code,
                    const std::string &Arc = "-fobjc-arc") {
  return analyse(Code, "a.m", {"--", Arc, "-target", "arm64-apple-ios15"})
      .size("A");
}

const std::string Packed = "struct S { char a; long b; };\n@interface A : "
                           "NSObject { struct S s; } @end\n@implementation A "
                           "@end\n";

TEST(SkippedMethod, CountsIfItIsAnAccessor) {
  const std::string Getter = "- (void)first {}\n- (int)n { return 0; }\n";
  EXPECT_EQ(sizeOfA(classA("@property int n;", Getter)), "12");
  EXPECT_EQ(
      sizeOfA(classA("@property int n;", Getter + "- (void)setN:(int)n {}")),
      "8");
  EXPECT_EQ(sizeOfA(classA("@property(setter=put:) int n;",
                           Getter + "- (void)put:(int)n {}")),
            "8");
  EXPECT_EQ(
      sizeOfA("#define PUT setN\n" +
              classA("@property int n;", Getter + "- (void)PUT:(int)n {}")),
      "8");
}

TEST(SkippedMethod, KeepsWhatItsMacrosDeclare) {
  EXPECT_EQ(sizeOfA("#define AND_MORE ; @property long more\n" +
                    classA("\n- (void)run AND_MORE;")),
            "16");
  EXPECT_EQ(sizeOfA("#define NEXT } - (int)n {\n" +
                    classA("@property(readonly) int n;",
                           "- (void)a:(int)a b:(int)b { NEXT return 0; }")),
            "8");
}

TEST(SkippedMethod, LeavesTheFirstOfAProtocolInIt) {
  EXPECT_EQ(sizeOfA("@protocol P\n- (void)run;\n@property long n;\n@end\n" +
                    classA("<P>", "@synthesize n;")),
            "16");
}

TEST(SkippedMethod, IsNoPartOfTheHeadBeforeIt) {
  EXPECT_EQ(analyse(classA("\n#ifdef BETA\n- (void)run;\n#endif\n"), "a.m",
                    {"--", "-fobjc-arc"})
                .size("A"),
            "8");
}

TEST(SkippedMethod, IsReadIfATypeDependsOnIt) {
  const std::string Methods =
      "@interface B : NSObject\n- (void)run;\n- (char)tag;\n@end\n";
  for (const char *Arc : {"-fobjc-arc", "-fno-objc-arc"})
    for (const char *Alias : {"typedef __typeof__([(B *)0 tag]) Tag;\n",
                              "typedef __typeof__(((B *)0).tag) Tag;\n"})
      EXPECT_EQ(sizeOfA(Methods + Alias + classA("{ Tag t; }"), Arc), "9")
          << Arc << Alias;
}

TEST(SkippedMethod, IsReadIfAVariableTakesItsTypeOrValueFromIt) {
  const std::string Methods =
      "@interface B : NSObject\n+ (void)run;\n+ (char)tag;\n@end\n";
  for (const char *Alias :
       {"static auto Made = [B tag];\nusing Tag = decltype(Made);\n",
        "const int Count = sizeof([B tag]);\nusing Tag = char[Count];\n",
        "const int Count = 1 ? 1 : [B tag];\nusing Tag = char[Count];\n",
        "static char Made = [B tag];\nusing Tag = decltype(Made);\n"})
    EXPECT_EQ(analyse(Methods + Alias + classA("{ Tag t; }"), "a.mm",
                      {"--", "-fobjc-arc"})
                  .size("A"),
              "9")
        << Alias;
}

TEST(UnknownMethod, GivesNoSizeToItsResult) {
  const Result Run = analyse(classA("{ __typeof__([@\"\" isOdd]) b; }"), "a.m",
                             {"--", "-fno-objc-arc"});
  EXPECT_EQ(Run.size("A"), "unknown");
  EXPECT_THAT(Run.Out, HasSubstr("unknown method 'isOdd'"));
}

TEST(SkippedBody, KeepsWhatReachesOutOfIt) {
  EXPECT_EQ(sizeOfA("void f(void) { g(\"}\", '}'); /* } */ }\n" + Packed),
            "24");
  EXPECT_EQ(sizeOfA("void f(void) {\n#pragma pack(1)\n}\n" + Packed), "17");
  EXPECT_EQ(sizeOfA("#define TIGHT _Pragma(\"pack(1)\")\n#define USE TIGHT\n"
                    "void f(void) { USE }\n" +
                    Packed),
            "17");
  EXPECT_EQ(sizeOfA("#define TIGHT _Pragma(\"pack(1)\")\n#define JOIN(a, b) "
                    "a##b\nvoid f(void) { JOIN(TI, GHT) }\n" +
                    Packed),
            "17");
  EXPECT_EQ(sizeOfA("#define ID __COUNTER__\nvoid f(void) { g(ID, ID); }\n" +
                    classA("{ char c[__COUNTER__]; }")),
            "10");
}

} // namespace
