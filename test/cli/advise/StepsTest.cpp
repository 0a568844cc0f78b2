#include "test/cli/advise/Advised.h"

using namespace llvm;
using namespace testing;

namespace objclayout::test {
namespace {

using Steps = Advised;

/// A class whose method uses every ivar that \p Uses names.
std::string classWith(StringRef Name, StringRef Ivars, StringRef Uses,
                      StringRef Properties = "") {
  return formatv("@interface {0} : NSObject\n{3}\n@end\n@implementation {0} "
                 "{{\n{1}\n}\n- (void)use {{ NSLog(@\"\", {2}); }\n@end\n",
                 Name, Ivars, Uses, Properties);
}

const std::string Look =
    "typedef NS_ENUM(NSInteger, Look) { Plain, Raised };\n";

TEST_F(Steps, ReorderingComesBeforeAnEnum) {
  Space.copyCase("reports/02-bools-between-pointers");
  EXPECT_THAT(
      summary({"--class", "Card"}),
      ElementsAre(StartsWith("Card 64>48 reorder:"),
                  StartsWith("Card 64>32 narrow-enum:_style reorder:")));
  const std::string Text = Space.run({"advise"}).Out;
  EXPECT_THAT(Text,
              AllOf(HasSubstr("64 to 48 bytes"),
                    HasSubstr("input.m:3: narrow the enum 'CardStyle' from 8 "
                              "bytes to uint8_t; the type is in 1 file")));
  EXPECT_THAT(Space.run({"explain", "Card", "--section", "advice"}).Out,
              AllOf(HasSubstr("It could take 48 bytes"),
                    HasSubstr("input.m:3: narrow the enum"),
                    Not(HasSubstr("Byte map"))));
  EXPECT_THAT(Space.run({"advise", "--format", "markdown"}).Out,
              HasSubstr("1. `Card`"));
}

TEST_F(Steps, AnOrderThatFreesNothingIsNoAdvice) {
  Space.copyCase("reports/04-atomic-bool-properties");
  EXPECT_THAT(summary(), IsEmpty());
  EXPECT_THAT(Space.run({"advise"}).Out, HasSubstr("Nothing worth shrinking"));
}

TEST_F(Steps, TakesOnlyTheStepsThatAreNeeded) {
  // Without _dead it is still 40 bytes, so that safer step is of no use.
  Space.write("A.m",
              Foundation + Look +
                  classWith("A",
                            "id _a;\nLook _x;\nLook _y;\nint _i;\nchar _dead;",
                            "_a, _x, _y, _i"));
  EXPECT_THAT(summary(), ElementsAre("A 48>32 narrow-enum:_x"));
}

TEST_F(Steps, AnEnumKeepsItsSignAndTheSdksAreLeftAlone) {
  Space.write(
      "A.m",
      Foundation + "typedef NS_ENUM(NSInteger, Sign) { Down = -200, Up };\n" +
          classWith("A", "id _a, _b;\nSign _s;\nchar _c;", "_a, _b, _s, _c") +
          classWith("B", "id _a, _b;\nNSComparisonResult _s;\nchar _c;",
                    "_a, _b, _s, _c"));
  EXPECT_THAT(summary(), ElementsAre("A 48>32 narrow-enum:_s"));
  EXPECT_THAT(Space.run({"advise"}).Out, HasSubstr("to int16_t"));
}

TEST_F(Steps, AStructThatIsPassedAsItselfBlocksNothing) {
  const std::string Ivars = "Look _look;\nchar _c;\nText _text;";
  const std::string Types =
      Foundation + Look + "typedef struct { char *p, *q; } Text;\n";
  Space.write(
      "A.m",
      Types +
          "id setText(Text *text, int length);\n"
          "typedef struct Base Base;\nid drop(Base *);\n" +
          classWith("A", Ivars,
                    "_look, _c, setText(&_text, 64), drop((Base *)&_text)"));
  Space.write("B.m", Types + "id emit(void *start, int length);\n" +
                         classWith("B", Ivars, "_look, _c, emit(&_text, 64)"));
  EXPECT_THAT(summary(), ElementsAre("A 48>32 narrow-enum:_look"));
}

TEST_F(Steps, StoringThroughAPointersAddressBlocksNothing) {
  const std::string Ivars = "Look _look;\nchar _c;\nint *_list;\nid _a;";
  const std::string Types =
      Foundation + Look + "#define ASSIGN(slot, value) (*(slot) = (value))\n";
  Space.write(
      "A.m",
      Types +
          classWith(
              "A", Ivars,
              "_look, _c, _a, ASSIGN((void **)&_list, copy(9, sizeof(int)))"));
  Space.write("B.m",
              Types +
                  classWith("B", Ivars,
                            "_look, _c, memset((void **)&_list, 0, 16), _a"));
  EXPECT_THAT(summary(), ElementsAre("A 48>32 narrow-enum:_look"));
  EXPECT_THAT(Space.run({"explain", "B"}).Out,
              HasSubstr("It gets no advice: code may reach other ivars from "
                        "the address of '_list' (B.m:"));
}

TEST_F(Steps, AMemberOfTheSameNameInAnotherTypeBlocksNothing) {
  Space.write("A.h", Foundation + Look +
                         "@interface A : NSObject {\n@public\nLook look;\nchar "
                         "kind;\nid a, b;\n}\n@end\n");
  Space.write("A.m", "#import \"A.h\"\n@implementation A\n- (void)use { look = "
                     "kind = a == b; }\n@end\n");
  Space.write("Use.h", "void f(void) { memset(&terminal->kind, 0, 64); }");
  EXPECT_THAT(summary(), ElementsAre("A 48>32 narrow-enum:look"));
  Space.write("Globals.h", "extern A *terminal;");
  EXPECT_THAT(summary(), IsEmpty());
}

TEST_F(Steps, APropertysStructCanFillTheRoomThatAnEnumLeaves) {
  Space.write("A.m",
              Foundation + Look + "typedef struct { int a, b, c; } Triple;\n" +
                  classWith("A", "Look _look;\nid _a;", "_look, _a, _triple",
                            "@property (nonatomic) Triple triple;"));
  EXPECT_THAT(summary(),
              ElementsAre(StartsWith("A 48>32 narrow-enum:_look reorder:")));
}

TEST_F(Steps, FoldsTheFewestBoolsAndNoneThatNeedsItsAddress) {
  const std::string Ivars = "int _i;\nshort _s;\nBOOL _a;\nBOOL _b;\nBOOL _c;";
  Space.write("A.m",
              Foundation + classWith("A", Ivars, "_i, _s, _a, _b, _c") +
                  classWith("Atomic", "int _i;\nshort _s;",
                            "_i, _s, _a, _b, _c", "@property BOOL a, b, c;"));
  Space.write("B.m",
              Foundation + classWith("B", Ivars, "_i, _s, &_a, &self->_b, _c"));
  EXPECT_THAT(summary(), ElementsAre("A 32>16 fold-bools:_a"));
  EXPECT_THAT(Space.run({"advise"}).Out,
              HasSubstr("declare '_a', '_b' as bit-fields"));
}

TEST_F(Steps, FoldsNoBoolThatAKeyReaches) {
  const std::string Ivars = "int _i;\nshort _s;\nBOOL _a, _isOn;\nchar _c;";
  const std::string Uses = "_i, _s, _a, _isOn, _c";
  Space.write("A.m", Foundation + classWith("A", Ivars, Uses));
  const std::pair<const char *, const char *> Keys[] = {
      {"Use.swift", "value(forKey: \"isOn\")"},
      {"Use.h", "id f(id x) { return [x valueForKeyPath:@\"owner.on\"]; }"},
      {"Main.xib", "<binding keyPath=\"self._isOn\"/>"}};
  for (const auto &[Name, Text] : Keys) {
    ASSERT_THAT(summary(), ElementsAre("A 32>16 fold-bools:_a"));
    Space.write(Name, Text);
    EXPECT_THAT(summary(), IsEmpty()) << Name;
    Space.write(Name, "");
  }
  Space.write("A.m",
              Foundation +
                  classWith("A", Ivars, Uses + ", [self valueForKey:key()]"));
  EXPECT_THAT(summary(), IsEmpty());
}

TEST_F(Steps, NarrowsNoIvarThatTheRuntimeReadsByName) {
  const std::string Source =
      Foundation + Look + classWith("A", "Look _look;\nchar _c;", "_look, _c");
  Space.write("A.m", Source);
  ASSERT_THAT(summary(), ElementsAre("A 32>16 narrow-enum:_look"));
  Space.write(
      "A.m",
      Source +
          "@implementation A (Keys)\n- (void)get:(char *)key into:(void **)out "
          "{ object_getInstanceVariable(self, key, out); }\n@end\n");
  EXPECT_THAT(summary(), IsEmpty());
}

TEST_F(Steps, AMoveThatEndsBesideAnIfSaysWhere) {
  Space.write("A.m",
              Foundation + classWith("A",
                                     "BOOL _a;\nid _p;\n#if 1\nid "
                                     "_q;\n#endif\n#if 1\nBOOL _b;\n#endif",
                                     "_a, _p, _q, _b"));
  EXPECT_THAT(Space.run({"advise"}).Out,
              HasSubstr("move '_a' after the #if or group that ends with '_"));
}

TEST_F(Steps, TheListLeavesMostOfManyMovesToVerbose) {
  std::string Ivars, Uses = "0";
  for (int Index = 0; Index < 16; ++Index) {
    Ivars += formatv("BOOL _b{0};\ndouble _d{0};\n", Index);
    Uses += formatv(", _b{0}, _d{0}", Index);
  }
  Space.write("A.m", Foundation + classWith("A", Ivars, Uses));
  const std::string Short = Space.run({"advise"}).Out;
  EXPECT_THAT(Short, AllOf(HasSubstr("moves, which --verbose lists"),
                           HasSubstr("'objc-layout fix' can do this")));
  EXPECT_EQ(StringRef(Short).count(": move '"), 0U);
  EXPECT_GT(StringRef(Space.run({"advise", "--verbose"}).Out).count(": move '"),
            6U);
}

TEST_F(Steps, LeavesAloneVendoredCodeAndAnOrderThatIsReliedOn) {
  const std::string Ivars = "id _a;\nid _b;\nid _c;\nid _dead;";
  Space.write("Own.m", Foundation + classWith("Own", Ivars, "_a, _b, _c"));
  Space.write("Pods/Kit/Kit.m",
              Foundation + classWith("Kit", Ivars, "_a, _b, _c"));
  Space.write("Range.m", Foundation + classWith("Range", Ivars,
                                                "_a, _b, memset(&_c, 0, 16)"));
  EXPECT_THAT(summary(), ElementsAre("Own 48>32 remove-unused:_dead"));
}

TEST_F(Steps, CountsTheSubclassesThatShrinkToo) {
  Space.write("A.m", Foundation + classWith("Base", "id _a;\nid _dead;", "_a") +
                         "@interface Leaf : Base @end\n@implementation Leaf "
                         "@end\nNSArray<Leaf *> *leaves;\n");
  const json::Array All = advice();
  ASSERT_EQ(All.size(), 1U);
  const json::Object &Piece = *All[0].getAsObject();
  EXPECT_EQ(Piece.getString("instances"), "many");
  EXPECT_EQ(
      Piece.getArray("subclasses")->front().getAsObject()->getInteger("to"),
      16);
}

} // namespace
} // namespace objclayout::test
