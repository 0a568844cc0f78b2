#include "frontend/recover/MissingTokens.h"
#include "frontend/internals/Internals.h"
#include "syntax/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace objclayout {

/// Whether a '}' in \p Rest, before the next @end, has no '{' there.
static bool isClosedLater(StringRef Rest) {
  const SourceFile Text("", Rest.str());
  int Depth = 0;
  for (size_t Index = 0; Index < Text.tokens().size(); ++Index) {
    const StringRef Part = Text.spelling(Index);
    if (Part == "@" && Text.spelling(Index + 1) == "end")
      return false;
    Depth += (Part == "{") - (Part == "}");
    if (Depth < 0)
      return true;
  }
  return true;
}

/// Null unless \p Tok is the last that a file's lexer has read.
static Lexer *lexerOf(Preprocessor &PP, const Token &Tok) {
  Lexer *Current = currentLexer(PP);
  return Current && Current->getSourceLocation() == Tok.getEndLoc() ? Current
                                                                    : nullptr;
}

static void insertBefore(Token &Tok, tok::TokenKind Kind, Lexer &Text) {
  Text.seek(Text.getCurrentBufferOffset() - Tok.getLength(),
            Tok.isAtStartOfLine());
  Tok.setKind(Kind);
}

void closeBodyBefore(Preprocessor &PP, Token &Tok) {
  Lexer *Current = lexerOf(PP, Tok);
  if (!Current)
    return;
  StringRef Buffer = Current->getBuffer();
  unsigned After = Current->getCurrentBufferOffset();
  StringRef Word = Buffer.substr(After).take_while(isLetter);
  // A '-' that begins a line may also go on with an expression.
  bool EndsBody =
      Tok.is(tok::at)
          ? llvm::is_contained<StringRef>(
                {"end", "interface", "implementation", "synthesize", "dynamic"},
                Word)
          : Buffer.substr(After).ltrim(' ').starts_with("(") &&
                !Tok.hasLeadingSpace() && !isClosedLater(Buffer.substr(After));
  if (EndsBody)
    insertBefore(Tok, tok::r_brace, *Current);
}

bool endCallBefore(Preprocessor &PP, Token &Tok) {
  Lexer *Current = Tok.is(tok::at) ? lexerOf(PP, Tok) : nullptr;
  if (Current)
    insertBefore(Tok, tok::semi, *Current);
  return Current;
}

bool repeatBrace(Preprocessor &PP, Token &Brace) {
  Lexer *Current = lexerOf(PP, Brace);
  if (Current)
    insertBefore(Brace, tok::r_brace, *Current);
  return Current;
}

} // namespace objclayout
