// What an error or an unknown name may cost: nothing where that is safe, and
// else the class's figures.

#include "Snippets.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

void expectSize(const std::string &Code, const std::string &Size,
                const std::string &File = "a.m") {
  Result Run = analyse(Code, File);
  EXPECT_EQ(Run.size("A"), Size)
      << Code << Run.classNamed("A").getString("cause").value_or("").str();
  EXPECT_EQ(Run.Status, 0) << Run;
}

void expectUnknown(const std::string &Code, const std::string &Cause,
                   const std::string &File = "a.m") {
  Result Run = analyse(Code, File);
  EXPECT_EQ(Run.size("A"), "unknown") << Code;
  EXPECT_THAT(Run.classNamed("A").getString("cause").value_or("").str(),
              testing::AllOf(HasSubstr(Cause), HasSubstr(File + ":")))
      << Code;
}

TEST(Recovers, UnknownPointers) {
  for (const char *File : {"a.m", "a.mm"}) {
    expectSize(classA("{ Foo *a; const Foo *b; Foo **c; Foo<Bar> *d; Foo<Bar "
                      "*> *e; id<Bar> f; }"),
               "56", File);
    expectSize(classA("@property Foo *a; @property(copy) FooBlock b; "
                      "@property(nullable) FooRef c;"),
               "32", File);
    expectSize(classA("{ NSArray<Foo *> *a; NSDictionary<FooKey, id> *b; "
                      "NSDictionary<FooKey, Foo *> *c; }"),
               "32", File);
    expectSize("typedef void (^Done)(FooKind kind, Foo *);\n" +
                   classA("{ Done a; void (^b)(FooKind); }"),
               "24", File);
    expectSize("struct S { Foo *p; char c; };\n" + classA("{ struct S s; }"),
               "24", File);
  }
}

TEST(Recovers, UnknownCxxTypesBehindPointers) {
  const std::string Std = "#import <array>\n#import <memory>\n#import "
                          "<optional>\n#import <vector>\n";
  expectSize(
      classA("{ ns::Foo *a; const a::b::Foo *b; }\n@property ns::Foo *c;"),
      "32", "a.mm");
  expectSize(
      Std + classA("{ std::shared_ptr<Foo> a; std::weak_ptr<const ns::Foo> b; "
                   "std::unique_ptr<Foo> c; std::vector<ns::Foo> d; }"),
      "72", "a.mm");
  for (const char *Ivars :
       {"{ ns::Foo *a; ns::Foo b; }", "{ std::optional<Foo> a; }",
        "{ std::array<ns::Foo, 2> a; }", "{ std::unique_ptr<int, Foo> a; }",
        "{ std::vector<Foo>::value_type a; }",
        "{ char a[sizeof(std::shared_ptr<ns::Foo>::element_type)]; }",
        "{ std::optional<std::vector<Foo>::value_type> a; }",
        "{ std::array<std::remove_pointer_t<ns::Foo *>, 2> a; }",
        "{ char a[ns::Count * 2]; }"})
    expectUnknown(Std + classA(Ivars), "", "a.mm");
}

TEST(Recovers, ButAnUnknownPointerMayNotBeAnObject) {
  auto Flag = [](const std::string &Members) {
    return analyse(classA(Members)).classNamed("A").getBoolean("hasCxxDtor");
  };
  EXPECT_EQ(Flag("{ Foo *a; }"), std::nullopt);
  EXPECT_EQ(Flag("{ Foo *a; id b; }"), true);
  EXPECT_EQ(Flag("{ id a; Foo *b; }"), true);
  EXPECT_EQ(Flag("@property(strong) Foo *a;"), true);
  EXPECT_EQ(Flag("@property(assign) Foo *a;"), false);
}

TEST(Recovers, ErrorsThatDecideNothing) {
  expectSize(classA("{ int a; }", "- (void)run { nonsense(1 +; [self what:; }"),
             "12");
  expectSize(classA("{ int a; }\n- (FooKind)kind:(FooKind)k FOO_DEPRECATED(1);",
                    "- (FooKind)kind:(FooKind)k { return 0; }"),
             "12");
  expectSize(classA("{ int a; }",
                    "static const int k = FOO_LIMIT;\nstatic FooKind kind;\n"),
             "12");
  expectSize("FOO_EXPORT NSString *const Key;\ntypedef FooKind Kind;\n" +
                 classA("{ int a; }"),
             "~12");
  expectSize(classA("@property(readonly) FooKind kind;",
                    "- (FooKind)kind { return 0; }"),
             "8");
  expectSize(classA("@property FooKind kind;", "@dynamic kind, inherited;"),
             "8");
  expectSize("typedef NS_ENUM(char, Kind) { One = FooOne, Two FOO_NEW };\n" +
                 classA("{ Kind k; }"),
             "9");
  expectSize("@interface Foo (More)\n@property FooKind kind;\n@end\n" +
                 classA("{ int a; }"),
             "12");
  expectSize(
      "@interface B : NSObject { FooKind k; } @end\n@implementation B @end\n" +
          classA("{ B *b; }"),
      "16");
}

