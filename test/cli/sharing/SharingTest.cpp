// A header that is parsed once for many files must never change a result.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace objclayout::test;

namespace {

std::string classWith(const std::string &Name, const std::string &Ivars) {
  return "\n@interface " + Name + " : NSObject { " + Ivars +
         " } @end\n@implementation " + Name + " @end\n";
}

/// Each letter stands for a header, and Kit.h comes first.
std::string importsOf(StringRef Letters) {
  std::string Text = "#import <Kit.h>\n";
  for (const char Letter : Letters)
    Text += formatv("#import \"{0}.h\"\n", Letter);
  return Text;
}

class Sharing : public testing::Test {
protected:
  void SetUp() override {
    Space.write("sdk/usr/include/Kit.h",
                "#import <Root.h>\n#ifdef WIDE\ntypedef long "
                "T;\n#else\ntypedef short T;\n#endif\n"
                "struct S { char a; N b; };\n#define FROM_KIT 3\n");
    Space.write("sdk/usr/include/Root.h", RootClass + "typedef int N;\n");
  }

  /// Analyses \p Odd before, and then among, files that all begin with \p
  /// Usual.
  Result withOddOne(const std::string &Odd,
                    const std::string &Usual = "#import <Kit.h>\n") {
    Result Shared;
    for (const std::string OddName : {"0", "Odd"}) {
      Words Sources = {OddName + Extension};
      Space.write(Sources[0], Odd);
      for (std::string Name : {"A", "B", "C", "Z"})
        Space.write(Sources.emplace_back(Name + Extension),
                    Usual + classWith(Name, UsualIvars));
      writeDatabase(Space, Sources,
                    {"-target", Ios.Triple, "-isysroot", Space.path("sdk")});
      Shared = Space.report({"--no-cache", "--stats", "-j1"});
      EXPECT_EQ(Shared.Out, Space.report({"--no-cache", "--no-share"}).Out)
          << OddName;
      EXPECT_THAT(Shared.Err, testing::ContainsRegex("[345] shared imports"))
          << "the test would prove nothing";
    }
    return Shared;
  }

  /// The size of a class with \p Ivars that imports \p Odd, in the company of
  /// others that import \p Usual. Each letter stands for a header.
  std::string sizeAfter(StringRef Odd, StringRef Usual,
                        const std::string &Ivars) {
    UsualIvars = Ivars;
    return withOddOne(importsOf(Odd) + classWith("Odd", Ivars),
                      importsOf(Usual))
        .size("Odd");
  }

  /// Whether, in the same company, any file has to be parsed again.
  bool isRejected(StringRef Odd, StringRef Usual, const std::string &Ivars) {
    UsualIvars = Ivars;
    return StringRef(withOddOne(importsOf(Odd) + classWith("Odd", Ivars),
                                importsOf(Usual))
                         .Err)
        .contains(" sees ");
  }

