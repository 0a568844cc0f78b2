#include "syntax/SourceFile.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout;
using testing::ElementsAre;

namespace {

/// Each import's name, with a '?' if it is conditional.
std::vector<std::string> importsOf(const std::string &Text) {
  const SourceFile File("/a.h", Text);
  std::vector<std::string> Names;
  for (const SourceImport &Import : File.imports())
    Names.push_back(Import.Name.str() + (Import.IsConditional ? "?" : ""));
  return Names;
}

bool isGuarded(const std::string &Text) {
  const SourceFile File("/a.h", Text);
  return any_of(File.tokens(), [](const SourceToken &Token) {
    return Token.Kind == SourceToken::Form::If && !Token.Branch;
  });
}

TEST(SourceFile, FindsImportsOutsideCommentsAndStrings) {
  EXPECT_THAT(importsOf("\xEF\xBB\xBF#import <A/A.h>\r\n/*\n#import <B.h>\n*/\n"
                        "/**/ # include \"c d.h\" // e\r@import F.G;\n"
                        "id s = @\"@import H;\";\n#if X\n#import \\\n<I.h>\n"
                        "#endif\n#include NAME"),
              ElementsAre("A/A.h", "c d.h", "F.G", "I.h?", "NAME"));
}

TEST(SourceFile, AWordMayBeSplitOverLines) {
  const SourceFile File("/a.m", "f(\\\n_x, _\\\r\nx);\n#define M _\\\nx\n");
  EXPECT_EQ(File.mentions("_x").size(), 3U);
}

TEST(SourceFile, TellsWhatAMacroPastes) {
  const SourceFile File("/a.h", "#define M(a, ...) _##a##Count, a %:%: a, "
                                "x##__VA_OPT__(y) a\n");
  EXPECT_THAT(File.macros().front().pastes(),
              ElementsAre("_*Count", "**", "x*"));
}

TEST(SourceFile, AGuardEnclosesTheWholeFileAndMoreThanItsMacro) {
  EXPECT_TRUE(isGuarded("// c\n#ifndef A\n#define A\nint a;\n#endif // A\n"));
  EXPECT_TRUE(isGuarded("#pragma once\n#if !defined(A)\n#define A 1\n#if B\n"
                        "#else\n#endif\n#endif"));
  EXPECT_FALSE(isGuarded("#ifndef A\n#define A 1\n#endif\n"));
  EXPECT_FALSE(isGuarded("#ifndef A\n#define B\nint a;\n#endif\n"));
  EXPECT_FALSE(isGuarded("#ifndef A\n#define A\nint a;\n#else\n#endif\n"));
  EXPECT_FALSE(isGuarded("#ifndef A\n#define A\nint a;\n#endif\nint b;\n"));
  EXPECT_FALSE(isGuarded("#ifndef A\n#define A\nint a;\n"));
  EXPECT_THAT(importsOf("#ifndef A\n#define A\n#import <B.h>\n#endif\n"),
              ElementsAre("B.h"));
}

TEST(SourceFile, KnowsTheBranchOfEachToken) {
  const SourceFile File(
      "/a.h", "a\n#if X\nb\n#if Y\nc\n#endif\n#elif Z\nd\n#endif\n#endif\ne");
  auto BranchOf = [&](StringRef Word) {
    return File.tokens()[File.mentions(Word)[0]].Branch;
  };
  EXPECT_EQ(BranchOf("a"), BranchOf("e"));
  EXPECT_TRUE(File.encloses(BranchOf("b"), BranchOf("c")));
  EXPECT_FALSE(File.encloses(BranchOf("b"), BranchOf("d")));
  EXPECT_TRUE(File.hasAlternative(BranchOf("c")));
  EXPECT_EQ(File.endOfConditional(1), 8u);
}

TEST(SourceFile, SplitsDirectivesAndLines) {
  const SourceFile File("/a.h", "a\r\n#pragma /* b */ pack(N)\rc\n");
  EXPECT_EQ(File.directive(1).Name, "pragma");
  EXPECT_THAT(File.directive(1).Arguments, ElementsAre("pack", "(", "N", ")"));
  EXPECT_TRUE(File.mentions("b").empty());
  EXPECT_EQ(File.line(1), "a");
  EXPECT_EQ(File.line(3), "c");
  EXPECT_EQ(File.tokenAt({"", 3, 1}), 2u);
}

TEST(SourceFile, TokensOfAnyTextAreInOrderAndKnowTheirPlace) {
  const StringRef Parts[] = {"#",  "if",   "ifndef A", "define A", "endif",
                             "\n", "\r",   "else",     "import",   "@",
                             "/*", "*/",   "//",       "\"",       "<",
                             "\\", "R\"(", " ",        "\xFF",     {"\0", 1}};
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round < 2000; ++Round) {
    std::string Text;
    for (unsigned Count = Random() % 30; Count; --Count)
      Text += Parts[Random() % std::size(Parts)];
    const SourceFile File("/a.h", Text);
    unsigned End = 0;
    for (auto [Index, Next] : enumerate(File.tokens())) {
      ASSERT_LE(std::exchange(End, Next.End), Next.Begin) << Text;
      ASSERT_EQ(File.tokenAt(File.placeOf(Next.Begin)), Index) << Text;
    }
    ASSERT_LE(End, Text.size());
  }
}

} // namespace
