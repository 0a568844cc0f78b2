#include "frontend/host/TextSkipper.h"
#include "frontend/internals/Internals.h"
#include "frontend/recover/ManualRetainWatcher.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace objclayout {
namespace {

/// Whether '@' and this word begin or end a class, or one of its members.
bool isClassDirective(StringRef Word) {
  return llvm::StringSwitch<bool>(Word)
      .Cases({"end", "interface", "implementation", "property", "synthesize",
              "dynamic", "optional", "required"},
             true)
      .Default(false);
}

/// Whether a method's head could not go on after this token.
bool endsHead(const Token &Tok) {
  return Tok.isOneOf(tok::semi, tok::l_brace, tok::at);
}

class Brackets {
public:
  /// False if the token closes a bracket that is not the innermost open one.
  bool add(const Token &Tok) {
    if (Tok.isOneOf(tok::r_brace, tok::r_paren, tok::r_square))
      return !Closers.empty() && Tok.is(Closers.pop_back_val());
    if (Tok.isOneOf(tok::l_brace, tok::l_paren, tok::l_square))
      Closers.push_back(Tok.is(tok::l_brace)   ? tok::r_brace
                        : Tok.is(tok::l_paren) ? tok::r_paren
                                               : tok::r_square);
    return true;
  }
  bool areClosed() const { return Closers.empty(); }

private:
  SmallVector<tok::TokenKind, 32> Closers;
};

/// The lexer of a file, if it has just read \p Last.
Lexer *lexerAfter(Preprocessor &PP, const Token &Last) {
  Lexer *Current = currentLexer(PP);
  return Current && Current->getSourceLocation() == Last.getEndLoc() ? Current
                                                                     : nullptr;
}

} // namespace

/// Reads ahead of the preprocessor, which stays where it is.
class TextSkipper::Reader {
public:
  Reader(TextSkipper &Owner, Lexer &From)
      : Owner(Owner),
        Raw(From.getFileLoc(), Owner.PP.getLangOpts(), From.getBuffer().begin(),
            From.getBufferLocation(), From.getBuffer().end()) {
    Owner.Checked.clear();
  }

  /// False if the token keeps the text from being skipped.
  bool next(Part In) {
    const bool FollowsAt = Tok.is(tok::at);
    Raw.LexFromRawLexer(Tok);
    if (Tok.isNot(tok::raw_identifier))
      return !Tok.isOneOf(tok::eof, tok::unknown, tok::hash);
    return !Tok.needsCleaning() && !Tok.hasUCN() &&
           !(FollowsAt && isClassDirective(Tok.getRawIdentifier())) &&
           Owner.isPlain(Tok.getRawIdentifier(), In);
  }

  /// Reads up to the '}' of the body whose '{' was the last token.
  bool readBody() {
    Owner.Checked.clear();
    for (Brackets Nesting; next(Part::Body);) {
      if (Tok.is(tok::r_brace) && Nesting.areClosed())
        return true;
      if (!Nesting.add(Tok))
        break;
    }
    return false;
  }

  const Token &token() const { return Tok; }
  unsigned offsetAfterToken() { return Raw.getCurrentBufferOffset(); }

private:
  TextSkipper &Owner;
  Lexer Raw;
  Token Tok{};
};

TextSkipper::TextSkipper(const Sema &Actions, SharedHeaders &Shared,
                         bool GuessesArc)
    : Actions(Actions), PP(Actions.getPreprocessor()), Shared(Shared),
      GuessesArc(GuessesArc) {}

bool TextSkipper::isPlain(StringRef Word, Part In) {
  if (Shared.isInSdk()) {
    if (In == Part::Head)
      return true;
  } else if (GuessesArc && ManualRetainWatcher::isForbidden(Word)) {
    return false;
  }
  const MacroInfo *Macro = Shared.readMacro(Word);
  if (!Macro || !Checked.insert(Macro).second)
    return true;
  if (Macro->isBuiltinMacro())
    return Word != "__COUNTER__" && !Word.ends_with_insensitive("pragma");
  // What the SDK has for a method's head are attributes and types.
  return (In == Part::Head && Shared.isFromSdk(*Macro)) || isPlain(*Macro, In);
}