TEST(Recovers, ABodyThatLacksABrace) {
  std::string Getter = "- (int)a { return 0; }",
              Property = "@property(readonly) int a;";
  expectSize(
      classA(Property, "- (void)run { if (1) { while (1) {\n}\n" + Getter),
      "8");
  expectSize(classA(Property, "- (void)run { if (1) {\n}"), "12");
  expectSize("void run(void) {\n" + classA(Property), "12");
  expectSize(classA(Property, "- (int)run { return 1\n- (int)a; }"), "12");
  expectUnknown(classA(Property, "- (void)run { if (1) {\n}\n  " + Getter),
                "brace");
}

TEST(Recovers, AnUnknownClassThatIsDeclaredLater) {
  for (const char *File : {"a.m", "a.mm"})
    for (const char *Later :
         {"@class Track;", "@interface Track : NSObject @end"})
      expectSize(std::string("@interface A : NSObject\n@property(readonly) "
                             "Track *track;\n@end\n") +
                     Later +
                     "\n@interface A ()\n@property Track "
                     "*track;\n@end\n@implementation A @end",
                 "16", File);
}

TEST(Recovers, AnErrorThatTouchesNoClassFailsNothing) {
  Workspace Space;
  Space.write("K.m", "#import <Foundation/Foundation.h>\nNSString *const Name "
                     "= @BUNDLE_ID;\n");
  Space.write("E.m", "#error unused\n");
  Space.write(
      "A.m",
      "#import <Foundation/Foundation.h>\nNSString *const Key = @KEY;\n" +
          classA(""));
  const Result Run = Space.report({"."});
  EXPECT_EQ(Run.size("A"), "8");
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_EQ(Space.run({"check", "--update-baseline", "."}).Status, 0);

  Space.write("B.m", "#import \"B.h\"\n@implementaton B @end\n");
  EXPECT_EQ(Space.report({"."}).Status, 2);
}

TEST(Recovers, ErrorsInBodies) {
  for (std::string Body :
       {"f(1;", "[self run;", "f(1)); ];", "f(@\"a);\n", "@ ; @foo; 0x;",
        "MAX(1);", "\n#error no\n", "\n#include \"gone.inc\"\n",
        "\n<<<<<<< ours\nf();\n=======\ng();\n>>>>>>> theirs\n"})
    expectSize(classA("@property(readonly) int a;",
                      "- (void)run {" + Body + "}\n- (int)a { return 0; }"),
               Body.find("gone.inc") == std::string::npos ? "8" : "~8");
}

TEST(Doubts, MisspeltDirectives) {
  expectUnknown(classA("\n@propety int a;"), "");
  expectUnknown(classA("@property int a;", "@dinamic a;"), "@");
  expectUnknown("@interface A : NSObject @end\n@interfase A () { int a; } "
                "@end\n@implementation A @end",
                "@");
}

TEST(Cures, NameTheHeaderOrMacroThatMatters) {
  const std::string Missing =
      "#import <Analytics/Analytics.h>\n#import <VLCKit/VLCKit.h>\n"
      "#import \"Slider.h\"\n#import \"App-Swift.h\"\n";
  const auto SubclassOf = [](const std::string &Super) {
    return "@interface A : " + Super + " @end\n@implementation A @end";
  };
  expectUnknown(Missing + SubclassOf("Slider"), "put 'Slider.h' on");
  expectUnknown(Missing + SubclassOf("VLCMedia"), "put 'VLCKit/VLCKit.h' on");
  expectUnknown(Missing + SubclassOf("Knob"),
                "Analytics/Analytics.h, Slider.h");
  expectUnknown("#import \"App-Swift.h\"\n" + classA("@property Mood mood;"),
                "generated 'App-Swift.h'");
  expectUnknown("#import <Cocoa/Cocoa.h>\n#import <UIKit/UIKit.h>\n" +
                    SubclassOf("NSView"),
                "--target");
  expectUnknown("MY_DIRECT " + classA(""), "-- -DMY_DIRECT=");
  expectUnknown(classA("@property int count MY_OLD;"), "-- -DMY_OLD=");
  expectUnknown(classA("{ char a[ARG_MAX]; }"), "--sdk");
}

