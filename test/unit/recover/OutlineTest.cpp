#include "frontend/recover/Outline.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Lexer.h"
#include "gtest/gtest.h"

using namespace clang;
using namespace objclayout;

namespace {

/// A letter for the form of each statement, and '!' after one that is cut
/// short.
std::string outlineOf(StringRef Code) {
  SourceManagerForFile File("a.mm", Code);
  const SourceManager &Sources = File.get();
  LangOptions Language;
  Language.ObjC = Language.CPlusPlus = true;
  IdentifierTable Names(Language);
  Lexer Raw(Sources.getMainFileID(),
            Sources.getBufferOrFake(Sources.getMainFileID()), Sources,
            Language);
  Outline Statements(Sources);
  for (Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);) {
    if (Tok.is(tok::raw_identifier)) {
      IdentifierInfo &Name = Names.get(Tok.getRawIdentifier());
      Tok.setKind(Name.getTokenID());
      Tok.setIdentifierInfo(&Name);
    }
    Statements.add(Tok);
  }
  std::string Letters;
  for (unsigned Index = 0; Index < Statements.size(); ++Index) {
    Letters += "HMPSDO"[static_cast<size_t>(Statements[Index].Kind)];
    Letters += Statements[Index].Unterminated ? "!" : "";
  }
  return Letters;
}

TEST(Outline, SplitsContainersIntoStatements) {
  EXPECT_EQ(outlineOf("typedef int T; @interface A : B <P, Q> { T a; } "
                      "@property T b; - (T)c; @end"),
            "OHPM");
  EXPECT_EQ(outlineOf("@implementation A @synthesize a; @dynamic b; - (int)c { "
                      "if (1) { f(@protocol(P)); } } @end"),
            "HSDM");
  EXPECT_EQ(outlineOf("@protocol P, Q; @protocol P @optional - (void)a; @end"),
            "OHM");
}

TEST(Outline, EndsAStatementAtItsLastToken) {
  EXPECT_EQ(
      outlineOf("struct S { int a; } s; void f() { g(); } int a[] = {1};"),
      "OOO");
  EXPECT_EQ(outlineOf("namespace n { int a; } extern \"C\" { int b; }"),
            "OOOO");
}

TEST(Outline, KeepsWhatFollowsAnUnfinishedStatement) {
  EXPECT_EQ(outlineOf("EXPORT @interface A @property int a @end"), "O!HP!");
  EXPECT_EQ(outlineOf("int f( @implementation A - (void)a { @end"), "O!HM!");
}

} // namespace
