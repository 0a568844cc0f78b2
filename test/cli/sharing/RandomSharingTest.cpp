// Random projects whose headers mean different things in different orders. Set
// OBJCLAYOUT_SHARING_SEEDS to try more of them, and OBJC_LAYOUT_SEED to start
// at another.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace objclayout::test;

namespace {

// In these texts each '$' becomes a digit, and each '%' a type.
// clang-format off
const Words Declarations = {
    "#define M$", "#undef M$", "#define M$ $",
    "#ifdef M$\ntypedef % T$;\n#endif",
    "#ifndef W$\n#define W$ %\n#endif",
    "#if !defined(M$)\n#define M$ 2\n#endif\n#if M$ > 1\ntypedef % T$;\n#endif",
    "#if M$ > 1\n#import \"H$.h\"\n#endif",
    "#if __has_include(\"Own.h\")\n#import \"Own.h\"\n#endif",
    "typedef % T$;", "struct S$;", "struct S$ { char c; % v; };",
    "struct __attribute__((packed)) S$;",
    "struct R$ { struct S$ s; };",
    "enum { E$ = __COUNTER__ + 1 };", "enum { E$ = sizeof(%) };",
    "enum F$ : long;", "enum F$ : long { V$ = $ };",
    "#pragma pack(push, 1)\n#import \"H$.h\"\n#pragma pack(pop)",
    "@interface NSObject (B$) @end", "@class B$;", "@protocol P$;",
    "@protocol P$ @property % p$; @end",
    "@interface B$ : NSObject <P$> { % b; } @end",
    "@interface B$ : B$ @property B$ *o$; @end",
    "@interface B$ () { % e$; } @end",
    "@interface B$ () @property % p$; @end", "@interface B$ () <P$> @end",
    "@interface B$ (Extra) @property % p$; - (B$ *)m:(T$)t; @end",
    "@interface B$ (Calls) - (%)get$; - (void)put:(W$)w$ M$; @end",
    "#define w$ x; @property % p$", "static inline void f$(void) { w$; }",
    "static inline void g$(void) { M$; W$; }", "struct O$ { B$ *o; };", "struct T$ { % v; };", "typedef struct S$ S$;",
    "static inline T$ h$(T$ *t) { return *t; }", "T$ h$(void);", "T$ E$, (*h$)(T$ E$);",
    "typedef T$ (*Call$)(T$ S$), (T$)[2];", "struct O$ { enum { E$ = sizeof(T$) } e; struct S$ { T$ t; } s; };",
    "@interface B$ (Typed) @property T$ p$; - (T$)p$; @end", "@interface Aside$ : NSObject { T$ t; } @property T$ p$; @end",
    "@compatibility_alias B$ Aside$;", "typedef Aside$ B$;", "UNKNOWN$(x) @class B$;",
    "#import \"Missing$.h\"", "UNKNOWN$(x)", "UNKNOWN$", "@import Absent$;",
};
const Words CxxDeclarations = {
    "namespace n$ { typedef % T$; }",
    "namespace n$ { struct S$ { T$ t; }; }",
    "namespace n$ { using namespace n$; }", "using namespace n$;",
    "using n$::T$;", "namespace a$ = n$;",
    "extern % *n$;", "void take(% *n$, T$ *Box);", "% pick(%);", "struct S$ { decltype(pick(0)) p; };",
    "% operator+(struct S$, %);",
    "template <> struct Traits<%> { % v; };",
    "template <class X> struct Traits<X *> { % v; };",
    "struct R$ { Box<%> b; };", "struct R$ { Box<char *> b; };",
    "template <> inline constexpr int Count<%> = $ + 2;",
    "constexpr int E$ = $ + 1;", "static_assert(Size<char *> + Size<%>);",
    "template <class T$> struct Holder$ { T$ t; }; struct R$ { Holder$<%> h; T$ t; };",
    "struct S$ { typedef % T$; T$ t; static % pick(%); decltype(pick(0)) p; }; T$ after$;",
    "struct R$ { decltype(pick(0)) p; int E$; T$ T$; };",
    "struct O$ { Pointer<struct S$> p; };",
    "inline n$::T$ make$(n$::S$ s) { return {}; }", "template <class X> n$::T$ make$(X) { return {}; }",
    "namespace n$ { n$::S$ *find(); }", "using T$ = n$::T$;", "constexpr n$::T$ E${2}, F${3};",
    "struct S$ : n$::S$ { T$ t; };", "template <> struct Traits<T$> { % v; };",
    "constexpr T$ count$() { return 2; } constexpr int E$ = count$();",
    "extern \"C\" {\n#import \"H$.h\"\n}",
};
// What only a source file has.
const Words Definitions = {
    "@implementation B$ { % i$; } @end", "@implementation B$ @end",
    "@interface B$ () { % x$; } @end @implementation B$ @end",
    "@implementation B$ (Extra) @dynamic p$; @end",
    "static % T$;", "static const int E$ = $ + 3;", "struct S$ { % own; };",
    "#pragma clang diagnostic ignored \"-Wimplicit-int\"\ntypedef T$;",
    "#pragma push_macro(\"M$\")", "#pragma pop_macro(\"M$\")", "#pragma pack($)",
    "@interface Open : NSObject", "struct Open {",
};
const Words Ivars = {
    "% v$;", "T$ v$;", "W$ v$;", "struct S$ v$;", "struct R$ v$;", "struct O$ v$;",
    "char v$[E$];", "enum F$ v$;", "B$ *v$;", "\n#ifdef M$\nlong v$;\n#endif\n",
    "__typeof__([(id)0 get$]) v$;", "__typeof__(h$) *v$; char w$[sizeof(E$)];",
    "__typeof__(((Aside$ *)0).p$) v$;",
};
const Words CxxIvars = {
    "n$::S$ v$;", "n$::T$ v$;", "a$::T$ v$;", "Box<%> v$;", "Box<char *> v$;",
    "decltype(pick(0)) v$;", "Box<char[Size<char *>]> v$;", "Box<char[Size<%>]> v$;",
};
const std::string Templates =
    "template <class X> struct Traits { char c; };\n"
    "template <class X> inline constexpr int Count = 1;\n"
    "template <class X> inline constexpr int Size = sizeof(Traits<X>);\n"
    "template <class X> struct Pointer { X *x; };\n"
    "template <class X> struct Box { Traits<X> t; char c[Count<X>]; };\n";
// clang-format on

class RandomProject {
public:
  RandomProject(const Workspace &Space, unsigned Seed)
      : Space(Space), Roll(Seed), IsCxx(Seed % 2) {
    // A project with few kinds of declaration has fewer errors, and shares
    // more.
    for (unsigned Left = 4 + Roll.below(12); Left; --Left)
      Kinds.push_back(
          Roll.pick(IsCxx && Roll.chance(60) ? CxxDeclarations : Declarations));
  }