  std::string Extension = ".m", UsualIvars = "int a;";
  Workspace Space;
};

TEST_F(Sharing, ServesAFileThatReachesTheHeaderThroughItsOwn) {
  Space.write("Odd.h",
              "#ifndef ODD_H\n#define ODD_H\n@class Other;\n#import "
              "<Root.h>\ntypedef char Own;\n#import <Kit.h>\n#endif\n");
  Result Run =
      withOddOne("#import \"Odd.h\"" + classWith("Odd", "T t; Own o;"));
  EXPECT_EQ(Run.size("Odd"), "11");
  EXPECT_THAT(Run.Err, testing::HasSubstr("4 shared imports"));
}

TEST_F(Sharing, MacroOfAnotherFileDoesNotChangeHowATypeIsSpelt) {
  Space.write("b.h", "#define bool _Bool\n");
  const Result Run =
      withOddOne(importsOf("") + classWith("Odd", "_Bool b;"), importsOf("b"));
  EXPECT_THAT(Run.Out, testing::HasSubstr(R"("type":"bool")"));
}

TEST_F(Sharing, MacroTestedByTheHeader) {
  EXPECT_EQ(
      withOddOne("#define WIDE\n#import <Kit.h>" + classWith("Odd", "T t;"))
          .size("Odd"),
      "16");
}

TEST_F(Sharing, DefaultOfAMacroIsGivenByWhicheverHeaderComesFirst) {
  const std::string Default = "#ifndef SLOTS\n#define SLOTS 3\n#endif\n";
  Space.write("P.h", Default + "typedef char P[SLOTS];");
  Space.write("Q.h", Default + "typedef char Q[SLOTS];");
  for (const char *Odd : {"Q", "QP"}) {
    UsualIvars = "P p;";
    const Result Run =
        withOddOne(importsOf(Odd) + classWith("Odd", "Q q; char c[SLOTS];"),
                   importsOf("PQ"));
    EXPECT_EQ(Run.size("Odd"), "14");
    EXPECT_THAT(Run.Err, testing::Not(testing::HasSubstr("SLOTS")));
  }
  EXPECT_EQ(withOddOne("#define SLOTS 5\n" + importsOf("Q") +
                           classWith("Odd", "Q q;"),
                       importsOf("PQ"))
                .size("Odd"),
            "13");
}

TEST_F(Sharing, RejectedFileIsTakenByACheckpoint) {
  std::string Large;
  for (unsigned Index = 0; Index < 15'000; ++Index)
    Large += formatv("typedef char T{0};\n", Index);
  Space.write("L.h", Large);
  Space.write("W.h",
              "#ifdef ODD\ntypedef long W;\n#else\ntypedef char W;\n#endif\n");
  Space.write("A.m", importsOf("L") + classWith("A", "T1 t;"));
  for (const std::string Name : {"B", "C"})
    Space.write(Name + ".m", importsOf("LW") + classWith(Name, "W w;"));
  Space.write("D.m",
              "#define ODD\n" + importsOf("LW") + classWith("D", "W w;"));
  writeDatabase(Space, {"A.m", "B.m", "C.m", "D.m"},
                {"-target", Ios.Triple, "-isysroot", Space.path("sdk")});
  const Result Run = Space.report({"--no-cache", "--stats", "-j1"});
  EXPECT_EQ(Run.size("C"), "9");
  EXPECT_EQ(Run.size("D"), "16");
  EXPECT_THAT(Run.Err,
              testing::HasSubstr("W.h sees another value of the macro 'ODD'"));
}

TEST_F(Sharing, CategoryMayHaveTheNameOfAHiddenClass) {
  Space.write("P.h", "@interface Extra : NSObject @end");
  Space.write("Q.h", "@interface NSObject (Extra) @end");
  EXPECT_THAT(
      withOddOne(importsOf("Q") + classWith("Odd", ""), importsOf("P")).Err,
      testing::Not(testing::HasSubstr("Extra")));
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
  Space.write("sdk/usr/include/Wide.h", "#define WIDE\n");
  EXPECT_EQ(
      withOddOne("#import <Wide.h>\n#import <Kit.h>" + classWith("Odd", "T t;"),
                 "#import <Kit.h>\n#import <Wide.h>\n")
          .size("Odd"),
      "16");
}

TEST_F(Sharing, ExtensionsKeepTheirOrder) {
  Space.write("Odd.h", "#import <Kit.h>\n@interface Odd : NSObject @end\n");
  Space.write("One.h",
              "#import \"Odd.h\"\n@interface Odd () { char c; } @end\n");
  Space.write("Two.h",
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
              "#import \"Base.h\"\n@interface Base () { long l; } @end\n");
  Result Run =
      withOddOne("#import \"Base.h\"\n@interface Odd : Base { char c; } @end "
                 "@implementation Odd @end\n#import \"More.h\"\n",
                 "#import \"More.h\"\n");
  EXPECT_EQ(Run.classNamed("Odd").getInteger("compiledStart"), 8);
}

TEST_F(Sharing, UnguardedHeaderIncludedTwice) {
  Space.write("Step.h", "#ifdef ONCE\n#define TWICE\n#endif\n#define ONCE\n");
  std::string Odd =
      "#import <Kit.h>\n#include \"Step.h\"\n#include \"Step.h\"" +
      classWith("Odd", "\n#ifdef TWICE\nint a;\n#endif\n");
  EXPECT_EQ(
      withOddOne(Odd, "#import <Kit.h>\n#import \"Step.h\"\n").size("Odd"),
      "12");
}

TEST_F(Sharing, HeaderReachedThroughALinkWithOtherNeighbours) {
  Space.write("real/Lib.h", "#import <Kit.h>\n#import \"Size.h\"\n");
  Space.write("real/Size.h", "typedef char U;");
  Space.write("linked/Size.h", "typedef long U;");
  Space.exec({"ln", "-s", "../real/Lib.h", "linked/Lib.h"});
  EXPECT_EQ(withOddOne("#import \"linked/Lib.h\"" + classWith("Odd", "U u;"),
                       "#import \"real/Lib.h\"\n")
                .size("Odd"),
            "16");
}

TEST_F(Sharing, Counter) {
  Space.write("f.h", "enum { A1 = __COUNTER__, A2 = __COUNTER__ };");
  Space.write("s.h", "enum { Slots = __COUNTER__ + 1 };");
  EXPECT_EQ(sizeAfter("fs", "s", "char c[Slots];"), "11");
}

TEST_F(Sharing, TwoHeadersThatDefineOneName) {
  Space.write("a.h", "struct P { long l; };");
  Space.write("b.h", "struct P { char c; };");
  EXPECT_EQ(sizeAfter("a", "b", "struct P p;"), "16");
}

TEST_F(Sharing, DefinitionThatTheFileLacks) {
  Space.write("a.h", "struct P;");
  Space.write("b.h", "struct P { char c; };");
  EXPECT_EQ(sizeAfter("a", "ab", "struct P p;"), "unknown");
}

TEST_F(Sharing, AttributeOnAForwardDeclaration) {
  Space.write("a.h", "struct __attribute__((packed)) P;");
  Space.write("b.h", "struct P { char c; long l; };");
  EXPECT_EQ(sizeAfter("ab", "b", "struct P p;"), "17");
}

TEST_F(Sharing, PropertyThatASuperclassHasForOtherFiles) {
  Space.write(
      "a.h",
      "#import <Kit.h>\n@protocol P; @interface Base : NSObject <P> @end");
  Space.write("p.h", "@protocol P @property long l; @end");
  Space.write("e.h", "@interface Base () @property long l; @end");
  const std::string Odd = "#import \"a.h\"\n@interface Odd : Base @property "
                          "long l; @end @implementation Odd @end";
  for (const std::string Other : {"p", "e"})
    EXPECT_EQ(withOddOne(Odd, "#import \"a.h\"\n#import \"" + Other + ".h\"\n")
                  .size("Odd"),
              ">=16");
}

TEST_F(Sharing, MissingHeaderThatOnlyOtherFilesImport) {
  Space.write("a.h", "#import \"Missing.h\"\n");
  Space.write("b.h", "typedef long U;");
  EXPECT_EQ(sizeAfter("b", "ab", "U u;"), "16");
  EXPECT_EQ(sizeAfter("ab", "b", "U u;"), "~16");
}

TEST_F(Sharing, ErrorAfterWhichTheParserSkipsTheRestOfARejectedFile) {
  Space.write("W.h", "typedef int ODD;\n");
  Space.write("E.h", "int broken()\n@interface Lost : NSObject @end\n");
  Space.write("X.h", "#import \"W.h\"\n#import \"E.h\"\n");
  Space.write("A.m", importsOf("W") + classWith("A", ""));
  Space.write("B.m", "#define ODD W\n" + importsOf("X") + classWith("B", ""));
  Space.write("C.m", importsOf("E") + classWith("C", "int c;"));
  writeDatabase(Space, {"A.m", "B.m", "C.m"},
                {"-target", Ios.Triple, "-isysroot", Space.path("sdk")});
  EXPECT_EQ(Space.report({"--no-cache", "-j1"}).Out,
            Space.report({"--no-cache", "--no-share"}).Out);
}

TEST_F(Sharing, ErrorInADeclarationThatIncludesItsMembers) {
  Space.write("Members.def", "MEMBER(a) MEMBER(b)\n");
  Space.write("X.h", "#define MEMBER(N) Missing N;\n"
                     "struct X {\n#include \"Members.def\"\n};\n");
  UsualIvars = "struct X *x;";
  const Result Run = withOddOne(
      importsOf("X") + classWith("Odd", "struct X x;"), importsOf("X"));
  EXPECT_EQ(Run.size("Odd"), "unknown");
  EXPECT_THAT(Run.Err, testing::Not(testing::HasSubstr("X.h")));
}

TEST_F(Sharing, ImplementationInAHeader) {
  Space.write("a.h", classWith("Inner", "long l;"));
  EXPECT_EQ(sizeAfter("a", "", "char c;"), "9");
  EXPECT_EQ(Space.report({}).size("Inner"), "16");
}

TEST_F(Sharing, PushedAndPoppedMacro) {
  Space.write("a.h", "#pragma push_macro(\"FROM_KIT\")\n#undef "
                     "FROM_KIT\n#pragma pop_macro(\"FROM_KIT\")\n");
  EXPECT_EQ(sizeAfter("a", "a", "char c[FROM_KIT];"), "11");
}

class CxxSharing : public Sharing {
protected:
  CxxSharing() { Extension = ".mm"; }
};

TEST_F(CxxSharing, NameLookup) {
  Space.write("g.h", "namespace app { struct T { double w, h; }; }");
  Space.write("b.h", "namespace app { struct Box { T t; }; }");
  EXPECT_EQ(sizeAfter("gb", "b", "app::Box b;"), "24");
}

TEST_F(CxxSharing, HeaderInsideAndOutsideExternC) {
  Space.write("b.h", "template <class X> struct Box { X x; };");
  Space.write("c.h", "extern \"C\" {\n#import \"b.h\"\n}");
  EXPECT_EQ(sizeAfter("c", "b", "Box<long> b;"), "unknown");
}

/// The C library's headers import each other, and libc++ needs their macros.
TEST_F(CxxSharing, ServesAHeaderThatIsFoundByNameInsideABlock) {
  Space.write("far/away/Inner.h", "struct Inner { int i; };");
  for (const std::string Open : {"extern \"C\" {", "inline namespace n {"}) {
    Space.write("Outer.h", "#import <Foundation/Foundation.h>\n" + Open +
                               "\n#import <away/Inner.h>\n}\n");
    for (const std::string Name : {"A", "B", "C"})
      Space.write(Name + ".mm",
                  "#import \"Outer.h\"" + classWith(Name, "Inner i;"));
    const Result Run = Space.report({"--no-cache", "--stats", "-j1", "."});
    EXPECT_THAT(Run.size("C"), testing::EndsWith("12")) << Open;
    EXPECT_THAT(Run.Err, testing::Not(testing::HasSubstr("parsed again")));
  }
}

TEST_F(CxxSharing, ServesLibcxxAfterFoundation) {
  Space.write("A.mm", "#import <Foundation/Foundation.h>\n#include <memory>" +
                          classWith("A", "std::size_t a;"));
  for (const std::string Name : {"B", "C"})
    Space.write(Name + ".mm",
                "#import <Foundation/Foundation.h>\n#include <string>" +
                    classWith(Name, "std::string s;"));
  const Result Run = Space.report({"--stats", "-j1", "."});
  EXPECT_EQ(Run.size("C"), "32");
  EXPECT_THAT(Run.Err, testing::HasSubstr("3 shared imports"));
  EXPECT_THAT(Run.Err, testing::Not(testing::HasSubstr("parsed again")));
}

TEST_F(CxxSharing, UsingDirective) {
  Space.write(
      "g.h",
      "typedef char U; namespace app { namespace wide { typedef long U; } }");
  Space.write("u.h", "namespace app { using namespace wide; }");
  Space.write("b.h", "namespace app { struct Box { U u; }; }");
  EXPECT_EQ(sizeAfter("gub", "gb", "app::Box b;"), "16");
}

TEST_F(CxxSharing, UsingDirectiveBehindAnAlias) {
  Space.write("g.h", "namespace in { typedef long U; } namespace out {} "
                     "namespace alias = out;");
  Space.write("u.h", "namespace out { using namespace in; }");
  EXPECT_EQ(sizeAfter("g", "gu", "alias::U u;"), "unknown");
}

TEST_F(CxxSharing, UnknownMacroThatAnotherHeaderUsesToo) {
  for (const std::string Open : {"extern \"C\" {", "namespace n {"}) {
    Space.write("a.h", Open + " EXTEND(x); }");
    Space.write("b.h", Open + " EXTEND(x); }");
    EXPECT_EQ(sizeAfter("b", "a", "char c;"), "~9") << Open;
  }
}

TEST_F(CxxSharing, Overload) {
  Space.write("g.h", "char pick(long);");
  Space.write("o.h", "long pick(int);");
  Space.write("b.h", "struct Box { decltype(pick(0)) p; };");
  EXPECT_EQ(sizeAfter("gob", "gb", "Box b;"), "16");
}

TEST_F(CxxSharing, Operator) {
  Space.write("g.h", "struct V {}; char operator+(V, long);");
  Space.write("o.h", "long operator+(V, int);");
  Space.write("b.h", "struct Box { decltype(V() + 0) p; };");
  EXPECT_EQ(sizeAfter("gob", "gb", "Box b;"), "16");
}

TEST_F(CxxSharing, Specialization) {
  Space.write("g.h", "template <class X> struct Traits { char c; }; template "
                     "<class X> struct Box { Traits<X> t; };");
  Space.write("f.h", "template <> struct Traits<int *> { long l; };");
  Space.write("p.h", "template <class X> struct Traits<X *> { long l; };");
  Space.write("u.h", "struct Uses { Box<int *> b; };");
  EXPECT_EQ(sizeAfter("gf", "gu", "Box<int *> b;"), "16");
  EXPECT_EQ(sizeAfter("gp", "gu", "Box<int *> b;"), "16");
  EXPECT_EQ(sizeAfter("g", "gpu", "Box<int *> b;"), "9");
  EXPECT_EQ(sizeAfter("gpu", "gu", "Box<int *> b;"), "16");
}

TEST_F(CxxSharing, InstanceThatAnUnusedStructMakesBeforeASpecialization) {
  Space.write("g.h", "template <class X> struct Traits { char c; }; template "
                     "<class X> struct Box { Traits<X> t; };");
  Space.write("p.h", "template <class X> struct Traits<X *> { long l; };");
  Space.write("u.h", "struct Unused { Box<int *> b; };");
  EXPECT_EQ(sizeAfter("gup", "gp", "Box<int *> b;"), "9");
}

TEST_F(CxxSharing, OtherDeclarationsMatterOnlyWhereAClassDependsOnThem) {
  Space.write("g.h", "namespace geo { struct Point { double x, y; }; }");
  Space.write("f.h", "inline geo::Point origin() { return {}; }\n"
                     "typedef geo::Point Anchor;\n"
                     "struct Pin { Anchor at; };\n");
  EXPECT_FALSE(isRejected("f", "gf", "int a;"));
  EXPECT_TRUE(isRejected("f", "gf", "Pin p;"));
  EXPECT_EQ(sizeAfter("gf", "f", "Pin p;"), "24");
}

TEST_F(Sharing, CauseIsNotChangedByAnotherFilesBrokenFunctionOrTag) {
  Space.write("b.h", "static inline Absent make(Absent *a) { return *a; }\n"
                     "struct Pair { int v; };\n");
  Space.write("f.h", "Pair first, (*next)(Pair p);");
  for (const char *Ivar : {"__typeof__(make) *m;", "__typeof__(next) n;"})
    EXPECT_THAT(
        withOddOne(importsOf("f") + classWith("Odd", Ivar), importsOf("b")).Out,
        testing::HasSubstr("undeclared identifier"))
        << Ivar;
}

TEST_F(CxxSharing, ServesAClassWhoseMemberHasALaterNamesake) {
  Space.write("Box.h", "#import <Foundation/Foundation.h>\n#include <string>\n"
                       "struct Box { Box() : name() {} const std::string name; "
                       "const int &pick() const; };\n"
                       "struct Outer { Box b; };\n");
  Space.write("Pick.h", "long pick(); typedef decltype(pick()) Picked;");
  for (const std::string Name : {"A", "B", "C"})
    Space.write(Name + ".mm", "#import \"Box.h\"\n#import \"Pick.h\"" +
                                  classWith(Name, "Outer o;"));
  const Result Run = Space.report({"--stats", "-j1", "."});
  EXPECT_EQ(Run.size("C"), "32");
  EXPECT_THAT(Run.Err, testing::Not(testing::HasSubstr(" sees ")));
}

TEST_F(CxxSharing, LateSpecializationCountsOnlyIfItCouldMatch) {
  Space.write("g.h", "struct V {}; struct W {}; template <class X> struct List "
                     "{}; template <class X> struct Set {}; template <class X, "
                     "class Y> struct Box { char c; }; typedef Box<List<int>, "
                     "V> Used;");
  Space.write("u.h", "struct Uses { Used b; };");
  const std::pair<std::string, bool> Patterns[] = {{"X, V", true},
                                                   {"List<X>, V", true},
                                                   {"X, W", false},
                                                   {"Set<X>, V", false},
                                                   {"X, List<X>", false}};
  for (const auto &[Pattern, Matches] : Patterns) {
    Space.write("p.h",
                "template <class X> struct Box<" + Pattern + "> { long l; };");
    EXPECT_EQ(sizeAfter("gpu", "gu", "Used b;"), Matches ? "16" : "9")
        << Pattern;
    EXPECT_EQ(isRejected("gpu", "gu", "Used b;"), Matches) << Pattern;
  }
}

TEST_F(CxxSharing, DefinitionThatOnlyOtherFilesNeed) {
  Space.write("g.h", "struct V; template <class X> struct Box { X x; }; "
                     "template <class X> constexpr int Size = sizeof(Box<X>);");
  Space.write("v.h", "struct V { long l; }; enum { Used = Size<V> };");
  EXPECT_FALSE(isRejected("g", "gv", "int a;"));
  Space.write("v.h", "struct Part { ~Part(); }; template <> struct Box<V> { "
                     "Part p; virtual ~Box() = default; }; struct Sub : Box<V> "
                     "{ ~Sub(); }; enum { Safe = noexcept(Box<V>()) };");
  EXPECT_FALSE(isRejected("g", "gv", "int a;"));
}

TEST_F(CxxSharing, SpecializationThatAnotherHeaderDeclaresAgain) {
  Space.write("g.h", "template <class X> struct Box { char c; };");
  Space.write("u.h", "struct Uses { Box<int *> b; };");
  Space.write("p.h", "template <class X> struct Box<X *> { long l; };");
  Space.write("d.h", "template <class X> struct Box<X *>;");
  Words Sources;
  for (const std::string Imports : {"gu", "gpd", "gp"}) {
    const std::string Name = "C" + utostr(Sources.size());
    Space.write(Sources.emplace_back(Name + ".mm"),
                importsOf(Imports) +
                    classWith(Name, Imports == "gp" ? "Box<int *> b;" : ""));
  }
  writeDatabase(Space, Sources,
                {"-target", Ios.Triple, "-isysroot", Space.path("sdk")});
  EXPECT_EQ(Space.report({"--no-cache", "-j1"}).size("C2"), "16");
}

TEST_F(CxxSharing, SpecializationBehindAConstantThatIsWorkedOutOnce) {
  Space.write("p.h", "template <class X> struct Box<X *> { long l; };");
  Space.write("f.h", "template <> struct Box<int *> { long l; };");
  const std::pair<std::string, std::string> Constants[] = {
      {"template <class X> constexpr int Size = sizeof(Box<X>);",
       "Size<int *>"},
      {"template <class X> struct Of { static const int Size; }; "
       "template <class X> const int Of<X>::Size = sizeof(Box<X>);",
       "Of<int *>::Size"},
      {"template <class X> constexpr int size() { return sizeof(Box<X>); }",
       "size<int *>()"}};
  for (const auto &[Template, Value] : Constants) {
    Space.write("g.h", "template <class X> struct Box { char c; };" + Template);
    Space.write("u.h", "enum { Used = " + Value + " };");
    const std::string Ivar = "char c[" + Value + "];";
    EXPECT_EQ(sizeAfter("gp", "gu", Ivar), "16") << Value;
    EXPECT_EQ(sizeAfter("g", "gpu", Ivar), "9") << Value;
    EXPECT_EQ(sizeAfter("g", "gfu", Ivar), "9") << Value;
    // C++ forbids this order, but Clang keeps the first value without a word.
    Space.write("v.h", "enum { UsedAgain = " + Value + " };");
    EXPECT_EQ(sizeAfter("gvp", "gpu", Ivar), "9") << Value;
  }
}

TEST_F(CxxSharing, OverloadBehindAConstantThatIsWorkedOutOnce) {
  Space.write("o.h", "long pick(V);");
  const std::pair<std::string, std::string> Constants[] = {
      {"template <class X> constexpr int Size = sizeof(pick(X()));", "Size<V>"},
      {"template <class X> constexpr int size() { return sizeof(pick(X())); }",
       "size<V>()"}};
  for (const auto &[Template, Value] : Constants) {
    Space.write("g.h", "struct V {}; char pick(...);" + Template);
    Space.write("u.h", "enum { Used = " + Value + " };");
    const std::string Ivar = "char c[" + Value + "];";
    EXPECT_EQ(sizeAfter("go", "gu", Ivar), "16") << Value;
    EXPECT_EQ(sizeAfter("g", "gou", Ivar), "9") << Value;
    Space.write("v.h", "enum { UsedAgain = " + Value + " };");
    EXPECT_EQ(sizeAfter("gvo", "gou", Ivar), "9") << Value;
  }
}

TEST_F(CxxSharing, OverloadFoundAtInstantiation) {
  Space.write("g.h", "struct V {}; char pick(...); template <class X> struct "
                     "Box { decltype(pick(X())) p; };");
  Space.write("o.h", "long pick(V);");
  Space.write("u.h", "struct Uses { Box<V> b; };");
  EXPECT_EQ(sizeAfter("go", "gu", "Box<V> b;"), "16");
  EXPECT_EQ(sizeAfter("g", "gou", "Box<V> b;"), "9");
}

TEST_F(CxxSharing, BrokenDefinitionOfATemplatesArgument) {
  Space.write("g.h", "struct V; template <class X> struct Box { X *x; };");
  Space.write("v.h", "struct V { Unknown u; };");
  EXPECT_EQ(sizeAfter("g", "gv", "Box<V> b;"), "16");
}

TEST_F(CxxSharing, ServesNamesThatStayInATemplateOrAClass) {
  Space.write("o.h",
              "struct Item {}; int clear(); enum { Z = sizeof(clear()) };");
  Space.write("g.h", "template <class Item> struct Box { Item i; "
                     "template <class F> auto clear(F) -> char; };");
  UsualIvars = "Box<int> b;";
  const Result Run = withOddOne(
      "#import <Kit.h>\n#import \"g.h\"" + classWith("Odd", UsualIvars),
      "#import <Kit.h>\n#import \"o.h\"\n#import \"g.h\"");
  EXPECT_EQ(Run.size("Odd"), "12");
  EXPECT_THAT(Run.Err, testing::Not(testing::HasSubstr("other declarations")));
}

TEST_F(Sharing, MacroInASkippedBodyMattersOnlyIfItIsDefined) {
  Space.write("f.h",
              "static void f(void) { LOG; }\nstruct P { char c; int i; };");
  const std::string Rest = "\n#import <Kit.h>\n#import \"f.h\"";
  EXPECT_THAT(
      withOddOne(Rest + classWith("Odd", ""), "#define LOG 1" + Rest).Err,
      testing::Not(testing::HasSubstr("another value")));
  EXPECT_EQ(withOddOne("#define LOG _Pragma(\"pack(1)\")" + Rest +
                           classWith("Odd", "struct P p;"),
                       Rest)
                .size("Odd"),
            "13");
}

TEST_F(Sharing, StatsSayWhyAFileDidNotShare) {
  EXPECT_THAT(
      withOddOne("#define WIDE\n#import <Kit.h>" + classWith("Odd", "T t;"))
          .Err,
      testing::HasSubstr(
          "1 file: Kit.h sees another value of the macro 'WIDE'"));
}

TEST_F(Sharing, TimeTraceHasEachFile) {
  withOddOne(classWith("Odd", ""));
  for (const std::string Option : {"-j2", "--in-process"}) {
    Space.report({"--no-cache", Option, "--time-trace", "trace.json"});
    const Result Trace{0, Space.read("trace.json")};
    EXPECT_FALSE(Trace.json().getArray("traceEvents")->empty());
    EXPECT_THAT(Trace.Out, testing::AllOf(testing::HasSubstr("/Z.m"),
                                          testing::HasSubstr("Parse file")));
  }
}

/// The built-in C library's headers import each other.
TEST(SdkSharing, HeadersEnteredFromEitherEndOfACycle) {
  Workspace Space;
  Space.write("A.mm", "#import <Foundation/Foundation.h>\n");
  Space.write("B.mm", "#import <Foundation/Foundation.h>\n#import <mutex>" +
                          classWith("B", "std::mutex m;"));
  EXPECT_EQ(Space.report({"-j1", "--sdk", "builtin", "."}).size("B"), "72");
}

TEST_F(Sharing, ProtocolThatASuperclassAdoptsForOtherFiles) {
  Space.write("a.h", "#import <Kit.h>\n@interface Base : NSObject @end");
  Space.write("b.h", "#import \"a.h\"\n@protocol P @property long n; @end\n"
                     "@interface Base () <P> @end");
  EXPECT_EQ(
      withOddOne("#import \"a.h\"\n@interface Odd : Base @property long n; "
                 "@end\n@implementation Odd @end\n",
                 "#import \"b.h\"\n")
          .size("Odd"),
      ">=16");
}

TEST_F(Sharing, TypedefThatClashesAndIsRepeatedForOtherFiles) {
  Space.write("a.h", "typedef char P;");
  Space.write("b.h", "typedef long P;");
  Space.write("c.h", "typedef char P;");
  EXPECT_EQ(sizeAfter("ab", "abc", "P p;"), "unknown");
}

TEST_F(Sharing, UnknownMacroThatAnotherHeaderUsesToo) {
  Space.write("a.h", "EXTEND(x);");
  Space.write("b.h", "EXTEND(x);");
  EXPECT_EQ(sizeAfter("b", "a", "char c;"), "~9");
  EXPECT_FALSE(isRejected("b", "a", "char c;"));
}

TEST_F(Sharing, TagAndTypedefOfOneName) {
  Space.write("a.h", "typedef char P;");
  Space.write("b.h", "struct P { long l; };");
  EXPECT_EQ(sizeAfter("b", "ab", "struct P p;"), "16");
  EXPECT_EQ(sizeAfter("b", "ab", "P p;"), "unknown");
}

TEST_F(Sharing, FolderThatFollowsTheSdk) {
  Space.write("sdk/usr/include/module.modulemap", "");
  Space.write("sdk/usr/include/Next.h",
              "#if __has_include_next(<Next.h>)\n#include_next <Next.h>\n"
              "#else\ntypedef char U;\n#endif\n");
  Space.write("C/Next.h", "typedef long U;");
  json::Array Commands;
  for (const std::string Name : {"A", "B", "C", "D"}) {
    Space.write(Name + "/Own.h", "");
    Space.write(Name + ".m",
                "#import <Kit.h>\n#import <Next.h>" + classWith(Name, "U u;"));
    Commands.push_back(json::Object{
        {"directory", Space.root()},
        {"file", Name + ".m"},
        {"command",
         formatv("clang -target {0} -isysroot sdk -idirafter {1} -c {1}.m",
                 Ios.Triple, Name)
             .str()}});
  }
  Space.write("compile_commands.json",
              formatv("{0}", json::Value(std::move(Commands))).str());
  const Result Run = Space.report({"--stats", "-j1"});
  EXPECT_EQ(Run.size("C"), "16");
  EXPECT_EQ(Run.size("D"), "9");
  EXPECT_THAT(Run.Err, testing::ContainsRegex("[34] shared imports"));
}

TEST_F(Sharing, SetupsThatDifferInMacrosAndSearchPaths) {
  Space.write("Common.h", "#import <Kit.h>\n#import <Own.h>\n");
  Space.write("usual/Own.h", "typedef char U;");
  Space.write("odd/Own.h", "typedef long U;");
  json::Array Commands;
  for (const std::string Name : {"A", "B", "C", "D", "Y", "Z"}) {
    Space.write(Name + ".m", "#import \"Common.h\"" +
                                 classWith(Name, "U u; T t; char c[COUNT];"));
    Commands.push_back(
        json::Object{{"directory", Space.root()},
                     {"file", Name + ".m"},
                     {"command", formatv("clang -target {0} -isysroot sdk "
                                         "-DCOUNT={1} -I{2} -I{3} {4} -c {2}.m",
                                         Ios.Triple, Commands.size() + 1, Name,
                                         Name == "C" ? "odd" : "usual",
                                         Name == "D" ? "-DWIDE" : "")
                                     .str()}});
  }
  Space.write("compile_commands.json",
              formatv("{0}", json::Value(std::move(Commands))).str());
  const Result Run = Space.report({"--stats", "-j1"});
  EXPECT_EQ(Run.Out, Space.report({"--no-cache", "--no-share"}).Out);
  EXPECT_EQ(Run.size("B"), "14");
  EXPECT_EQ(Run.size("C"), "21");
  EXPECT_EQ(Run.size("D"), "28");
  EXPECT_THAT(Run.Err, testing::ContainsRegex("[34] shared imports"));
}

} // namespace
