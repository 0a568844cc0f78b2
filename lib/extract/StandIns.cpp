#include "extract/StandIns.h"
#include "extract/Places.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Lookup.h"

using namespace clang;

namespace objclayout {

/// How many tokens ahead the name's qualifiers and "<...>" end.
static unsigned skipQualifiers(Preprocessor &PP) {
  constexpr unsigned Limit = 256;
  int Angles = 0;
  for (unsigned Ahead = 0;; ++Ahead) {
    const Token &Tok = PP.LookAhead(Ahead);
    bool IsInside =
        Angles > 0 || Tok.isOneOf(tok::less, tok::kw_const, tok::kw_volatile);
    if (!IsInside || Ahead == Limit ||
        Tok.isOneOf(tok::semi, tok::eof, tok::l_brace, tok::at))
      return Ahead;
    Angles += Tok.is(tok::less) - Tok.is(tok::greater) -
              2 * Tok.is(tok::greatergreater);
  }
}

/// Judges by what follows the parser's current token.
std::optional<StandIns::Role> StandIns::chooseRole(const Scope *Where) {
  Preprocessor &PP = Reader.getPreprocessor();
  unsigned Ahead = skipQualifiers(PP);
  Token Next = PP.LookAhead(Ahead);
  if (Next.is(tok::star))
    return PP.LookAhead(Ahead + 1).is(tok::star) ? Role::Pointee : Role::Class;
  if (Ahead)
    return std::nullopt;

  bool IsNullable = Next.isOneOf(tok::kw__Nullable, tok::kw__Nonnull,
                                 tok::kw__Null_unspecified);
  if (Where && Where->isFunctionPrototypeScope()) {
    if (IsNullable)
      return Role::Object;
    if (Next.isOneOf(tok::identifier, tok::r_paren, tok::comma, tok::amp))
      return Role::Value;
    return std::nullopt;
  }
  Outline::Range Around =
      Shape.statementsAt(Reader.getCurToken().getLocation());
  if (Around.size() != 1 ||
      Shape[*Around.begin()].Kind != Statement::Form::Property)
    return std::nullopt;
  if (!IsNullable && Next.isNot(tok::identifier))
    return std::nullopt;
  return IsNullable || Shape[*Around.begin()].PromisesPointer ? Role::Object
                                                              : Role::Value;
}

NamedDecl *StandIns::declare(IdentifierInfo *Name, Role Use,
                             SourceLocation Loc) {
  NamedDecl *&Declaration = Declared[{Name, Use}];
  if (Declaration)
    return Declaration;
  ASTContext &Context = Reader.getActions().getASTContext();
  DeclContext *Unit = Context.getTranslationUnitDecl();
  if (Use == Role::Class) {
    Declaration = ObjCInterfaceDecl::Create(Context, Unit, Loc, Name, nullptr,
                                            nullptr, Loc);
  } else if (Use == Role::Protocol) {
    Declaration =
        ObjCProtocolDecl::Create(Context, Unit, Name, Loc, Loc, nullptr);
  } else {
    QualType Type =
        Use == Role::Object ? Context.getObjCIdType() : QualType(Context.IntTy);
    Declaration =
        TypedefDecl::Create(Context, Unit, Loc, Loc, Name,
                            Context.getTrivialTypeSourceInfo(Type, Loc));
  }
  Roles[Declaration] = Use;
  return Declaration;
}

bool StandIns::LookupUnqualified(LookupResult &Result, Scope *Where) {
  IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
  SourceLocation Loc = Result.getNameLoc();
  if (!Name || Result.isForRedeclaration() ||
      Reader.getActions().getCurFunctionOrMethodDecl())
    return false;

  const Token &Current = Reader.getCurToken();
  std::optional<Role> Use;
  if (Result.getLookupKind() == Sema::LookupObjCProtocolName) {
    // In "NSArray<Foo>" the name of a type is tried as a protocol first.
    if (Name->getFETokenInfo() &&
        Reader.getActions().LookupSingleName(Reader.getCurScope(), Name, Loc,
                                             Sema::LookupOrdinaryName))
      return false;
    Use = Role::Protocol;
  } else if (Result.getLookupKind() == Sema::LookupOrdinaryName &&
             Current.is(tok::identifier) && Current.getLocation() == Loc) {
    Use = chooseRole(Where);
  } else {
    return false;
  }
  OnUnknownName(Name);

  if (Use) {
    Result.addDecl(declare(Name, *Use, Loc));
    Result.resolveKind();
    return true;
  }
  // Old C takes "MACRO(x);" for a function, and says nothing.
  const SourceManager &Sources = Reader.getActions().getSourceManager();
  if (Outline::Range Around = Shape.statementsAt(Loc); !Around.empty()) {
    unsigned Last = *Around.rbegin();
    if (Shape[Last].Kind == Statement::Form::Other && Shape[Last].Name == Name)
      Found.UnknownStarts.try_emplace(
          Last, Cause{"unknown macro or type '" + Name->getName().str() + "'",
                      placeOf(Sources, Loc), ""});
  }
  return false;
}

std::optional<StandIns::Role> StandIns::roleOf(const Decl *Declaration) const {
  auto It = Roles.find(Declaration);
  return It == Roles.end() ? std::nullopt : std::optional(It->second);
}

} // namespace objclayout