  void write() {
    Space.write("Root.h", RootClass + (IsCxx ? Templates : ""));
    Space.write("one/Own.h", fill("typedef % T$;"));
    Space.write("two/Own.h", fill("typedef % T$;"));
    for (unsigned Header = 0; Header < Headers; ++Header)
      Space.write(formatv("H{0}.h", Header).str(),
                  "#import \"Root.h\"\n" + lines(1 + Roll.below(3), 25));
    json::Array Commands;
    for (unsigned File = 0; File < 40; ++File) {
      const std::string Name = formatv("C{0}", File),
                        Path = Name + (IsCxx ? ".mm" : ".m");
      Space.write(Path, "#import \"Root.h\"\n" + lines(1 + Roll.below(6), 90) +
                            classNamed(Name + "a") + lines(Roll.below(2), 90) +
                            definition() + classNamed(Name + "b") +
                            classNamed(Name + "c") + definition());
      const std::string Flags = Roll.pick(
          Words{"", "", "", "", "", "-DM$", "-Ione", "-Itwo", "-include H$.h"});
      Commands.push_back(
          json::Object{{"directory", Space.root()},
                       {"file", Path},
                       {"command", "clang -fobjc-arc -target " + Ios.Triple +
                                       " " + fill(Flags) + " -c " + Path}});
    }
    Space.write("compile_commands.json",
                formatv("{0}", json::Value(std::move(Commands))).str());
  }

private:
  static constexpr unsigned Headers = 8;

