#include "frontend/share/StatementWords.h"
#include "frontend/internals/Internals.h"
#include "frontend/recover/ParseDefects.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace objclayout {

static bool isOneOf(tok::TokenKind Kind,
                    std::initializer_list<tok::TokenKind> Kinds) {
  return llvm::is_contained(Kinds, Kind);
}

/// For the word that was the last token.
StatementWords::Word::Role
StatementWords::roleOfLast(tok::TokenKind Next) const {
  const Statement::Form Kind = Lines[Words.back().Statement].Kind;
  // As in "@class A, B;" and "@compatibility_alias A B;".
  if (Open.First == tok::at && Kind == Statement::Form::Other)
    return Word::Role::Name;
  const bool EndsItem = isOneOf(Next, {tok::comma, tok::equal});
  if (Next == tok::coloncolon ||
      (Open.Angles && (EndsItem || Next == tok::greater)))
    return Word::Role::None;
  // A specialization in std acts unnamed, and a function only returns the type.
  if (Open.First == tok::kw_template && BeforePrevious == tok::coloncolon &&
      Words.size() > 1 && Words.end()[-2].Name->isStr("std"))
    return Word::Role::None;
  // C lets tags and enumerators out of the braces around them.
  if (IsAfterTagName ||
      (Open.Braces && isOneOf(BeforePrevious, {tok::l_brace, tok::comma}) &&
       (EndsItem ||
        isOneOf(Next, {tok::r_brace, tok::l_square, tok::kw___attribute}))))
    return Word::Role::Name;
  // A template's specialization declares it anew.
  const bool IsType = isOneOf(Next, {tok::star, tok::amp, tok::ampamp,
                                     tok::identifier, tok::kw_const}) ||
                      (Next == tok::less && Open.First != tok::kw_template);
  const bool IsParameter = Open.Parens && !Open.InDeclarator &&
                           (Open.Parens > 1 || BeforePrevious != tok::l_paren ||
                            Next != tok::r_paren);
  if (IsType || IsParameter || Open.Angles)
    return Word::Role::None;
  if (Kind != Statement::Form::Other)
    return Word::Role::Member;
  // What a C++ class declares is reached through the name of the class.
  return Open.Braces ? Word::Role::None : Word::Role::Name;
}

void StatementWords::finishWord(tok::TokenKind Next) {
  Word &Last = Words.back();
  if (Last.IsAlwaysUsed)
    return;
  Last.Declares = roleOfLast(Next);
  // An unknown word that begins a statement may be taken for a macro.
  Last.IsAlwaysUsed = Open.Tokens == 1 &&
                      (Lines[Last.Statement].Parent || Next == tok::l_paren ||
                       looksLikeMacro(Last.Name->getName()));
}

bool StatementWords::showsUnnamedAction(const Token &Tok) const {
  if (Open.Braces || Lines[Lines.size() - 1].Kind != Statement::Form::Other)
    return false;
  // Text that names only its arguments may use a specialization in std.
  if (Open.First == tok::kw_template &&
      (Actions.CurContext->isStdNamespace() ||
       (Tok.is(tok::coloncolon) &&
        (IsAfterTagName ||
         isOneOf(Previous, {tok::kw_struct, tok::kw_class})))))
    return true;
  // The recovery cannot keep an error from going past a macro's '}'.
  return Tok.is(tok::kw_requires) ||
         (Previous == tok::kw_using &&
          Tok.isOneOf(tok::kw_namespace, tok::kw_enum)) ||
         (Tok.is(tok::r_brace) && !Lines.inStatement() &&
          Tok.getLocation().isMacroID());
}

/// As in "template <>", "struct Traits<X *>" and "int Count<X *> =".
bool StatementWords::showsSpecialization(const Token &Tok) const {
  if (Open.First != tok::kw_template || Open.Braces || Open.Parens ||
      Actions.CurContext->isStdNamespace())
    return false;
  return (BeforePrevious == tok::kw_template && Tok.is(tok::greater)) ||
         (IsAfterTagName && Tok.is(tok::less)) ||
         (!Open.Angles && Tok.is(tok::equal) &&
          isOneOf(Previous, {tok::greater, tok::greatergreater}));
}