TEST(Doubts, SuggestAPrefixHeaderIfNothingImportsFoundation) {
  Workspace Space;
  Space.write("a.m", classA(""));
  EXPECT_THAT(Space.report({"a.m"})
                  .classNamed("A")
                  .getString("cause")
                  .value_or("")
                  .str(),
              HasSubstr("-include FILE"));
}

TEST(Doubts, TypesHeldByValue) {
  for (const char *File : {"a.m", "a.mm"}) {
    expectUnknown(classA("{ Vec3 v; }"), "Vec3", File);
    expectUnknown(classA("@property Vec3 v;"), "Vec3", File);
    expectUnknown("typedef Vec3 Point3;\n" + classA("@property Point3 v;"),
                  "Vec3", File);
    expectUnknown("struct In { Vec3 v; };\nstruct Out { struct In i[2]; };\n" +
                      classA("{ struct Out o; }"),
                  "Vec3", File);
    expectUnknown("enum { Slots = LIMIT };\n" +
                      classA("{ char a[Slots + 1]; }"),
                  "LIMIT", File);
    expectUnknown("enum { One = LIMIT };\nenum { Two = One * 2 };\n" +
                      classA("{ int a : Two + 1; }"),
                  "LIMIT", File);
    expectUnknown("typedef NS_ENUM(FooInt, Kind) { One };\n" +
                      classA("{ Kind k; }"),
                  "", File);
    expectUnknown("enum : int { One = LIMIT, Two };\n" +
                      classA("{ char a[Two]; }"),
                  "LIMIT", File);
    expectUnknown(
        Vendor +
            "struct __attribute__((unused, TIGHT)) S { char a; int b; };\n" +
            classA("{ struct S s; }"),
        "TIGHT", File);
    expectUnknown(classA("{ char a[sizeof(Vec3)]; }"), "Vec3", File);
    expectUnknown(classA("{ int a __attribute__((aligned(LINE))); }"), "LINE",
                  File);
    expectUnknown(Vendor + "struct S { char a; int b; } VENDOR_PACKED;\n" +
                      classA("{ struct S s; }"),
                  "VENDOR_PACKED", File);
  }
  expectUnknown("template <class T> struct Box { typename T::type v; };\n" +
                    classA("{ Box<int> b; }"),
                "int", "a.mm");
  expectUnknown("template <class T> struct Box { T v; };\ntypedef Vec3 V;\n" +
                    classA("{ Box<V> b; }"),
                "Vec3", "a.mm");
  expectUnknown("struct S : Base { int a; };\n" + classA("{ S s; }"),
                "class name", "a.mm");
}

TEST(Doubts, ANameThatClashesWithAnEarlierOne) {
  for (const char *File : {"a.m", "a.mm"}) {
    expectUnknown("typedef NS_ENUM(NSInteger, Style) { Plain };\n" +
                      classA("{ Style s; }"),
                  "Style", File);
    expectUnknown("typedef struct { double x, y; } Point;\n" +
                      classA("@property Point p;"),
                  "", File);
    expectSize("typedef long Style;\n" + classA("{ Point p; }"), "12", File);
  }
}

TEST(Doubts, EachUseOfAnUnknownMacro) {
  for (const std::string File : {"a.m", "a.mm"})
    for (const std::string Use : {"FOO(a, b);", "FOO;", "foo(a);"})
      for (const std::string &Earlier :
           {"@interface B : NSObject\n" + Use + "\n@end\n", Use,
            "namespace n { " + Use + " }", std::string("int FOO(), foo();"),
            std::string("int n = FOO(1) + foo(2);")}) {
        if (File == "a.m" && Earlier.starts_with("namespace"))
          continue;
        EXPECT_EQ(analyse(Earlier + "\n" + classA("\n" + Use), File).size("A"),
                  "unknown")
            << File << Earlier << Use;
        EXPECT_EQ(analyse(Earlier + "\n" + classA("", Use), File).size("A"),
                  "unknown")
            << File << Earlier << Use;
      }
}

