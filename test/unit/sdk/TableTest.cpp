#include "sdk/Table.h"
#include "gmock/gmock.h"
#include <random>

using namespace llvm;
using namespace objclayout::sdk;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

namespace {

Expected<TableHeaders> expand(StringRef Text, StringRef Platform = "ios") {
  return expandTable("Kit", Text, Platform,
                     [](StringRef Table) { return Table != "Absent"; });
}

std::string types(StringRef Text, StringRef Platform = "ios") {
  return cantFail(expand(Text, Platform)).Types.Text;
}

std::string classes(StringRef Text) {
  return cantFail(expand(Text)).Classes.Text;
}

TEST(Table, ExpandsEachKindOfType) {
  const std::pair<StringRef, std::string> Cases[] = {
      {"typedef unsigned long: A B",
       "unsigned long A;\ntypedef unsigned long B;"},
      {"enum NSInteger: A", "typedef enum A : NSInteger A;"},
      {"cases A int: B C=4", "typedef enum A : int {B, C=4} A;"},
      {"const: A=1 B", "{A=1, B};"},
      {"ref const __: ARef", "typedef const struct __A *ARef;"},
      {"ref: ARef", "typedef struct A *ARef;"},
      {"struct A _A: int x : 3", "typedef struct _A {int x : 3;} A;"},
      {"struct - a: int x", "\nstruct a {int x;} ;"},
      {"struct A pack=4: long x", "#pragma pack(push, 4)\ntypedef struct A"},
      {"opaque 24/8: A", "char __opaque_A[24] __attribute__((aligned(8)));"},
      {"opaque 24/8: A", "#else\n__objc_layout_unsized __opaque_A;"},
      {"opaque 24/8 12/4: struct.a", "#else\nchar __opaque_a[12]"},
      {"define: A=1 B=':'", "#define A 1\n#define B ':'\n"},
      {"empty (...): A", "#define A(...)\n"},
      {"| extern int a;", "\nextern int a;\n"},
  };
  for (const auto &[Line, Text] : Cases)
    EXPECT_THAT(types(Line), HasSubstr(Text));
}

TEST(Table, DeclaresClassesWithTypedAndUntypedProperties) {
  EXPECT_THAT(
      classes("class A<T> B <P,Q>: x y; (copy) NSURL *u, *v; () BOOL on"),
      HasSubstr("@class NSURL;\n@interface A<__covariant T> : B <P,Q>\n"
                "@property(readonly) __objc_layout_unsized x,y;\n"
                "@property(nonatomic,readonly,copy) NSURL *u, *v;\n"
                "@property(nonatomic,readonly) BOOL on;\n@end\n"));
  EXPECT_THAT(classes("class A B +16,8"),
              AllOf(HasSubstr("__opaque_A[16]"), HasSubstr("__opaque_A[8]")));
  EXPECT_THAT(classes("protocol P: (copy) id x"),
              HasSubstr("@protocol P\n@property(nonatomic,copy) id x;"));
  EXPECT_THAT(classes("extend A: x"), HasSubstr("@interface A ()\n"));
}

TEST(Table, KeepsALineOnlyOnItsPlatforms) {
  StringRef Text = "[macos tvos] empty: A\n[!macos] empty: B\n";
  EXPECT_THAT(types(Text, "macos"),
              AllOf(HasSubstr("#define A"), Not(HasSubstr("#define B"))));
  EXPECT_THAT(types(Text, "ios"),
              AllOf(Not(HasSubstr("#define A")), HasSubstr("#define B")));
}

TEST(Table, ImportsOnlyWhatExistsAndWasAskedFor) {
  TableHeaders Headers = cantFail(expand("import: A Absent\nimport types: B"));
  EXPECT_THAT(Headers.Types.Text,
              AllOf(HasSubstr("A.types.h"), HasSubstr("B.types.h"),
                    Not(HasSubstr("Absent"))));
  EXPECT_THAT(Headers.Classes.Text,
              AllOf(HasSubstr("\"A.h\""), Not(HasSubstr("\"B.h\""))));
}

TEST(Table, NamesAMalformedLine) {
  for (StringRef Line : {"clas A", "class", "typedef int", "define: A",
                         "ref: A", "struct: int x", "opaque big: A",
                         "import all: A", "cases A: B", "[mac] empty: A"})
    EXPECT_THAT(toString(expand(("// Kit\n\n" + Line).str()).takeError()),
                HasSubstr("Kit.table:3"))
        << Line.str();
}

TEST(Table, ReadsWindowsLineEndings) {
  EXPECT_EQ(types("enum int: A\r\n\r\n"), types("enum int: A"));
  EXPECT_THAT(tableHeading("// Kit\r\nplatforms: ios tvos\r\nheaders: a.h\r\n"
                           "empty: A\r\nplatforms: late\r\n",
                           "platforms"),
              ElementsAre("ios", "tvos"));
}

TEST(Table, ADamagedLineExpandsOrIsNamed) {
  const std::string Sound = "[ios] class A<T> B <P> +8,4 explicit: x; () N *y\n"
                            "struct A a pack=4: int x\nopaque 8/4 4/4: A\n";
  std::mt19937 Random(1);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = Sound;
    Text.erase(Random() % Text.size(), 1 + Random() % 8);
    Expected<TableHeaders> Headers = expand(Text);
    if (Headers)
      EXPECT_TRUE(StringRef(Headers->Classes.Text).ends_with("#endif\n"))
          << Text;
    else
      EXPECT_THAT(toString(Headers.takeError()), HasSubstr("Kit.table:"));
  }
}

} // namespace
