#include "frontend/recover/StandIns.h"
#include "frontend/extract/Places.h"
#include "frontend/recover/NameText.h"
#include "clang/AST/Attr.h"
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
      Statements.statementsAt(Reader.getCurToken().getLocation());
  if (Around.size() != 1 ||
      Statements[*Around.begin()].Kind != Statement::Form::Property)
    return std::nullopt;
  if (!IsNullable && Next.isNot(tok::identifier))
    return std::nullopt;
  return IsNullable || Statements[*Around.begin()].PromisesPointer
             ? Role::Object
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

/// Declares all the parts of a C++ name, and returns the outermost. The type is
/// complete so that templates compile, and a Value in case one holds it.
NamedDecl *StandIns::declareIndirect(SourceLocation Loc, bool IsScope) {
  ASTContext &Context = Reader.getActions().getASTContext();
  if (!Context.getLangOpts().CPlusPlus || !Loc.isFileID())
    return nullptr;
  auto [File, Offset] = Context.getSourceManager().getDecomposedLoc(Loc);
  SmallVector<StringRef> Parts =
      indirectName(Context.getSourceManager().getBufferData(File), Offset);
  if (Parts.empty() || IsScope != (Parts.size() > 1))
    return nullptr;
  NamedDecl *&Outermost = Indirect[llvm::join(Parts, "::")];
  if (Outermost)
    return Outermost;

  DeclContext *Parent = Context.getTranslationUnitDecl();
  auto Add = [&](NamedDecl *Part) {
    if (Outermost)
      Parent->addDecl(Part);
    else
      Outermost = Part;
  };
  for (StringRef Part : ArrayRef(Parts).drop_back()) {
    auto *Space =
        NamespaceDecl::Create(Context, Parent, /*Inline=*/false, Loc, Loc,
                              &Context.Idents.get(Part), nullptr, false);
    Add(Space);
    Parent = Space;
  }
  RecordDecl *Record = Context.buildImplicitRecord(Parts.back());
  Record->startDefinition();
  Record->completeDefinition();
  Roles[Record] = Role::Value;
  auto *Alias =
      TypedefDecl::Create(Context, Parent, Loc, Loc, Record->getIdentifier(),
                          Context.getTrivialTypeSourceInfo(
                              Context.getCanonicalTagType(Record), Loc));
  Roles[Alias] = Role::Indirect;
  Add(Alias);
  return Outermost;
}

void StandIns::noteUnknownStart(const IdentifierInfo *Name,
                                SourceLocation Loc) {
  Outline::Range Around = Statements.statementsAt(Loc);
  if (Around.empty())
    return;
  unsigned Last = *Around.rbegin();
  if (Statements[Last].Kind != Statement::Form::Other ||
      Statements[Last].Name != Name)
    return;
  Preprocessor &PP = Reader.getPreprocessor();
  Cause Why{"unknown macro or type '" + Name->getName().str() + "'",
            placeOf(PP.getSourceManager(), Loc), ""};
  if (!Defects.UnknownStarts.try_emplace(Last, Why).second ||
      Statements[Last].Parent ||
      (!looksLikeMacro(Name->getName()) && PP.LookAhead(0).isNot(tok::l_paren)))
    return;
  assumeHarmless(*Name, Loc, Last);
}

bool isMistakenMacro(const Decl *Declaration) {
  return isa<FunctionDecl, VarDecl>(Declaration) &&
         Declaration->getBeginLoc() == Declaration->getLocation() &&
         Declaration->isFirstDecl() && !isa<ParmVarDecl>(Declaration) &&
         !Declaration->hasAttr<BuiltinAttr>() &&
         Declaration->getDeclContext()->getRedeclContext()->isTranslationUnit();
}

void StandIns::addWord(const Token &Tok) {
  if (Tok.isNot(tok::identifier) || Statements.inBody())
    return;
  const IdentifierInfo *Name = Tok.getIdentifierInfo();
  bool IsValue = false;
  for (NamedDecl *Each : Reader.getActions().IdResolver.decls(Name)) {
    // Otherwise only the first use of the macro would be noticed.
    if (isMistakenMacro(Each))
      Each->clearIdentifierNamespace();
    else if (isa<ValueDecl>(Each))
      IsValue = true;
    else
      return;
  }
  // Only a type can begin a declaration, so a missing macro has that name too.
  if (IsValue &&
      (Statements.position().Parent || looksLikeMacro(Name->getName())))
    noteUnknownStart(Name, Tok.getLocation());
}