void StatementWords::beginStatement(const Token &First) {
  Spans.resize(Lines.size(), {Words.size(), Words.size()});
  Open = {.First = Previous == tok::at ? tok::at : First.getKind()};
  // The Outline takes "A::A() : x{1}, y{2} {}" for three statements.
  if (Previous == tok::r_brace && Lines.size() > 1 &&
      !First.getIdentifierInfo() &&
      !First.isOneOf(tok::minus, tok::plus, tok::l_square))
    Unnamed.insert_range(llvm::seq(Lines.size() - 2, Lines.size()));
}

void StatementWords::trackNesting(const Token &Tok) {
  ++Open.Tokens;
  Open.Braces = Lines.braceDepth();
  Open.Parens = Lines.parenDepth();
  if (Open.Parens) {
    Open.InDeclarator |= Open.Parens == 1 &&
                         isOneOf(Previous, {tok::l_paren, tok::coloncolon}) &&
                         Tok.isOneOf(tok::star, tok::caret, tok::amp);
    return;
  }
  Open.InDeclarator = false;
  if (Open.Braces || Open.HasInitializer)
    return;
  Open.Angles += Tok.is(tok::less) && Previous != tok::kw_operator;
  Open.Angles -= std::min(
      Open.Angles, Tok.is(tok::greatergreater) ? 2U : Tok.is(tok::greater));
  Open.HasInitializer = Tok.is(tok::equal) && !Open.Angles;
}

void StatementWords::addWord(const IdentifierInfo &Name, Word::Role Declares) {
  Word &Added = Words.emplace_back(
      Word{.Name = &Name, .In = Time.current(), .Declares = Declares});
  if (!Lines.inStatement())
    return;
  Added.Statement = Lines.size() - 1;
  const Statement::Form Kind = Lines[Added.Statement].Kind;
  Added.IsMemberUse = isOneOf(Previous, {tok::period, tok::arrow}) ||
                      Kind == Statement::Form::Dynamic ||
                      Kind == Statement::Form::Synthesize;
  // After an error in a head the parser may skip what follows it.
  Added.IsAlwaysUsed = Kind == Statement::Form::Head && !Open.Braces;
  Spans.back().second = Words.size();
}

void StatementWords::addToken(const Token &Tok) {
  if (Tok.isAnnotation())
    return;
  if (std::exchange(IsAfterWord, false))
    finishWord(Tok.getKind());
  if (Spans.size() < Lines.size())
    beginStatement(Tok);
  trackNesting(Tok);
  if (Lines.size() && showsUnnamedAction(Tok))
    Unnamed.insert(Lines.size() - 1);
  if (showsSpecialization(Tok))
    Specializations.insert(Lines.size() - 1);

  // Clang keeps a method whatever is wrong with its types.
  if (Previous != tok::at && !Lines.inMethodHead()) {
    IsAfterTagName = Tags.isTagName(Tok);
    IsAfterWord = Tok.is(tok::identifier);
    if (IsAfterWord || Tok.isOneOf(tok::kw_sizeof, tok::kw_decltype,
                                   tok::kw_constexpr, tok::kw_enum))
      addWord(*Tok.getIdentifierInfo(), Word::Role::None);
    else if (Tok.is(tok::kw_operator) && !Open.Braces)
      for (const StringRef Keyword : ConstantKeywords)
        addWord(Actions.getASTContext().Idents.get(Keyword), Word::Role::Name);
  }
  BeforePrevious = std::exchange(Previous, Tok.getKind());
}

Outline::Range StatementWords::currentStatements() const {
  // Properties get their ivars at the @end.
  if (openImplementation(Actions))
    return llvm::seq(NoStatement, NoStatement + 1);
  const unsigned Count = Open.Tokens > 2 ? 1 : 2;
  return llvm::seq(Lines.size() - std::min(Count, Lines.size()), Lines.size());
}

StatementWords::Range StatementWords::wordsIn(SegmentId Id) const {
  const auto Found = std::ranges::equal_range(Words, Id, {}, &Word::In);
  return {Found.begin(), Found.end()};
}

StatementWords::Range StatementWords::wordsOf(unsigned Statement) const {
  if (Statement >= Spans.size())
    return {Words.end(), Words.end()};
  return {Words.begin() + Spans[Statement].first,
          Words.begin() + Spans[Statement].second};
}

bool StatementWords::actsUnnamed(unsigned Statement) const {
  return Lines[Statement].Unterminated || Lines[Statement].HasLayoutPragma ||
         Unnamed.contains(Statement);
}

} // namespace objclayout
