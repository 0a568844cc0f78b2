// Each case is a project in which fix would make an edit, and one addition that
// makes the edit unsafe. fix must then say why it makes none, and check pass.

#include "test/support/Workspace.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout::test;
using testing::HasSubstr;

namespace {

using Files = std::map<std::string, std::string>;

/// Each text in Additions goes where its key stands between '$' signs, or else
/// is a file of that name.
struct Case {
  const char *Reason; ///< Null if the edit is still safe.
  Files Additions;
};

void expectOutcome(const Files &Project, const Case &Variation) {
  const Workspace Work;
  Files Unused = Variation.Additions;
  std::string Trace;
  for (const auto &[Key, Text] : Unused)
    Trace.append(Key).append(": ").append(Text).append("\n");
  SCOPED_TRACE(Trace);
  for (const auto &[Name, Template] : Project) {
    std::string Text;
    for (StringRef Rest = Template; !Rest.empty();) {
      const auto [Before, After] = Rest.split('$');
      const std::string Key = After.split('$').first.str();
      Text += Before.str() + (Unused.contains(Key) ? Unused[Key] : "");
      Unused.erase(Key);
      Rest = After.split('$').second;
    }
    Work.write(Name, Text);
  }
  for (const auto &[Name, Text] : Unused)
    Work.write(Name, Text);
  const Result Fix = Work.run({"fix", "--guess-flags", "App"});
  EXPECT_EQ(Fix.Status, 0) << Fix;
  EXPECT_EQ(Fix.Out.empty(), Variation.Reason != nullptr) << Fix;
  if (!Variation.Reason)
    return;
  EXPECT_THAT(Fix.Err, HasSubstr(Variation.Reason));
  const Result Check = Work.run({"check", "--guess-flags", "App"});
  EXPECT_EQ(Check.Status, 0) << Check;
}

const char *const Root = "#include <string.h>\n#import <objc/NSObject.h>\n";

/// It shrinks if two of its ivars change places.
const Files Reordered = {{"App/Root.h", Root},
                         {"App/Card.h", R"(
#import "Root.h"
@interface Base : NSObject
@end
@interface Card : Base {
@public
  float _alpha;
  double _time;
  float _x;
  float _y;
  float _z;
  double _speed;
  double _mass;
$header$
}
@end
)"},
                         {"App/Card.m", R"(
#import "Card.h"
$top$
@implementation Base
$base$
@end
@implementation Card
- (void)run:(void *)out {
$body$
}
@end
)"}};

TEST(Safety, AnAddressThatStartsARangeKeepsTheOrder) {
  for (const char *Body : {
           "memcpy(out, &_x, 3 * sizeof(float));",
           "memset(&self->_x, 0, 12);",
           "bzero((void *)&(_x), sizeof(_x) * 3);",
           "memcpy(out, &_y, sizeof(_y) + sizeof(_z));",
           "memset(&_x, 0, (char *)&_speed - (char *)&_x);",
           "for (int i = 0; i < 3; ++i) (&_x)[i] = 0;",
           "*(&_z - 1) = 0;",
           "float *all = &_x; all[2] = 0;",
           "upload(1, &_x);",
           "checksum(&_z);",
           "Pair p = *(Pair *)&_z;",
           "[NSData dataWithBytes:&_z length:12];",
           "size_t at = offsetof(Card, _x);",
           "#if DEBUG\nmemset(&_x, 0, 12);\n#endif",
       })
    expectOutcome(Reordered, {"from the address of", {{"body", Body}}});
  for (const Files &Elsewhere : std::vector<Files>{
           {{"top", "#define WIPE(a, n) memset(&a, 0, n)"},
            {"body", "WIPE(_x, 12);"}},
           {{"App/Wipe.h", "#define WIPE memset(&_x, 0, 12)"}},
           {{"Tests/T.m", "void f(Card *c) { memset(&c->_x, 0, 12); }"}},
           {{"Tests/T.m", "@implementation Card (T)\n"
                          "- (void)f { memset(&_x, 0, 12); }\n@end"}},
           {{"Tests/T.h", "@interface Spy : Card\n@end"},
            {"Tests/T.m", "@implementation Spy\n"
                          "- (void)f { memset(&_x, 0, 12); }\n@end"}}})
    expectOutcome(Reordered, {"from the address of", Elsewhere});
  for (const char *Body : {"memset((char *)(__bridge void *)self + 8, 0, 12);",
                           "((__bridge struct Raw *)self)->x = 0;"})
    expectOutcome(Reordered, {"as raw memory", {{"body", Body}}});
}

TEST(Safety, AnAddressOfOneValueDoesNot) {
  expectOutcome(Reordered, {nullptr, {{"body", R"(
    memcpy(out, &_x, sizeof(_x));
    memcpy(out, &_y, sizeof(float));
    [NSData dataWithBytes:&_x length:sizeof _x];
    atomic_load(&_x);
    [NSData dataWithBytes:&_y length:4];
    [self getDepth:&_z];
    int n = (1 | 2) & (int)_y, m = n & _x;
    NSUInteger hash = (NSUInteger)self;
    keep((__bridge void *)self);
    // memset(&_x, 0, 12);
  )"}}});
}

TEST(Safety, ReflectionKeepsTheOrder) {
  const std::string Walk = "{ class_copyIvarList([self class], 0); }";
  for (const Files &Reflection : std::vector<Files>{
           {{"body", Walk}},
           {{"base", "- (void)encode " + Walk}},
           {{"Tests/T.m", "void f() { class_copyIvarList([Card class], 0); }"}},
           {{"T.m", "void T(Class c) { class_copyIvarList(c, 0); }\n"
                    "@implementation Other (T)\n@end"},
            {"body", "T([self class]);"}},
           {{"App/Dump.c", "void dump(Class c) { class_copyIvarList(c, 0); }"},
            {"body", "dump([self class]);"}},
           {{"Tests/T.m",
             "@implementation NSObject (T)\n- (void)dump " + Walk + "\n@end"},
            {"body", "[self dump];"}}})
    expectOutcome(Reordered, {"reflects over", Reflection});
  expectOutcome(Reordered, {nullptr,
                            {{"Tests/T.m", "@implementation Other\n- (void)f " +
                                               Walk + "\n@end"}}});
}

TEST(Safety, TrailingArraysSpacersAndWarningsKeepTheOrder) {
  for (const Case &Next : std::vector<Case>{
           {"run on past", {{"header", "double _a, _more[1];"}}},
           {"run on past", {{"header", "struct { double a, b[1]; } _more;"}}},
           {"run on past",
            {{"header", "char _more[16];"},
             {"body", "class_createInstance(self.class, 9);"}}},
           {"may end in an array",
            {{"header", "#if X\nchar _more[];\n#endif"}}},
           {"keep other ivars apart", {{"header", "char _pad[16];"}}},
           {"keep other ivars apart",
            {{"header", "long _reserved1, _reserved2;"}}},
           {"keep other ivars apart", {{"header", "double _a; long : 64;"}}},
           {"run on past",
            {{"header", "char _more[16];"},
             {"Make.m",
              "id f() { return class_createInstance(Card.class, 9); }"}}},
           {"a comment asks", {{"header", "// Do NOT reorder these."}}}})
    expectOutcome(Reordered, Next);
}

/// It shrinks if the ivar of its property is declared.
const Files Synthesized = {{"App/Root.h", Root}, {"App/Card.m", R"(
#import "Root.h"
$top$
@interface Card : NSObject {
@public
  int _rank;
}
$before$
@property(nonatomic$attributes$) $type$ count $after$;
$below$
@end
$extension$
@implementation Card {
  id _front;
  id _back;
$ivars$
}
$members$
@end
)"}};

TEST(Safety, AnIvarIsDeclaredOnlyForAPlainProperty) {
  for (Case Next : std::vector<Case>{
           {nullptr, {}},
           {nullptr, {{"members", "@synthesize count = _count;"}}},
           {"already declare", {{"ivars", "#if DEBUG\nint _count;\n#endif"}}},
           {"already declare", {{"top", "#define MORE"}, {"ivars", "MORE"}}},
           {"already declare",
            {{"App/Card+Debug.h", "@interface Card () { int _count; }\n@end"}}},
           {"bears on", {{"top", "#define N int"}, {"type", "N"}}},
           {"bears on",
            {{"top", "#define OWN assign"}, {"attributes", ", OWN"}}},
           {"bears on", {{"after", "__attribute__((deprecated))"}}},
           {"bears on", {{"before", "#if !defined(X)"}, {"below", "#endif"}}},
           {"bears on", {{"members", "#if 0\n@dynamic count;\n#endif"}}},
           {"bears on",
            {{"top", "#if 0\n#define SYN(x) @dynamic x;\n#else\n#define "
                     "SYN(x)\n#endif"},
             {"members", "SYN(count)"}}},
           {"bears on",
            {{"top", "#define MORE(c, x)"},
             {"Debug.h",
              "#define MORE(c, x) @interface c () { int _##x; } @end"},
             {"extension", "MORE(Card, count)"}}},
           {"not a plain number",
            {{"top", "typedef int Style;"}, {"type", "Style"}}}}) {
    Next.Additions.emplace("type", "int");
    expectOutcome(Synthesized, Next);
  }
}

/// It shrinks if '_dirty' leaves its header.
const Files InHeader = {{"App/Root.h", Root},
                        {"App/Card.h", R"(
#import "Root.h"
@interface Base : NSObject {
  BOOL _flag;
}
@end
@interface Card : Base {
$label$
  double _dirty;
}
@end
)"},
                        {"App/Card.m", R"(
#import "Card.h"
$top$
@implementation Base
@end
@implementation Card {
  BOOL _shown;
  double _angle;
}
@end
)"}};

TEST(Safety, AnIvarLeavesAHeaderOnlyIfNothingCanNameItThere) {
  expectOutcome(InHeader, {"without a whole repository", {}});
  expectOutcome(InHeader, {"without a whole repository",
                           {{".git", "gitdir: ../.git/modules/card"}}});
  for (Case Next : std::vector<Case>{
           {nullptr, {}},
           {nullptr, {{"Tests/T.m", "// _dirty"}}},
           {"is @public", {{"label", "@public"}}},
           {"named in Tests/T.mm", {{"Tests/T.mm", "#if 0\n_dirty\n#endif"}}},
           {"named in Vendor/T.inc", {{"Vendor/T.inc", "_dirty"}}},
           {"named in App/Card.m", {{"top", "#define D _dirty"}}},
           {"may paste", {{"Tests/T.m", "#define I(x) _##x\nI(dirty)"}}},
           {"may paste",
            {{"Pods/C.h", "#define C(a, b) a ## b"}, {"T.m", "C(_di, rty)"}}},
           {"published", {{"Cards.podspec", "Pod::Spec.new"}}},
           {"published", {{"Package.swift", ".library(name: \"Cards\")"}}},
           {"published", {{"App/module.modulemap", "module Cards {}"}}},
           {"published", {{"Kit/Cards.h", "#import <Cards/Card.h>"}}},
           {"more than one @implementation",
            {{"Mac/Card.m", "@implementation Card\n@end"}}}}) {
    Next.Additions[".git/HEAD"] = "";
    expectOutcome(InHeader, Next);
  }
}

} // namespace
