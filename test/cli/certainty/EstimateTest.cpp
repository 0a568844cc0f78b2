// What rests on a guess is an estimate that names it, and nothing else is.

#include "Snippets.h"
#include "test/support/Generators.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;
using testing::Not;

namespace {

/// "16", or "~16 guessed-macro:BETA" with each assumption.
std::string outcome(const Result &Run, const std::string &Name = "A") {
  std::string Text = Run.size(Name);
  const llvm::json::Object Class = Run.classNamed(Name);
  if (const llvm::json::Array *Assumptions = Class.getArray("assumptions"))
    for (const llvm::json::Value &Each : *Assumptions)
      Text += (" " + *Each.getAsObject()->getString("kind") + ":" +
               *Each.getAsObject()->getString("subject"))
                  .str();
  return Text;
}

/// Class A with one int, and another under this condition.
std::string underIf(const std::string &Condition) {
  return classA("{ int a;\n#if " + Condition + "\n int b;\n#endif\n}");
}

const std::string HoldsStruct =
    "struct S { char a; int b; };\n" + classA("{ struct S s; }");
const std::string Bystander =
    "@interface Z : NSObject { NSRange r; }\n@property id "
    "p;\n@end\n@implementation Z @end\n";

TEST(MissingHeader, WeighsOnEveryClassAfterItAndSaysNothingElse) {
  const Result Run =
      analyse(Bystander + Vendor + "#import \"Any.h\"\n@import Kit;\n" +
              classA("<VendorDelegate>\n@property VendorView *view;",
                     "- (void)set:(id)_view { p.self.order = _view; }"));
  EXPECT_EQ(outcome(Run), "~16 missing-header:Any.h missing-header:Kit/Kit.h "
                          "missing-header:Vendor/Vendor.h");
  EXPECT_EQ(outcome(Run, "Z"), "32");
  EXPECT_EQ(Run.Err.find("Vendor"), std::string::npos) << Run;
}

TEST(MissingHeader, IsHarmlessIfItIsXcodesOrApples) {
  const Result Run = analyse(
      "#import \"App-Swift.h\"\n#import <Kit/Kit-Swift.h>\n#import "
      "\"GeneratedAssetSymbols.h\"\n"
      "#import <sandbox.h>\n#import <sys/proc_info.h>\n#import "
      "<curses.h>\n#import <getopt.h>\n"
      "#import <libxml/parser.h>\n#import <OpenDirectory/OpenDirectory.h>\n" +
          classA("{ xmlDocPtr a; char b[1 << NSMaxXEdge]; }"),
      "a.m", {"--target", "arm64-apple-macos14"});
  EXPECT_EQ(outcome(Run), "20");
  EXPECT_EQ(Run.Err, "");
}

TEST(MissingHeader, IsNotHiddenByASystemHeaderInAnotherCase) {
  EXPECT_EQ(outcome(analyse("#import \"Time.h\"\n" + classA(""))),
            "~8 guessed-header:Time.h");
  EXPECT_EQ(outcome(analyse("#import \"time.h\"\n" + classA(""))), "8");
}

TEST(MissingHeader, AccountsForAnErrorDirectiveUnderAnIf) {
  const std::string Check =
      "#if PB_VERSION != 30\n#error regenerate\n#endif\n" + classA("");
  const Result Run = analyse(Vendor + Check, "a.m", {"--", "-UPB_VERSION"});
  EXPECT_EQ(outcome(Run), "~8 missing-header:Vendor/Vendor.h");
  EXPECT_EQ(Run.Status, 0);
  EXPECT_EQ(outcome(analyse(Check)), "~8 guessed-macro:PB_VERSION");
  EXPECT_EQ(outcome(analyse(Check, "a.m", {"--", "-DPB_VERSION=1"})),
            "unknown");
}

TEST(MissingHeader, MayDeclareASuperclasssProtocol) {
  const std::string Base = "#import \"App-Swift.h\"\n@interface B : NSObject "
                           "<Foo> @end\n@implementation B @end\n";
  const Result Run = analyse(
      Base +
      "@interface A : B\n@property int a;\n@end\n@implementation A @end\n"
      "@interface C : B { int c; } @end\n@implementation C @end");
  EXPECT_EQ(outcome(Run), "~12 missing-header:App-Swift.h");
  EXPECT_EQ(outcome(Run, "C"), "12");
}

TEST(HasInclude, IsAGuessOnlyIfASearchPathIsAbsent) {
  const Workspace Space;
  Space.write("a.m", "#import <Foundation/Foundation.h>\n" +
                         underIf("__has_include(<Kit/Kit.h>)"));
  writeDatabase(Space, {"a.m"}, {"-target", "arm64-apple-ios15.0", "-IPods"});
  EXPECT_EQ(outcome(Space.report({})), "~12 missing-header:Kit/Kit.h");
  Space.write("Pods/Other.h", "");
  EXPECT_EQ(outcome(Space.report({})), "12");
}

TEST(GuessedMacro, MakesAnEstimateOfWhatItCouldChange) {
  const std::string Getter = "- (int)a { return 0; }\n",
                    Empty = "@interface A : NSObject @end\n";
  for (const std::string &Code : {
           underIf("X"),
           classA("\n#ifdef X\n{ int a; }\n#endif\n"),
           classA("\n#ifndef X\n{ int a; }\n#endif\n"),
           classA("\n#if defined(X)\n@property int a;\n#endif\n"),
           classA("@property(readonly) int a;",
                  "#ifndef X\n" + Getter + "#endif"),
           classA("@property(readonly) int a;",
                  "#if 0\n#elif X\n" + Getter + "#endif"),
           classA("@property int a;", "#if X\n@dynamic a;\n#endif"),
           "#if X\ntypedef long T;\n#else\ntypedef int T;\n#endif\n" +
               classA("{ T a; }"),
           "#ifndef X\n#define X 2\n#endif\n" + classA("{ int a[X]; }"),
           "#if X\n#define T long\n#endif\ntypedef int T;\n" +
               classA("{ T a; }"),
           "#define ITEM(n) @property int n;\n" +
               classA("\n#if X\nITEM(a)\n#endif\n"),
           "#if X\n#define MORE @property int a;\n#else\n#define "
           "MORE\n#endif\n" +
               classA("\nMORE\n"),
           "#define TWICE(n) (2 * n)\n" + underIf("TWICE(X) > 1"),
           "#define TEST(n) (n)\n#define ON(n) TEST(n##X)\n#define ON_X X\n" +
               underIf("ON(ON_)"),
           "#if X\n#pragma pack(1)\n#endif\n" + HoldsStruct,
           "#if !X\n#pragma pack(1)\n#endif\n" + HoldsStruct,
           "#define PACK _Pragma(\"pack(1)\")\n#if X\nPACK\n#endif\n" +
               HoldsStruct,
           "#ifndef X\n#define X\n#endif\nX\nstruct First { int a; };\n" +
               HoldsStruct,
           "struct S { char a; int b; }\n#if "
           "X\n__attribute__((packed))\n#endif\n;\n" +
               classA("{ struct S s; }"),
           Empty + "#if X\n@interface A () { int a; } "
                   "@end\n#endif\n@implementation A @end\n",
           Empty + "#if X\n@implementation A { int a; } "
                   "@end\n#else\n@implementation A @end\n#endif\n",
           "namespace app {\n#if X\nstruct Size { double a, b; "
           "};\n#endif\nstruct S { Size s; };\n}\n" +
               classA("{ app::S s; }"),
       }) {
    const Result Run = analyse(Code + Bystander, "a.mm");
    EXPECT_THAT(outcome(Run), testing::MatchesRegex("~[0-9]+ guessed-macro:X"))
        << Code;
    EXPECT_EQ(outcome(Run, "Z"), "32") << Code;
  }
}

TEST(GuessedMacro, ReachesALayoutByAnyPath) {
  const auto Either = [](const std::string &Skipped, const std::string &Taken) {
    return "#if X\n" + Skipped + "\n#else\n" + Taken + "\n#endif\n";
  };
  const std::string
      Bases = "@interface B : NSObject @end\n@implementation B @end\n",
      Derived = "@interface A : Base @end\n@implementation A @end\n",
      Type = Either("typedef long T;", "typedef char T;"),
      Model = "#define MODEL(N, T) @interface N : NSObject { T a; } @end "
              "@implementation N @end\n";
  const std::string Cases[] = {
      Bases + Either("typedef B Base;", "typedef NSObject Base;") + Derived,
      Bases +
          Either("@compatibility_alias Base B;",
                 "@compatibility_alias Base NSObject;") +
          Derived,
      Type + "T f(void);\n" + classA("{ char a[sizeof(f())]; }"),
      Type + "struct S { T m; } *p;\n" + classA("{ char a[sizeof(p->m)]; }"),
      "namespace one { typedef int T; }\n" +
          Either("namespace n = two;", "namespace n = one;") +
          classA("{ n::T a; }"),
      Either("#define N a", "#define N b") +
          classA("@property(readonly) int a;", "- (int)N { return 0; }"),
      "@interface A : NSObject @end\n#define Other A\n" +
          Either("@interface Other () { int a; } @end", "") +
          "@implementation A @end",
      Either("#define int long", "") + classA("{ int a; }"),
      Either("#define a a[9]", "") + classA("{ int a; }"),
      Either("", "struct __attribute__((packed)) S;") + HoldsStruct,
      Model + Either("MODEL(A, long)", "MODEL(A, char)"),
      classA("@property(readonly) int a;",
             "- (void)run {\n" + Either("}\n- (int)a { return 1;", "") + "}"),
  };
  for (const std::string &Code : Cases)
    EXPECT_THAT(outcome(analyse(Code, "a.mm")),
                testing::MatchesRegex("~[0-9]+ guessed-macro:X"))
        << Code;
}

TEST(GuessedMacro, LeavesAloneWhatItCouldNot) {
  for (const std::string &Code : {
           classA("{ int a; }\n#if X\n- (void)trace;\n#endif",
                  "- (void)run {\n#if X\n int b = 0;\n#endif\n}\n#if X\n- "
                  "(void)trace {}\n#endif"),
           "#ifndef X\n" + classA("{ int a; }") + "#endif\n",
           "#ifndef A_H\n#define A_H\ntypedef int T;\n#endif\n" +
               classA("{ T a; }"),
           "#if X\n#import <UIKit/UIKit.h>\n@interface A (Trace)\n@property "
           "int b;\n@end\n#endif\n" +
               classA("{ int a; }"),
           "#ifndef CG_EXTERN_C_BEGIN\n#define "
           "CG_EXTERN_C_BEGIN\n#endif\nCG_EXTERN_C_BEGIN\nvoid "
           "f(void);\nstruct S { int a; };\n" +
               classA("{ struct S s; }"),
           "#undef X\n" + underIf("X"),
           underIf("defined(__cplusplus) && X"),
           underIf("!(1 || X) || defined(_WIN32) || "
                   "__has_feature(address_sanitizer)"),
       })
    EXPECT_EQ(outcome(analyse(Code)), "12") << Code;
}

TEST(GuessedMacro, IsSettledByAFlagOrADatabase) {
  EXPECT_EQ(outcome(analyse(underIf("X || Y"), "a.m", {"--", "-UX"})),
            "~12 guessed-macro:Y");
  EXPECT_EQ(outcome(analyse(underIf("X || Y"), "a.m", {"--", "-UX", "-DY=0"})),
            "12");
  EXPECT_EQ(outcome(analyse(underIf("X || Y"), "a.m", {"--", "-DX"})), "16");
  const Workspace Space;
  Space.write("a.m", "#import <Foundation/Foundation.h>\n" + underIf("X"));
  writeDatabase(Space, {"a.m"}, {"-target", "arm64-apple-ios15.0"});
  EXPECT_EQ(outcome(Space.report({})), "12");
}

TEST(GuessedMacro, ReachesThroughOtherMacrosAndSkippedImports) {
  EXPECT_EQ(outcome(analyse("#if X\n#define Y 1\n#endif\n" + underIf("Y"),
                            "a.m", {"--", "-UY"})),
            "~12 guessed-macro:X");
  const Workspace Space;
  Space.write("Trace.h", "#import \"More.h\"\nvoid trace(NSRange);");
  Space.write("More.h", "@interface A () { int a; } @end");
  Space.write(
      "a.m", "#import <Foundation/Foundation.h>\n@interface A : NSObject @end\n"
             "#if X\n#import \"Trace.h\"\n#endif\n@implementation A @end\n" +
                 Bystander);
  const Result Run = Space.report({"a.m"});
  EXPECT_EQ(outcome(Run), "~8 guessed-macro:X");
  EXPECT_EQ(outcome(Run, "Z"), "32");
}

TEST(GuessedMacro, IsNoGuardIfItSetsADefault) {
  EXPECT_EQ(outcome(analyse("#ifndef SCREEN_H\n#define SCREEN_H 4\n#endif\n" +
                            classA("{ char a[SCREEN_H]; }"))),
            "~12 guessed-macro:SCREEN_H");
  EXPECT_EQ(outcome(analyse("#ifndef X\n#define X\ntypedef int "
                            "T;\n#else\ntypedef long T;\n#endif\n" +
                            classA("{ T a; }"))),
            "~12 guessed-macro:X");
}

TEST(GuessedMacro, CountsInALibraryOnASystemPath) {
  const Workspace Space;
  Space.write(
      "Kit/Kit.h",
      "#ifndef KIT_H\n#define KIT_H\n#pragma GCC system_header\n"
      "#if X\ntypedef long T;\n#else\ntypedef int T;\n#endif\n#endif\n");
  Space.write("a.m", "#import <Foundation/Foundation.h>\n#import <Kit.h>\n" +
                         classA("{ T a; }"));
  EXPECT_EQ(outcome(Space.report({"a.m", "--", "-isystem", "Kit"})),
            "~12 guessed-macro:X");
}

TEST(GuessedMacro, MayBeAnUnknownNameThatCompiles) {
  EXPECT_EQ(outcome(analyse("struct S { char a; int b; } TIGHT;\n" +
                            classA("{ struct S s; }"))),
            "~16 guessed-macro:TIGHT");
  EXPECT_EQ(outcome(analyse("Extend(A, int a);\n" + classA(""))),
            "~8 guessed-macro:Extend");
}

TEST(GuessedMacro, CountsTheClassesThatItRemoves) {
  const Workspace Space;
  Space.write("a.m", "#import <Foundation/Foundation.h>\n#if BETA\n" +
                         classA("") +
                         "#endif\n#if 0\n@implementation Old @end\n#endif\n");
  EXPECT_THAT(Space.run({"a.m"}).Out,
              HasSubstr("Not shown: 1 class (A) removed by an #if that turns "
                        "on a guess about BETA."));
  EXPECT_EQ(Space.report({"a.m"}).json().getArray("omitted")->size(), 1U);
  EXPECT_THAT(Space.run({"a.m", "--", "-UBETA"}).Out,
              Not(HasSubstr("Not shown")));
}

TEST(GuessedTarget, IsSettledByTheTargetOption) {
  const std::string Old = underIf("__IPHONE_OS_VERSION_MIN_REQUIRED < 160000");
  EXPECT_THAT(outcome(analyse(Old)), HasSubstr("~12 guessed-macro:ios17"));
  EXPECT_EQ(outcome(analyse(Old, "a.m", {"--target", "arm64-apple-ios15"})),
            "16");
  for (const std::string &Code :
       {underIf("TARGET_OS_OSX"), underIf("__has_include(<AppKit/AppKit.h>)"),
        classA("{ int a[1 + TARGET_OS_TV]; }")}) {
    EXPECT_EQ(outcome(analyse(Code)), "~12 guessed-platform:ios") << Code;
    EXPECT_EQ(outcome(analyse(Code, "a.m", {"--target", "arm64-apple-ios15"})),
              "12")
        << Code;
  }
}

TEST(BuiltinSdk, AnswersAsApplesWouldOrSaysThatItMayNot) {
  const auto Outcome = [](const std::string &Condition,
                          const std::string &Sdk) {
    const Workspace Space;
    Space.write("a.m",
                "#import <Foundation/Foundation.h>\n" + underIf(Condition));
    writeDatabase(Space, {"a.m"},
                  {"-target", "arm64-apple-ios15.0", "-isysroot",
                   "/gone/iPhoneOS" + Sdk + ".sdk"});
    return Space.report({"--sdk", "builtin"}).size("A");
  };
  EXPECT_EQ(Outcome("defined(SA_NODEFER)", "16.5"), "~12");
  EXPECT_EQ(Outcome("defined(NI_MAXHOST)", "16.5"), "~16");
  EXPECT_EQ(Outcome("MAX_INPUT == 1024", "16.5"), "16");
  EXPECT_EQ(Outcome("defined(__IPHONE_13_0)", ""), "16");
  EXPECT_EQ(Outcome("defined(__IPHONE_17_0)", ""), "~16");
  EXPECT_EQ(Outcome("defined(__IPHONE_17_0)", "16.5"), "12");
  EXPECT_EQ(Outcome("defined(__IPHONE_17_0)", "17.2"), "16");
  EXPECT_EQ(Outcome("defined(__IPHONE_17_4)", "17.2"), "~16");
  EXPECT_EQ(Outcome("defined(__IPHONE_27_0)", ""), "~12");
  EXPECT_EQ(Outcome("__IPHONE_OS_VERSION_MAX_ALLOWED >= 130000", ""), "16");
  EXPECT_EQ(Outcome("__IPHONE_OS_VERSION_MAX_ALLOWED >= 180000", ""), "~16");
  EXPECT_EQ(Outcome("__has_include(<UIKit/UIKit.h>)", "16.5"), "16");
  EXPECT_EQ(Outcome("__has_include(<UIKit/UIGlassEffect.h>)", "16.5"), "~16");
  EXPECT_EQ(Outcome("__has_include(<Symbols/Symbols.h>)", "16.5"), "~16");
  EXPECT_EQ(Outcome("__has_include(<copyfile.h>)", "16.5"), "~12");
}

TEST(Compilers, DisagreeIfAnAncestorGrowsAfterADescendantIsLaidOut) {
  const std::string Interfaces =
      "@interface Base : NSObject @end\n@interface Mid : Base @end\n"
      "@interface Twin : Mid @end\n@interface A : Mid { int a; double b; } "
      "@end\n";
  const std::string Base = "@implementation Base { int c; } @end\n",
                    Mid = "@implementation Mid @end\n",
                    Twin = "@implementation Twin @end\n",
                    Leaf = "@implementation A @end\n";
  EXPECT_EQ(outcome(analyse(Interfaces + Mid + Base + Leaf)),
            "~24 guessed-compiler:Clang 21");
  EXPECT_EQ(analyse(Interfaces + Twin + Base + Mid + Leaf).size("A"), "~24");
  EXPECT_EQ(outcome(analyse(Interfaces + Base + Mid + Leaf)), "24");
  EXPECT_EQ(outcome(analyse(Interfaces + Leaf + Base + Mid)), "32");
}

TEST(Compilers, HaveTheirOwnVersions) {
  EXPECT_EQ(outcome(analyse(underIf("__clang_major__ >= 18"))),
            "~16 guessed-compiler:__clang_major__");
}

TEST(Estimates, ShowInEveryFormatWithOneLineForACause) {
  const Workspace Space;
  Space.write("a.m", "#import <Foundation/Foundation.h>\n#import "
                     "<Kit/One.h>\n#import <Kit/Two.h>\n" +
                         classA("{ id a, b; }") + Bystander);
  const std::string Text = Space.run({"a.m"}).Out;
  EXPECT_THAT(Text,
              testing::ContainsRegex(
                  "A +NSObject +~24 +~24 +~32 +~32 .* estimate \\[1\\]\n"));
  EXPECT_EQ(llvm::StringRef(Text).count("assumes that"), 1U) << Text;
  EXPECT_THAT(Text, HasSubstr("the same goes for 1 more header of Kit"));
  EXPECT_THAT(Text, HasSubstr("0 exact, 2 estimates."));
  EXPECT_THAT(Space.run({"a.m", "--format", "markdown"}).Out, HasSubstr("~32"));
  EXPECT_THAT(Space.run({"a.m", "--format", "csv"}).Out,
              HasSubstr("missing-header Kit/One.h; missing-header Kit/Two.h"));
  EXPECT_THAT(Space.run({"explain", "A", "a.m"}).Out,
              testing::AllOf(HasSubstr("~32 bytes"),
                             HasSubstr("'Kit/Two.h' changes nothing")));
}

TEST(Estimates, GrowAsExactSizesDo) {
  const Workspace Space;
  const std::string Imports = "#import <Foundation/Foundation.h>\n";
  Space.write("a.m", Imports + classA("{ id a; }"));
  Space.write("old.json", Space.report({"a.m"}).Out);
  ASSERT_EQ(Space.run({"check", "--update-baseline", "a.m"}).Status, 0);
  Space.write("a.m", Imports + Vendor + classA("{ id a; }"));
  EXPECT_EQ(Space.run({"check", "a.m"}).Status, 0);
  Space.write("a.m", Imports + Vendor + classA("{ id a, b; }"));
  EXPECT_EQ(Space.run({"check", "a.m"}).Status, 1);
  Space.write("new.json", Space.report({"a.m"}).Out);
  EXPECT_THAT(Space.run({"diff", "old.json", "new.json"}).Out,
              testing::ContainsRegex("16 → ~32 +\\+16"));
}

} // namespace
