#include "project/xcode/BuildSettings.h"
#include "project/xcode/ConfigFile.h"
#include "project/xcode/PropertyList.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout::project;

namespace {

/// The list X, with "|" between its words.
std::string evaluate(StringRef Text) {
  const SettingTable Table = parseSettings(Text);
  BuildSettings Settings{{&Table},
                         {{"sdk", "iphoneos26.0"}, {"arch", "arm64"}}};
  std::string Words = join(Settings.list("X"), "|");
  return Settings.Oversized.empty() ? Words : "oversized";
}

TEST(BuildSettings, FollowXcodesRules) {
  const std::pair<const char *, const char *> Cases[] = {
      {"X = a\nX = $(inherited) b\nX = ${X} c;", "a|b|c"},
      {"X = a $(Y)\nY = b $(X)", "a|b"},
      {"X = $(Y_$(Z))\nZ = 1\nY_1 = a", "a"},
      {"X = $Y $NONE $$ $(NONE)\nY = a", "a|$NONE|$"},
      {R"(X = "a b" c\ d N=\"e\" 'f"')", R"(a b|c d|N="e"|f")"},
      {"X = <$(Y)> \"$(Y)\"\nY = a b", "<a|b>|a b"},
      {"X = N=$(PRODUCT_NAME)\nPRODUCT_NAME = My App", "N=My App"},
      {"X[sdk=iphoneos*] = a\nX = b", "b"},
      {"X = a\nX[sdk=iphoneos] = b\nX[sdk=iph*][arch=x86*] = c", "a"},
      {"X[sdk=iph*,arch=arm64] = a\nX[config=Debug] = b", "a"},
      {"X = $(Y:default=a) $(Z:default=a)\nZ = b", "a|b"},
      {"X = $(Y:base:upper)\nY = d/a.m b.c", "A|B"},
      {"X = $(Y:dir) $(Y:file) $(Y:suffix) $(Y:suffix=h)\nY = d/a.m",
       "d/|a.m|.m|d/a.h"},
      {"X = $(Y:c99extidentifier) $(Y:rfc1034identifier)\nY = a+b.c",
       "a_b_c|a-b.c"},
      {"X = $(Y:not) $(Z:not)\nY = YES", "NO|YES"},
      {"X = $(Y:relativeto=/a/c) $(Y:standardizepath)\nY = /a/./b",
       "../c|/a/b"},
  };
  for (const auto &[Text, Words] : Cases)
    EXPECT_EQ(evaluate(Text), Words) << Text;
}

TEST(BuildSettings, RefuseToGrowWithoutBound) {
  std::string Doubling = "X = $(V0)\nV40 = a\n", Chain = "X = $(V0)\n";
  for (int Level = 0; Level < 5000; ++Level) {
    const std::string Name = "V" + itostr(Level) + " = ",
                      Next = "$(V" + itostr(Level + 1) + ")";
    Chain.append(Name).append(Next).append("\n");
    if (Level < 40)
      Doubling.append(Name).append(Next).append(Next).append("\n");
  }
  EXPECT_EQ(evaluate(Doubling), "oversized");
  EXPECT_EQ(evaluate(Chain), "oversized");
}

TEST(PropertyList, UndoesEscapes) {
  auto Root = cantFail(parsePropertyList(
      R"({ /* c */ a = "\\\"\n\U00e9\101"; b = (x/y.m, 'z',); c = <0f>; } // d)",
      "f"));
  EXPECT_EQ(Root["a"].Text, "\\\"\n\u00e9A");
  EXPECT_THAT(Root["b"].strings(), testing::ElementsAre("x/y.m", "z"));
}

TEST(PropertyList, ReadsBackAnyStringInBothForms) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 500; ++Round) {
    std::string Text, Quoted, Xml;
    while (Random() % 12)
      Text += "ab \"\\/*<&;=(){},\n"[Random() % 17];
    for (char C : Text)
      Quoted.append(C == '"' || C == '\\', '\\').push_back(C);
    raw_string_ostream XmlStream(Xml);
    printHTMLEscaped(Text, XmlStream);
    for (const std::string &File :
         {"{k = \"" + Quoted + "\";}", "<plist><dict><key>k</key><string>" +
                                           Xml + "</string></dict></plist>"})
      EXPECT_EQ(cantFail(parsePropertyList(File, "f"))["k"].Text, Text) << File;
  }
}

} // namespace
