#include "test/support/AppleBinaries.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;
using testing::Not;

namespace {

std::string classWith(const std::string &Name, const std::string &Ivars) {
  return "@interface " + Name + " : NSObject { " + Ivars +
         " } @end\n@implementation " + Name + "\n@end\n";
}

class Verify : public testing::Test {
protected:
  void build(const AppleTarget &Target, const std::string &Classes) {
    Space.write("Card.m", RootClass + Classes);
    linkDylib(Space, Target, compile(Space, Target, {"Card.m"}), "Game");
  }
  Result verify(const std::string &Classes, const Words &More = {"Card.m"}) {
    Space.write("Card.m", RootClass + Classes);
    Words Arguments = {"verify", "--binary", "Game"};
    llvm::append_range(Arguments, More);
    return Space.run(Arguments);
  }

  Workspace Space;
  std::string Card = classWith("Card", "long _rank; unsigned _up : 1, : 2;");
  std::string Deck = classWith("Deck", "id _cards;");
};

TEST_F(Verify, CompilesTheSourcesAsTheBinaryWas) {
  for (const AppleTarget &Target : {Ios, Mac, Watch}) {
    build(Target, Card + Deck);
    Result Run = verify(Card + Deck);
    EXPECT_EQ(Run.Status, 0) << Run;
    EXPECT_EQ(Run.Out, Target.Arch + " " + Target.Platform +
                           ": 2 classes matched, 0 mismatched\n");
  }
}

TEST_F(Verify, RetargetsADatabaseThatLacksTheBinarysTarget) {
  build(Watch, Card);
  Space.write("compile_commands.json",
              R"([{"directory": ")" + Space.root() + R"(", "file": "Card.m",
                "command": "clang -target arm64-apple-ios15.0 -c Card.m"}])");
  Result Run = verify(Card, {"-p", "."});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out, HasSubstr("arm64_32 watchos: 1 class matched"));
}

TEST_F(Verify, KeepsATargetThatTheUserChose) {
  build(Watch, Card);
  Result Run = verify(Card, {"--target", Ios.Triple, "Card.m"});
  EXPECT_EQ(Run.Status, 1) << Run;
  EXPECT_THAT(Run.Out, HasSubstr("No source class was compiled for arm64_32"));
}

TEST_F(Verify, SaysWhatDiffers) {
  build(Ios, Deck);
  Result Run = verify(classWith("Deck", "char _new; id _cards;"));
  EXPECT_EQ(Run.Status, 1);
  EXPECT_EQ(Run.Out,
            "Card.m:3:17: Deck differs from Game\n"
            "  instanceSize is 24 in the sources, 16 in the binary\n"
            "  ivar '_new' is only in the sources: char at offset 8\n"
            "  offset of ivar '_cards' is 16 in the sources, 8 in the binary\n"
            "arm64 ios: 0 classes matched, 1 mismatched\n");
}

TEST_F(Verify, SeesAnIvarThatFillsAHole) {
  build(Ios, classWith("Deck", "char _a, _old; id _cards;"));
  Result Run = verify(classWith("Deck", "char _a; id _cards;"));
  EXPECT_EQ(Run.Status, 1);
  EXPECT_THAT(Run.Out, HasSubstr("ivar '_old' is only in the binary"));
}

TEST_F(Verify, ListsWhatIsOnOneSide) {
  build(Ios, Card + Deck);
  std::string Sources = Card + classWith("Hand", "");
  Result Run = verify(Sources);
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out, HasSubstr("Only in the sources:\n  Hand\n"
                                 "Only in the binary:\n  Deck\n"));
  EXPECT_THAT(verify(Sources, {"--class", "Card", "Card.m"}).Out,
              Not(HasSubstr("Only in")));
}

TEST_F(Verify, NoClassInCommonFails) {
  build(Ios, Card);
  Result Run = verify(Deck);
  EXPECT_EQ(Run.Status, 1);
  EXPECT_THAT(Run.Out, HasSubstr("no class in common"));
}

TEST_F(Verify, AnUnknownClassIsNoMatch) {
  build(Ios, classWith("Deck", "int _a;"));
  Result Run =
      verify(classWith("Deck", "Mystery _a;"), {"--format", "json", "Card.m"});
  EXPECT_NE(Run.Status, 0);
  EXPECT_EQ(Run.json().getBoolean("passed"), false);
  EXPECT_EQ(Run.json().getInteger("matched"), 0);
  EXPECT_EQ(Run.classNamed("Deck").getString("result"), "not-compared");
}

TEST_F(Verify, NeedsAReadableBinary) {
  build(Ios, Card);
  Space.write("Game", Space.read("Game").substr(0, 2000));
  Result Run = verify(Card);
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err, HasSubstr("Game: truncated"));
  EXPECT_EQ(Space.run({"verify", "Card.m"}).Status, 2);
}

} // namespace
