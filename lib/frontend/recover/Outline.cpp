#include "frontend/recover/Outline.h"
#include "clang/Basic/IdentifierTable.h"

using namespace clang;

namespace objclayout {

bool isLayoutPragma(const Token &Tok) {
  return Tok.isOneOf(tok::annot_pragma_pack, tok::annot_pragma_align,
                     tok::annot_pragma_msstruct);
}

static bool takesArguments(tok::TokenKind Keyword) {
  return llvm::is_contained({tok::kw___attribute, tok::kw_alignas,
                             tok::kw__Alignas, tok::kw_decltype,
                             tok::kw_typeof},
                            Keyword);
}

static bool fitsOnlyPointers(StringRef Attribute) {
  return llvm::is_contained<StringRef>({"strong", "copy", "retain", "weak",
                                        "nullable", "nonnull",
                                        "null_resettable"},
                                       Attribute);
}

void Outline::add(const Token &Tok) {
  if (Tok.isAnnotation()) {
    if (isLayoutPragma(Tok) && IsOpen && !inBody())
      Statements.back().HasLayoutPragma = true;
    return;
  }
  if (Tok.is(tok::at)) {
    LastAt = Tok.getLocation();
  } else if (Previous != tok::at || !addDirective(Tok)) {
    if (IsOpen && Statements.back().Kind == Statement::Form::Head && !Braces) {
      addToHead(Tok);
      HeadTokens += IsOpen && Statements.back().Kind == Statement::Form::Head;
    } else {
      addToStatement(Tok);
    }
  }
  Previous = Tok.getKind();
}

/// Handles the word after an '@', unless it is part of an expression.
bool Outline::addDirective(const Token &Tok) {
  bool InExpression = IsOpen &&
                      Statements.back().Kind != Statement::Form::Head &&
                      (Braces || Parens || DeclaresTag);
  switch (Tok.getObjCKeywordID()) {
  case tok::objc_interface:
    openContainer(Container::Form::Interface);
    return true;
  case tok::objc_implementation:
    openContainer(Container::Form::Implementation);
    Implementations.push_back(Current);
    return true;
  case tok::objc_protocol:
    if (!InExpression)
      openContainer(Container::Form::Protocol);
    return !InExpression;
  case tok::objc_end:
    closeContainer();
    return true;
  case tok::objc_property:
    begin(Statement::Form::Property, LastAt);
    return true;
  case tok::objc_synthesize:
    begin(Statement::Form::Synthesize, LastAt);
    return true;
  case tok::objc_dynamic:
    begin(Statement::Form::Dynamic, LastAt);
    return true;
  case tok::objc_class:
    // A macro's call may have come before it, with no ';'.
    if (IsOpen && !Current && !InExpression) {
      Statements.back().Unterminated = true;
      finish();
    }
    return false;
  case tok::objc_optional:
  case tok::objc_required:
    finish();
    return true;
  default:
    return false;
  }
}

void Outline::openContainer(Container::Form Kind) {
  Current = &Containers.emplace_back(Container{Kind, nullptr, size()});
  begin(Statement::Form::Head, LastAt);
}

void Outline::closeContainer() {
  if (IsOpen && (Braces || Statements.back().Kind != Statement::Form::Head))
    Statements.back().Unterminated = true;
  finish();
  if (Current)
    Current->End = size();
  Current = nullptr;
}

/// A head has no closing token: it ends where its grammar does.
void Outline::addToHead(const Token &Tok) {
  using Form = Container::Form;
  if (!Current->Name && Tok.getIdentifierInfo()) {
    Current->Name = Tok.getIdentifierInfo();
    ByName[Current->Name].push_back(Current);
  } else if (Tok.is(tok::less)) {
    ++Angles;
  } else if (Angles) {
    Angles -= std::min(Angles,
                       Tok.is(tok::greatergreater) ? 2U : Tok.is(tok::greater));
  } else if (Tok.is(tok::l_paren)) {
    ++Parens;
  } else if (Parens) {
    Parens -= Tok.is(tok::r_paren);
    if (Current->Kind == Form::Interface)
      Current->Kind = Tok.is(tok::r_paren) ? Form::Extension : Form::Category;
    else if (Current->Kind == Form::Implementation)
      Current->Kind = Form::CategoryImplementation;
  } else if (Current->Kind == Form::Protocol &&
             Tok.isOneOf(tok::semi, tok::comma)) {
    // Only a forward declaration.
    if (Current->Name)
      ByName[Current->Name].pop_back();
    Containers.pop_back();
    Statements.back().Kind = Statement::Form::Other;
    Statements.back().Parent = Current = nullptr;
    addToStatement(Tok);
  } else if (Tok.isNot(tok::colon) && Previous != tok::colon) {
    if (Tok.isNot(tok::l_brace))
      finish();
    addToStatement(Tok);
  }
}

void Outline::addToStatement(const Token &Tok) {
  bool StartsMethod = Current && Tok.isOneOf(tok::minus, tok::plus);
  if (Tok.is(tok::r_brace) && !Braces) {
    Scopes.pop_back_n(!Scopes.empty());
    return finish();
  }
  if (!IsOpen) {
    if (Tok.isOneOf(tok::semi, tok::eof))
      return;
    begin(StartsMethod ? Statement::Form::Method : Statement::Form::Other,
          Tok.getLocation());
    Statements.back().Name = Tok.getIdentifierInfo();
  }

  if (Tok.is(tok::l_brace)) {
    if (!Braces && (OpensScope || Previous == tok::string_literal)) {
      Scopes.push_back(OpensScope);
      finish();
    } else {
      ++Braces;
    }
    return;
  }
  if (Braces) {
    MayHideMembers |=
        Tok.isOneOf(tok::minus, tok::plus) &&
        llvm::is_contained({tok::l_brace, tok::r_brace, tok::semi}, Previous);
    if (Tok.isNot(tok::r_brace))
      return;
    bool EndsBody = Braces-- == BodyDepth;
    if (EndsBody)
      BodyDepth = 0;
    if (!Braces && (EndsBody || (!DeclaresTag && !Parens)))
      finish();
    return;
  }

  Statement &Open = Statements.back();
  const IdentifierInfo *Word = Tok.getIdentifierInfo();
  Open.HasInitializer |= Tok.is(tok::equal) && !Parens;
  // Parameters show that a "struct" or "class" before them defined no type.
  if (Tok.is(tok::l_paren) && !Parens && !takesArguments(Previous))
    DeclaresTag = false;
  if (Tok.is(tok::semi))
    finish();
  else if (Tok.is(tok::l_paren))
    ++Parens;
  else if (Parens && Tok.is(tok::r_paren))
    --Parens;
  else if (Parens)
    Open.PromisesPointer |= Word && Open.Kind == Statement::Form::Property &&
                            fitsOnlyPointers(Word->getName());
  else if (Open.Kind == Statement::Form::Method)
    Open.Name = Open.Name ? Open.Name : Word;
  else if (Tok.is(tok::kw_namespace))
    OpensScope = true;
  else if (Tok.isOneOf(tok::kw_struct, tok::kw_union, tok::kw_enum,
                       tok::kw_class, tok::equal))
    DeclaresTag = true;
}

void Outline::begin(Statement::Form Kind, SourceLocation Loc) {
  if (IsOpen && (Braces || Statements.back().Kind != Statement::Form::Head))
    Statements.back().Unterminated = true;
  finish();
  Loc = Sources.getExpansionLoc(Loc);
  ByFile[Sources.getFileID(Loc)].push_back(size());
  Statements.push_back({.Begin = Loc, .Kind = Kind, .Parent = Current});
  IsOpen = true;
}

void Outline::finish() {
  IsOpen = DeclaresTag = OpensScope = MayHideMembers = false;
  Braces = Parens = Angles = BodyDepth = 0;
}

void Outline::beginBody() {
  if (IsOpen && !BodyDepth)
    BodyDepth = Previous == tok::l_brace ? Braces : Braces + 1;
}

const Container *Outline::awaitsMember() const {
  if (!Current || !IsOpen)
    return Current;
  // After "@protocol P" a ';' would make it a forward declaration.
  return Current->Kind != Container::Form::Protocol &&
                 position().Within == OutlinePosition::Form::HeadEnd
             ? Current
             : nullptr;
}

OutlinePosition Outline::position() const {
  using Form = OutlinePosition::Form;
  Form Within = inBody() ? Form::Body
                : IsOpen ? Form::Statement
                         : Form::Nothing;
  // A head has no closing token, so it stays open until the next statement.
  if (IsOpen && Statements.back().Kind == Statement::Form::Head && !Braces &&
      !Parens && !Angles && Previous != tok::colon && Current->Name)
    Within = Form::HeadEnd;
  return {Within, size(), HeadTokens, Current,
          inMethodHead() && !Parens && !Statements.back().Name};
}

Outline::Range Outline::statementsAt(SourceLocation Loc) const {
  // A file may be included in the middle of a statement.
  while (Loc.isValid()) {
    Loc = Sources.getExpansionLoc(Loc);
    FileID File = Sources.getFileID(Loc);
    if (auto It = ByFile.find(File); It != ByFile.end()) {
      const std::vector<unsigned> &Indices = It->second;
      auto End = llvm::partition_point(
          Indices, [&](unsigned I) { return !(Loc < Statements[I].Begin); });
      if (End != Indices.begin()) {
        unsigned Last = End[-1], First = Last;
        while (First && Statements[First - 1].Begin == Statements[Last].Begin)
          --First;
        return llvm::seq(First, Last + 1);
      }
    }
    Loc = Sources.getIncludeLoc(File);
  }
  return llvm::seq(0U);
}

Outline::Range Outline::statementsOf(const Container &Parent) const {
  return llvm::seq(Parent.Head, Parent.End ? Parent.End : size());
}

ArrayRef<const Container *>
Outline::containersNamed(const IdentifierInfo *Name) const {
  auto It = ByName.find(Name);
  return It == ByName.end() ? ArrayRef<const Container *>() : It->second;
}

} // namespace objclayout