/// At file level a macro could extend any class, or pack any struct.
void StandIns::assumeHarmless(const IdentifierInfo &Name, SourceLocation Loc,
                              unsigned Statement) {
  const SourceManager &Sources = Reader.getPreprocessor().getSourceManager();
  if (Sources.isInSystemHeader(Loc))
    return;
  const std::string Macro = Name.getName().str();
  Defects.inOrder(
      [this, Statement,
       Guess = Assumption{Assumption::Form::GuessedMacro, Macro,
                          placeOf(Sources, Loc),
                          "the unknown macro '" + Macro + "' changes nothing",
                          "import its header, or pass -- -D" + Macro +
                              "=..."}] { Defects.add({Guess, Statement}); });
}

bool StandIns::takeLoneMacro(const Token &Tok) {
  if (Tok.isNot(tok::identifier) || !Statements.atFileLevel() ||
      !looksLikeMacro(Tok.getIdentifierInfo()->getName()))
    return false;
  // Only a type can begin a declaration.
  if (!llvm::all_of(
          Reader.getActions().IdResolver.decls(Tok.getIdentifierInfo()),
          llvm::IsaPred<ValueDecl>))
    return false;
  Preprocessor &PP = Reader.getPreprocessor();
  // In a system header it would name no assumption, so it must stay an error.
  if (Tok.getLocation().isMacroID() ||
      PP.getSourceManager().isInSystemHeader(Tok.getLocation()))
    return false;
  const std::optional<Token> Next = Lexer::findNextToken(
      Tok.getLocation(), PP.getSourceManager(), PP.getLangOpts());
  if (!Next || !Next->isOneOf(tok::hash, tok::eof))
    return false;
  assumeHarmless(*Tok.getIdentifierInfo(), Tok.getLocation(),
                 Statements.size());
  return true;
}

/// The stand-in for a class that "@class" or "@interface" now declares. Taking
/// it as the earlier declaration makes the two one type.
NamedDecl *StandIns::redeclaredClass(const IdentifierInfo *Name,
                                     SourceLocation Loc) {
  const auto Entry = Declared.find({Name, Role::Class});
  if (Entry == Declared.end())
    return nullptr;
  const auto DeclaresClass = [&](unsigned Index) {
    const Statement &Line = Statements[Index];
    return Line.Kind == Statement::Form::Head
               ? Line.Parent->Kind == Container::Form::Interface
               : Line.Name && Line.Name->isStr("class");
  };
  if (Statements.statementsAt(Loc).empty() ||
      !llvm::all_of(Statements.statementsAt(Loc), DeclaresClass))
    return nullptr;
  NamedDecl *Class = Entry->second;
  Declared.erase(Entry);
  Roles.erase(Class);
  return Class;
}

bool StandIns::LookupUnqualified(LookupResult &Result, Scope *Where) {
  IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
  SourceLocation Loc = Result.getNameLoc();
  if (!Name || Reader.getActions().getCurFunctionOrMethodDecl())
    return false;
  const auto Answer = [&](NamedDecl *Declaration) {
    if (Declaration) {
      Result.addDecl(Declaration);
      Result.resolveKind();
    }
    return Declaration != nullptr;
  };
  if (Result.isForRedeclaration())
    return Result.getLookupKind() == Sema::LookupOrdinaryName &&
           Answer(redeclaredClass(Name, Loc));

  const Token &Current = Reader.getCurToken();
  NamedDecl *StandIn = nullptr;
  if (Result.getLookupKind() == Sema::LookupObjCProtocolName) {
    // In "NSArray<Foo>" the name of a type is tried as a protocol first.
    if (Name->getFETokenInfo() &&
        Reader.getActions().LookupSingleName(Reader.getCurScope(), Name, Loc,
                                             Sema::LookupOrdinaryName))
      return false;
    StandIn = declare(Name, Role::Protocol, Loc);
  } else if (Result.getLookupKind() == Sema::LookupNestedNameSpecifierName) {
    StandIn = declareIndirect(Loc, /*IsScope=*/true);
    if (!StandIn)
      return false;
  } else if (Result.getLookupKind() == Sema::LookupOrdinaryName &&
             Current.is(tok::identifier) && Current.getLocation() == Loc) {
    std::optional<Role> Use = chooseRole(Where);
    StandIn = Use ? declare(Name, *Use, Loc)
                  : declareIndirect(Loc, /*IsScope=*/false);
  } else {
    return false;
  }

  if (!StandIn)
    noteUnknownStart(Name, Loc);
  return Answer(StandIn);
}

std::optional<StandIns::Role> StandIns::roleOf(const Decl *Declaration) const {
  auto It = Roles.find(Declaration);
  return It == Roles.end() ? std::nullopt : std::optional(It->second);
}

} // namespace objclayout