  std::string fill(StringRef Pattern) {
    std::string Text;
    for (const char Each : Pattern)
      Text += Each == '$'   ? utostr(Roll.below(2))
              : Each == '%' ? Roll.pick(Words{"char", "int", "long"})
                            : std::string(1, Each);
    return Text;
  }

  std::string lines(unsigned Count, unsigned ImportPercent) {
    std::string Text;
    while (Count--)
      Text += (Roll.chance(ImportPercent)
                   ? "#import \"H" + utostr(Roll.below(Headers)) + ".h\""
                   : fill(Roll.pick(Kinds))) +
              "\n";
    return Text;
  }

  std::string definition() {
    return Roll.chance(15) ? fill(Roll.pick(Definitions)) + "\n" : "";
  }

  /// Most ivars are of some type that the project's declarations mention.
  std::string ivar() {
    const std::string Declared = join(Kinds, " ");
    std::string Ivar;
    for (unsigned Tries = 0; Tries < 4; ++Tries) {
      Ivar = Roll.pick(IsCxx && Roll.chance(50) ? CxxIvars : Ivars);
      if (SmallVector<StringRef> Word;
          Regex("[A-Z]\\$|Box|pick|get").match(Ivar, &Word) &&
          StringRef(Declared).contains(Word[0] == "Box" ? "template" : Word[0]))
        break;
    }
    return Ivar;
  }

  std::string classNamed(const std::string &Name) {
    const bool HasBase =
        Roll.chance(40) && StringRef(join(Kinds, " ")).contains("@interface");
    return fill("@interface " + Name +
                (HasBase ? " : B$ { " : " : NSObject { ") + ivar() +
                " }\n@property % p$;\n@end\n@implementation " + Name +
                " @end\n");
  }

  const Workspace &Space;
  Dice Roll;
  const bool IsCxx;
  Words Kinds;
};

unsigned countOf(const std::string &Pattern, const std::string &Text) {
  SmallVector<StringRef> Parts;
  unsigned Count = 0;
  return Regex(Pattern).match(Text, &Parts) && to_integer(Parts[1], Count)
             ? Count
             : 0;
}

TEST(RandomSharing, ChangesNoResult) {
  const unsigned Seeds = numberInEnvironment("OBJCLAYOUT_SHARING_SEEDS", 12),
                 First = numberInEnvironment("OBJC_LAYOUT_SEED", 0);
  unsigned SharingFiles = 0, KnownClasses = 0;
  for (unsigned Seed = First; Seed < First + Seeds; ++Seed) {
    Workspace Space;
    RandomProject(Space, Seed).write();
    auto Report = [&](const std::string &Option) {
      Words Arguments = {"--no-cache", "--stats", Option, "."};
      // In a bare folder every #if on an undefined macro is uncertain.
      if (Seed % 3 == 2)
        Space.exec({"rm", "-f", "compile_commands.json"});
      return Space.report(Arguments);
    };
    const Result Shared = Report("-j1");
    const json::Object Got = Shared.json(), Plain = Report("--no-share").json();
    const json::Array &Classes = *Got.getArray("classes");
    KnownClasses += count_if(Classes, [](const json::Value &Class) {
      return Class.getAsObject()->getString("certainty") != "unknown";
    });
    if (Got != Plain) {
      const std::string Copy =
          formatv("{0}/sharing-seed-{1}", testing::TempDir(), Seed);
      Space.exec({"cp", "-R", ".", Copy});
      ADD_FAILURE() << "--no-share changes the report on " << Copy;
    }
    SharingFiles += countOf("([0-9]+) shared imports", Shared.Err);
  }
  EXPECT_GT(SharingFiles, Seeds * 12) << "the test would prove little";
  EXPECT_GT(KnownClasses, Seeds * 12) << "the test would prove little";
}

} // namespace