TEST(Doubts, UnknownMacroBeforeAClassCostsNoOther) {
  for (const std::string File : {"a.m", "a.mm"})
    for (const std::string Use :
         {"GONE(\"old\")", "GONE(ios(9.0))", "GONE()"}) {
      const Result Run = analyse(
          Use + "\n@interface B : NSObject @end @implementation B @end\n" +
              classA("@property int a; @property int b;"),
          File);
      EXPECT_EQ(Run.size("A"), "~16") << File << Use;
      EXPECT_EQ(Run.size("B"), "unknown") << File << Use;
      EXPECT_THAT(Run.Out, HasSubstr("unknown macro or type 'GONE'"));
    }
}

TEST(Doubts, Declarations) {
  expectUnknown("@interface A : Base @end\n@implementation A @end", "Base");
  expectUnknown("@implementation A { int a; } @end", "no @interface");
  expectUnknown(classA("\nFOO_PROPERTY(int, a);"), "FOO_PROPERTY");
  expectUnknown(classA("@property int a;", "FOO_ACCESSORS(a)\n- (void)run {}"),
                "FOO_ACCESSORS");
  expectUnknown(classA("<Foo>", "@synthesize delegate;"), "property");
  expectUnknown(classA("{\n#include \"fields.def\"\n}"), "fields.def");
  expectUnknown(
      classA("@property(readonly) int a;",
             "- (void)run { if (1) {\n}\n  - (int)a { return 0; } @end"),
      "");
  expectUnknown("@interface A : NSObject @end\nFOO_BEGIN\n@interface A () { "
                "int a; } @end\n@implementation A @end",
                "");
  expectUnknown("@interface A : NSObject { int a; } @end\nint "
                "broken(\n@implementation A @end",
                "");
  expectUnknown("#error wrong platform\n" + classA(""), "wrong platform");
}

TEST(Imports, TheBuiltinSdkTakesTheVersionOfTheOneItReplaces) {
  Workspace Space;
  Space.write("a.m", "#import <Foundation/Foundation.h>\n" +
                         classA("{\n#if __IPHONE_OS_VERSION_MAX_ALLOWED >= "
                                "170000\n int a;\n#endif\n}"));
  EXPECT_EQ(Space
                .report({"a.m", "--sdk", "builtin", "--", "-isysroot",
                         "/gone/iPhoneOS16.5.sdk"})
                .size("A"),
            "8");
  EXPECT_EQ(Space
                .report({"a.m", "--sdk", "builtin", "--", "-isysroot",
                         "/gone/iPhoneOS17.0.sdk"})
                .size("A"),
            "12");
}

TEST(Imports, ModulesBecomeHeaders) {
  expectSize("@import UIKit; @import Darwin.C; @import ObjectiveC.runtime;\n" +
                 classA("{ UIEdgeInsets a; Ivar b; pthread_mutex_t c; }"),
             "112");
  Workspace Space;
  Space.write("Kit/include/module.modulemap", "module Kit { umbrella \".\" }");
  Space.write("Kit/include/Vec.h", "typedef struct { float x, y, z; } Vec3;");
  Space.write("App/a.m",
              "@import Foundation;\n@import Kit;\n" + classA("{ Vec3 v; }"));
  EXPECT_EQ(Space.report({"App/a.m", "--", "-IKit/include"}).size("A"), "20");
}

TEST(RepeatedInterface, CannotMakeAClassItsOwnAncestor) {
  const Result Run =
      analyse("@interface B : NSObject @end\n@interface C : B @end\n"
              "@interface B : C { int b; } @end\n" +
                  classA(""),
              "a.m", {"--timeout", "20"});
  EXPECT_EQ(Run.size("A"), "8") << Run;
}

TEST(LoneUnknownMacro, LeavesNothingExactInASystemHeader) {
  const Workspace Space;
  Space.write("sys/Lib.h",
              "LIB_PACK_BEGIN\n#define N 1\nstruct S { char a; long b; };\n");
  Space.write("a.m", "#import <objc/NSObject.h>\n#import <Lib.h>\n" +
                         classA("{ struct S s; }"));
  EXPECT_EQ(Space.report({"a.m", "--", "-isystem", "sys"}).size("A"),
            "unknown");
}

TEST(LoneUnknownMacro, SparesTheNextDeclaration) {
  const Result Run =
      analyse("LIB_BEGIN_DECLS\n#define N 1\nstruct S { char a; long b; };\n" +
              classA("{ struct S s; }"));
  EXPECT_EQ(Run.size("A"), "~24");
  EXPECT_THAT(Run.Out, HasSubstr("unknown macro 'LIB_BEGIN_DECLS'"));
}

} // namespace
