#include "frontend/recover/BranchText.h"
#include "frontend/extract/Places.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace objclayout {
namespace {

/// Raw tokens from some point in a file onwards.
class RawTokens {
public:
  RawTokens(Preprocessor &PP, FileID File, unsigned Offset)
      : Text(PP.getSourceManager().getBufferData(File)),
        Raw(PP.getSourceManager().getLocForStartOfFile(File), PP.getLangOpts(),
            Text.begin(), Text.begin() + Offset, Text.end()) {
    next();
  }

  const Token &operator*() const { return Tok; }
  const Token *operator->() const { return &Tok; }
  void next() { Raw.LexFromRawLexer(Tok); }
  StringRef word() const {
    return Tok.is(tok::raw_identifier) ? Tok.getRawIdentifier() : "";
  }
  bool atDirective() const {
    return Tok.is(tok::hash) && Tok.isAtStartOfLine();
  }

  /// Consumes a directive's '#' and name.
  StringRef takeDirective() {
    if (!atDirective())
      return "";
    next();
    StringRef Name = word();
    if (!Tok.isAtStartOfLine())
      next();
    return Name;
  }
  StringRef restOfLine() const {
    return StringRef(Raw.getBufferLocation() - Tok.getLength(),
                     Text.end() - Raw.getBufferLocation() + Tok.getLength())
        .take_until(isVerticalWhitespace);
  }
  void skipLine() {
    while (Tok.isNot(tok::eof) && !Tok.isAtStartOfLine())
      next();
  }

private:
  StringRef Text;
  Lexer Raw;
  Token Tok;
};

void readDirective(Preprocessor &PP, StringRef Name, RawTokens &Tokens,
                   Undecided &Summary, BranchDirectives &Found) {
  if (Name == "define" || Name == "undef") {
    Found.Macros.push_back(PP.getIdentifierInfo(Tokens.word()));
  } else if (Name == "import" || Name == "include") {
    StringRef Line = Tokens.restOfLine();
    Found.Imports.push_back(
        {Line.substr(1)
             .take_until([](char C) { return C == '>' || C == '"'; })
             .str(),
         Line.starts_with("<"),
         placeOf(PP.getSourceManager(), Tokens->getLocation())});
    Summary.MayDeclare = true;
  } else if (Name == "pragma") {
    Summary.HasLayoutPragma |= llvm::is_contained<StringRef>(
        {"pack", "options", "align", "ms_struct"}, Tokens.word());
  }
}

} // namespace

bool looksLikeMacro(StringRef Name) {
  return Name.size() > 2 &&
         (Name.starts_with("__") || llvm::none_of(Name, isLowercase));
}

bool soundsLikePacking(StringRef Name) {
  auto Has = [&](StringRef Word) { return Name.contains_insensitive(Word); };
  return Has("pack") && !Has("packet") && !Has("packag") &&
         llvm::any_of(std::array{"psh", "push", "begin", "start", "pragma"},
                      Has);
}

std::vector<const IdentifierInfo *> wordArguments(Preprocessor &PP,
                                                  SourceLocation Loc) {
  auto [File, Offset] = PP.getSourceManager().getDecomposedExpansionLoc(Loc);
  RawTokens Tokens(PP, File, Offset);
  Tokens.next();
  std::vector<const IdentifierInfo *> Words;
  if (Tokens->isNot(tok::l_paren))
    return Words;
  while (!Tokens->isOneOf(tok::r_paren, tok::semi, tok::eof)) {
    bool Opens = Tokens->isOneOf(tok::l_paren, tok::comma);
    Tokens.next();
    StringRef Word = Tokens.word();
    if (!Opens || Word.empty())
      continue;
    Tokens.next();
    if (Tokens->isOneOf(tok::r_paren, tok::comma))
      Words.push_back(PP.getIdentifierInfo(Word));
  }
  return Words;
}

StringRef undefinedPacking(Preprocessor &PP, SourceLocation Loc) {
  auto [File, Offset] = PP.getSourceManager().getDecomposedExpansionLoc(Loc);
  RawTokens Tokens(PP, File, Offset);
  if (Tokens.takeDirective() != "pragma" || Tokens.word() != "pack")
    return "";
  // A word before the last is an action or a label.
  StringRef Last;
  for (; !Tokens->isOneOf(tok::r_paren, tok::eof); Tokens.next())
    Last = Tokens.word();
  return looksLikeMacro(Last) && !PP.isMacroDefined(Last) ? Last : "";
}

BranchDirectives readBranches(Preprocessor &PP, SourceLocation Loc,
                              Undecided &Summary) {
  auto [File, Offset] = PP.getSourceManager().getDecomposedExpansionLoc(Loc);
  RawTokens Tokens(PP, File, Offset);
  Tokens.next();
  Tokens.skipLine();

  BranchDirectives Found;
  int Nesting = 1, Braces = 0;
  bool AfterAt = false, AfterDirective = true;
  std::vector<const IdentifierInfo *> *Classes = nullptr;
  while (Nesting && Tokens->isNot(tok::eof)) {
    if (Tokens.atDirective()) {
      StringRef Name = Tokens.takeDirective();
      Nesting += Name.starts_with("if") - (Name == "endif");
      readDirective(PP, Name, Tokens, Summary, Found);
      Tokens.skipLine();
      AfterDirective = true;
      continue;
    }
    if (std::exchange(AfterDirective, false) && Braces <= 0)
      Summary.MayExtendHead |=
          Tokens->isOneOf(tok::l_brace, tok::less, tok::colon);
    Braces += Tokens->is(tok::l_brace) - Tokens->is(tok::r_brace);
    if (StringRef Word = Tokens.word(); !Word.empty()) {
      const IdentifierInfo *Name = PP.getIdentifierInfo(Word);
      if (Classes)
        Classes->push_back(Name);
      Classes = !AfterAt                   ? nullptr
                : Word == "interface"      ? &Summary.Interfaces
                : Word == "implementation" ? &Summary.Implementations
                                           : nullptr;
      if (AfterAt)
        Summary.MayDeclare |=
            Word == "property" || Word == "synthesize" || Word == "dynamic";
      if (Braces <= 0) {
        Summary.Words.insert(Name);
        Summary.MayDeclare |=
            Tokens->isAtStartOfLine() &&
            (Name->hasMacroDefinition() || looksLikeMacro(Word));
      }
    }
    AfterAt = Tokens->is(tok::at);
    Tokens.next();
  }
  return Found;
}

bool isIncludeGuard(Preprocessor &PP, const Token &Name) {
  RawTokens Tokens(PP, PP.getSourceManager().getFileID(Name.getLocation()), 0);
  StringRef Directive;
  while ((Directive = Tokens.takeDirective()) == "pragma" ||
         Directive == "import")
    Tokens.skipLine();
  if (Tokens->getLocation() != Name.getLocation())
    return false;
  Tokens.next();
  if (Tokens.takeDirective() != "define" ||
      Tokens.word() != Name.getIdentifierInfo()->getName())
    return false;
  Tokens.skipLine();
  Directive = Tokens.takeDirective();
  return Directive != "endif" && Directive != "else";
}

} // namespace objclayout