bool TextSkipper::isPlain(const MacroInfo &Macro, Part In) {
  Brackets Nesting;
  tok::TokenKind Previous = tok::unknown;
  for (const Token &Tok : Macro.tokens()) {
    // A pasted word could be any macro, but ", ##__VA_ARGS__" pastes none.
    if (!Nesting.add(Tok) || (In == Part::Head && endsHead(Tok)) ||
        (Tok.is(tok::hashhash) && Previous != tok::comma))
      return false;
    const IdentifierInfo *Word = Tok.getIdentifierInfo();
    if (Word &&
        (Macro.getParameterNum(Word) >= 0 ? Previous == tok::at
                                          : isClassDirective(Word->getName()) ||
                                                !isPlain(Word->getName(), In)))
      return false;
    Previous = Tok.getKind();
  }
  return Nesting.areClosed();
}

bool TextSkipper::mayBeAccessor(StringRef Name) {
  const ObjCImplDecl *Open = openImplementation(Actions);
  // The first method is read before Clang has acted on the line above it.
  if (!Open)
    return true;
  if (std::exchange(Implementation, Open) != Open) {
    Accessors.clear();
    ObjCContainerDecl::PropertyMap Properties;
    if (isa<ObjCImplementationDecl>(Open))
      Open->getClassInterface()->collectPropertiesToImplement(Properties);
    for (const auto &[Key, Property] : Properties)
      for (const Selector Each :
           {Property->getGetterName(), Property->getSetterName()})
        if (!Each.isNull())
          Accessors.insert(Each.getNameForSlot(0));
  }
  return Accessors.contains(Name);
}

/// An accessor may keep an ivar from being synthesized, and some class methods
/// change what +alloc does.
bool TextSkipper::mayMatter(StringRef FirstPiece, unsigned Colons,
                            bool IsClassMethod) {
  if (FirstPiece.empty() || Shared.readMacro(FirstPiece))
    return true;
  if (Colons > 1)
    return false;
  if (!IsClassMethod)
    return mayBeAccessor(FirstPiece);
  AllocMethods Overrides;
  Overrides.add((FirstPiece + (Colons ? ":" : "")).str());
  return Overrides.any();
}

bool TextSkipper::skipMethod(const Token &Sign, MethodPlace Place) {
  Lexer *Current = lexerAfter(PP, Sign);
  // The types of its parameters can show that a file is not ARC.
  if (!Current || (GuessesArc && !Shared.isInSdk()))
    return false;
  Reader Text(*this, *Current);
  const Token &Tok = Text.token();
  Brackets Nesting;
  StringRef FirstPiece;
  unsigned Words = 0, Colons = 0;
  while (true) {
    if (!Text.next(Part::Head))
      return false;
    if (endsHead(Tok))
      break;
    if (!Nesting.add(Tok))
      return false;
    if (!Nesting.areClosed())
      continue;
    Colons += Tok.is(tok::colon);
    // Of two words before the first ':', either may be the name.
    if (!Colons && Tok.is(tok::raw_identifier))
      FirstPiece = Words++ ? "" : Tok.getRawIdentifier();
  }
  const bool IsSkipped =
      Nesting.areClosed() &&
      (Place == MethodPlace::Declaration
           ? Tok.is(tok::semi)
           : Tok.is(tok::l_brace) &&
                 !mayMatter(FirstPiece, Colons, Sign.is(tok::plus)) &&
                 Text.readBody());
  if (IsSkipped)
    Current->seek(Text.offsetAfterToken(), /*IsAtStartOfLine=*/false);
  return IsSkipped;
}

void TextSkipper::addToken(Token &Tok, MethodPlace Place) {
  if (Place != MethodPlace::None && Tok.isOneOf(tok::minus, tok::plus) &&
      skipMethod(Tok, Place))
    Tok.setKind(tok::semi);
}

void TextSkipper::skipBody(const Token &First) {
  Lexer *Current = First.is(tok::l_brace) ? lexerAfter(PP, First) : nullptr;
  if (!Current)
    return;
  if (Reader Text(*this, *Current); Text.readBody())
    Current->seek(Text.offsetAfterToken() - Text.token().getLength(),
                  /*IsAtStartOfLine=*/false);
}

} // namespace objclayout
