#include "frontend/recover/UnclosedBodies.h"
#include "frontend/internals/Internals.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace objclayout {

/// Whether a '}' after \p From, and before the next @end, has no '{' there.
static bool isClosedLater(const LangOptions &Language, StringRef Buffer,
                          const char *From) {
  Lexer Raw(SourceLocation(), Language, Buffer.begin(), From, Buffer.end());
  int Depth = 0;
  bool AfterAt = false;
  for (Token Tok; !Raw.LexFromRawLexer(Tok); AfterAt = Tok.is(tok::at)) {
    if (AfterAt && Tok.is(tok::raw_identifier) &&
        Tok.getRawIdentifier() == "end")
      return false;
    Depth += Tok.is(tok::l_brace) - Tok.is(tok::r_brace);
    if (Depth < 0)
      return true;
  }
  return true;
}

void closeBodyBefore(Preprocessor &PP, Token &Tok) {
  Lexer *Current = currentLexer(PP);
  if (!Current || Tok.getLocation().isMacroID())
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
                !Tok.hasLeadingSpace() &&
                !isClosedLater(PP.getLangOpts(), Buffer,
                               Buffer.begin() + After);
  if (!EndsBody)
    return;
  Current->seek(After - Tok.getLength(), /*IsAtStartOfLine=*/true);
  Tok.setKind(tok::r_brace);
}

} // namespace objclayout
