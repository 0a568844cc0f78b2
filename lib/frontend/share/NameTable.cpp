#include "frontend/share/NameTable.h"
#include "frontend/recover/StandIns.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Scope.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace objclayout {

/// The namespace whose members include those of \p Context.
static const DeclContext *namespaceAround(const DeclContext *Context) {
  Context = Context->getEnclosingNamespaceContext();
  while (const auto *Space = dyn_cast<NamespaceDecl>(Context)) {
    if (!Space->isInline() && !Space->isAnonymousNamespace())
      break;
    Context = Space->getParent()->getEnclosingNamespaceContext();
  }
  return Context;
}

static const NamedDecl &underlying(const NamedDecl &Declaration) {
  const NamedDecl *Target = Declaration.getUnderlyingDecl();
  const auto *Template = dyn_cast<TemplateDecl>(Target);
  return Template && Template->getTemplatedDecl()
             ? *Template->getTemplatedDecl()
             : *Target;
}

NameTable::NameEntry &NameTable::entryFor(const IdentifierInfo *Word) {
  NameEntry *&Entry = Index[Word];
  if (!Entry)
    Entry = &Names.emplace_back();
  return *Entry;
}

//===----------------------------------------------------------------------===//
// Recording
//===----------------------------------------------------------------------===//

/// Whether the word declares a template's parameter or a class's member, or
/// finds one. No namespace is then searched, whatever else is declared.
bool NameTable::staysLocal(const Mention &Use, tok::TokenKind Next) const {
  const Scope *Around = Actions.getCurScope();
  if (!Actions.getLangOpts().CPlusPlus || Use.IsQualified ||
      Use.Name->getTokenID() != tok::identifier)
    return false;
  if (Around->isTemplateParamScope() &&
      (Use.Previous == tok::kw_typename || Use.Previous == tok::kw_class) &&
      llvm::is_contained({tok::comma, tok::greater, tok::equal}, Next))
    return true;
  while (Around->isTemplateParamScope())
    Around = Around->getParent();
  const bool WantsType = Next == tok::coloncolon || Use.Where == Context::Tag ||
                         Use.Where == Context::Attributed;
  if (Around->isClassScope() && Actions.CurContext->isRecord() && !WantsType &&
      llvm::is_contained({tok::identifier, tok::kw_void, tok::kw_auto,
                          tok::kw_bool, tok::kw_int},
                         Use.Previous) &&
      (Next == tok::l_paren || Next == tok::semi))
    return true;
  const auto Found = Actions.IdResolver.begin(Use.Name);
  return Found != Actions.IdResolver.end() &&
         ((*Found)->isTemplateParameter() ||
          ((*Found)->isCXXClassMember() && !(*Found)->getFriendObjectKind() &&
           (!WantsType || isa<TypeDecl>(*Found))));
}

/// Whether a word between the two is the name that is declared, or an operand.
static bool endsDeclarator(tok::TokenKind Previous, tok::TokenKind Next) {
  return llvm::is_contained({tok::star, tok::amp, tok::greater, tok::identifier,
                             tok::kw__Nullable, tok::kw__Nonnull},
                            Previous) &&
         llvm::is_contained(
             {tok::semi, tok::comma, tok::r_paren, tok::kw___attribute}, Next);
}

void NameTable::keepWaiting(tok::TokenKind Next) {
  if (!Waiting)
    return;
  auto [Use, In] = *std::exchange(Waiting, std::nullopt);
  if (staysLocal(Use, Next))
    return;
  Use.Scope = namespaceAround(Actions.CurContext);
  if (Use.Where == Context::Tag || Use.Where == Context::Attributed)
    Use.Where = Next == tok::semi ? Use.Where : Context::Tag;
  else if (Next == tok::star && Use.Where != Context::MethodHead)
    Use.Where = Context::Pointee;
  else if (Next == tok::l_paren || Use.Name->getTokenID() != tok::identifier)
    Use.Where = Context::Callee;
  else if (Use.Where == Context::Other && endsDeclarator(Use.Previous, Next))
    Use.Where = Context::Declarator;

  if (In >= BySegment.size())
    BySegment.resize(In + 1);
  std::vector<KeptMention> &Kept = BySegment[In];
  NameEntry &Entry = entryFor(Use.Name);
  auto Scope = [](const Mention &Each) {
    return std::tie(Each.Scope, Each.IsQualified, Each.Qualifier);
  };
  if (Entry.MentionedIn != In || Scope(Kept[Entry.MentionIndex]) != Scope(Use))
    Entry.Contexts = 0;
  const unsigned Bit = 1U << static_cast<unsigned>(Use.Where);
  if (Entry.Contexts & Bit)
    return;
  Entry.Contexts |= Bit;
  Entry.MentionedIn = In;
  Entry.MentionIndex = Kept.size();
  Kept.push_back({Use, &Entry});
}

bool NameTable::isCategoryName(const Token &Tok) {
  // The tokens of "interface Class ( Name" are numbered from 1.
  const bool GoesOn =
      CategoryTokens &&
      Tok.is(CategoryTokens == 2 ? tok::l_paren : tok::identifier);
  if (Previous == tok::at)
    CategoryTokens = Tok.isObjCAtKeyword(tok::objc_interface) ||
                     Tok.isObjCAtKeyword(tok::objc_implementation);
  else
    CategoryTokens = GoesOn && CategoryTokens < 4 ? CategoryTokens + 1 : 0;
  return CategoryTokens == 4;
}

void NameTable::addToken(const Token &Tok, bool InMethodHead) {
  keepWaiting(Tok.getKind());
  const bool IsTag = Previous != tok::at && Tags.isTagName(Tok);
  Parens = InMethodHead ? Parens + Tok.is(tok::l_paren) -
                              (Parens && Tok.is(tok::r_paren))
                        : 0;
  // In "- (Type)piece:(Type)argument" only the types are looked up.
  const bool IsCategory = isCategoryName(Tok);
  const bool IsLookedUp = Previous != tok::period && Previous != tok::arrow &&
                          Previous != tok::at && (!InMethodHead || Parens) &&
                          !IsCategory;
  if (IsLookedUp &&
      Tok.isOneOf(tok::identifier, tok::kw_sizeof, tok::kw_decltype,
                  tok::kw_constexpr, tok::kw_enum)) {
    const bool MayBeProtocol = Previous == tok::less ||
                               Previous == tok::comma ||
                               (LastWord && LastWord->isStr("protocol"));
    const bool IsQualified = Previous == tok::coloncolon;
    const bool FollowsAttribute =
        Previous == tok::r_paren || Previous == tok::r_square;
    Waiting = {{.Name = Tok.getIdentifierInfo(),
                .Loc = Tok.getLocation(),
                .IsQualified = IsQualified,
                .Where = IsTag ? (FollowsAttribute ? Context::Attributed
                                                   : Context::Tag)
                         : InMethodHead  ? Context::MethodHead
                         : MayBeProtocol ? Context::ProtocolList
                                         : Context::Other,
                .Qualifier = IsQualified ? LastWord : nullptr,
                .Previous = Previous},
               Time.current()};
  }
  if (Tok.isNot(tok::coloncolon))
    LastWord = Tok.is(tok::identifier) ? Tok.getIdentifierInfo() : nullptr;
  Previous = Tok.getKind();
}

void NameTable::declare(const IdentifierInfo *Word,
                        const NamedDecl &Declaration, SegmentId In) {
  NameEntry &Entry = entryFor(Word);
  const auto *First = cast<NamedDecl>(Declaration.getCanonicalDecl());
  auto *Same = First == &Declaration
                   ? Entry.Entities.end()
                   : llvm::find_if(Entry.Entities, [&](const Entity &Each) {
                       return Each.First == First;
                     });
  if (Same == Entry.Entities.end())
    Same = &Entry.Entities.emplace_back(Entity{First});
  Same->Declarations.push_back({In, &Declaration});
  if (!std::exchange(Time[In].IsSdk ? Entry.InSdk : Entry.InProject, true) &&
      Entry.InSdk && Entry.InProject)
    Contested.push_back(Word);
}

void NameTable::addDeclaration(const Decl &Declaration) {
  if (isa<LinkageSpecDecl, NamespaceDecl, TagDecl, ObjCContainerDecl>(
          Declaration))
    for (const Decl *Inner : cast<DeclContext>(Declaration).decls())
      if (!isa<ObjCContainerDecl, RecordDecl>(Declaration) ||
          isa<TagDecl>(Inner))
        addDeclaration(*Inner);

  const auto *Named = dyn_cast<NamedDecl>(&Declaration);
  // A specialization is checked where it is used; see DefinitionCheck.
  if (!Named || Named->getLocation().isInvalid() || isMistakenMacro(Named) ||
      isa<ObjCCategoryDecl, ObjCImplDecl, UsingDecl,
          ClassTemplateSpecializationDecl>(Named) ||
      !Named->getDeclContext()->getRedeclContext()->isFileContext())
    return;
  // Clang declares its builtins wherever they are first mentioned.
  if (const auto *Function = dyn_cast<FunctionDecl>(Named);
      Function && Function->isImplicit() && Function->getBuiltinID())
    return;
  // It also keeps its own types of these names, whatever a header says.
  if (isa<TypedefNameDecl>(Named) &&
      Named->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
      llvm::is_contained<StringRef>({"id", "Class", "SEL"}, Named->getName()))
    return;
  const SegmentId In = Time.segmentAt(Named->getLocation());
  if (const IdentifierInfo *Word = Named->getIdentifier()) {
    declare(Word, *Named, In);
  } else if (Time[In].IsSdk) {
    return;
  } else if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(Named)) {
    if (!Directive->isImplicit())
      UsingDirectives.emplace_back(In, Directive);
  } else if (Named->getDeclName().getNameKind() ==
             DeclarationName::CXXOperatorName) {
    for (StringRef Keyword : ConstantKeywords)
      declare(&Actions.getASTContext().Idents.get(Keyword), *Named, In);
  }
}

//===----------------------------------------------------------------------===//
// Checking
//===----------------------------------------------------------------------===//

static bool isDefinition(const NamedDecl &Declaration) {
  if (const auto *Class = dyn_cast<ObjCInterfaceDecl>(&Declaration))
    return Class->isThisDeclarationADefinition();
  const auto *Tag = dyn_cast<TagDecl>(&underlying(Declaration));
  return Tag && Tag->isThisDeclarationADefinition();
}

/// Whether a declaration tells more about its entity than that it exists, in a
/// way that no DefinitionCheck sees.
static bool addsToEntity(const NamedDecl &Declaration) {
  if (const auto *Variable = dyn_cast<VarDecl>(&Declaration))
    return Variable->hasInit();
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declaration))
    return Function->isConstexpr();
  // As in "struct __attribute__((packed)) S;".
  const auto *Tag = dyn_cast<TagDecl>(&Declaration);
  return (Tag ? !Tag->isThisDeclarationADefinition()
              : isa<TypedefNameDecl>(Declaration)) &&
         llvm::any_of(Declaration.attrs(), [](const Attr *Each) {
           return !Each->isInherited() &&
                  isa<AlignedAttr, PackedAttr, ModeAttr, MSStructAttr>(Each);
         });
}

/// For two that are in one segment.
bool NameTable::isAfter(const Decl &Declaration, const Mention &Use) const {
  const SourceManager &Sources = Actions.getSourceManager();
  return Sources.getExpansionLoc(Use.Loc) <
         Sources.getExpansionLoc(Declaration.getLocation());
}

/// Whether the parser knew more or less of \p Thing, when it read \p ParsedIn,
/// than the file would at \p Reader.
bool NameTable::differs(const Entity &Thing, const Mention &Use,
                        SegmentId ParsedIn, SegmentId Reader) const {
  bool WasKnown = false, WouldBeKnown = false;
  for (const auto &[In, Declaration] : Thing.Declarations) {
    const bool DeclaresIt = In == Reader && !isAfter(*Declaration, Use);
    const bool Was = In < ParsedIn || DeclaresIt;
    const bool WouldBe = Time.comesBefore(In, Reader) || DeclaresIt;
    WasKnown |= Was;
    WouldBeKnown |= WouldBe;
    // For want of a definition there may have been an error. And an attribute
    // that comes after the definition is dropped.
    const bool NeedsDefinition = (WouldBe && Time[Reader].LackedDefinition) ||
                                 Use.Where == Context::Attributed;
    if (Was != WouldBe && (addsToEntity(*Declaration) ||
                           (NeedsDefinition && isDefinition(*Declaration))))
      return true;
  }
  return WasKnown != WouldBeKnown;
}

bool NameTable::isNamespaceAlias(const IdentifierInfo *Word) const {
  const NameEntry *Entry = Index.lookup(Word);
  return Entry && llvm::any_of(Entry->Entities, [](const Entity &Each) {
           return isa<NamespaceAliasDecl>(Each.First);
         });
}

/// Errs towards true.
bool NameTable::isInScope(const Mention &Use,
                          const NamedDecl &Declaration) const {
  const DeclContext *Home = namespaceAround(Declaration.getDeclContext());
  if (llvm::any_of(UsingDirectives, [&](const auto &Each) {
        return namespaceAround(Each.second->getNominatedNamespace()) == Home;
      }))
    return true;
  // A function is also found through the types of its arguments, but those
  // of the SDK come with the types.
  if (!Use.IsQualified)
    return Home->Encloses(Use.Scope) ||
           (Use.Where == Context::Callee &&
            isa<FunctionDecl>(underlying(Declaration)) &&
            !Time[Time.segmentAt(Declaration.getLocation())].IsSdk);
  if (!Use.Qualifier)
    return Home->isTranslationUnit();
  for (const DeclContext *Outer = Declaration.getDeclContext(); Outer;
       Outer = Outer->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Outer);
        Space && Space->getIdentifier() == Use.Qualifier)
      return true;
  return isNamespaceAlias(Use.Qualifier);
}

bool NameTable::wouldBeKnown(const Entity &Thing, const Mention &Use,
                             SegmentId Reader) const {
  return llvm::any_of(Thing.Declarations, [&](const Redeclaration &Each) {
    return Time.comesBefore(Each.In, Reader) ||
           (Each.In == Reader && !isAfter(*Each.Declaration, Use));
  });
}

/// Whether the two are functions, or names for one type.
static bool areAlike(const NamedDecl &Left, const NamedDecl &Right) {
  const auto *LeftType = dyn_cast<TypeDecl>(&Left);
  const auto *RightType = dyn_cast<TypeDecl>(&Right);
  if (!LeftType || !RightType)
    return isa<FunctionDecl>(Left) && isa<FunctionDecl>(Right);
  const ASTContext &Types = Left.getASTContext();
  return Types.getCanonicalTypeDeclType(LeftType) ==
         Types.getCanonicalTypeDeclType(RightType);
}

/// Whether the look-up ends at something else whether or not \p Thing is
/// declared: a namesake in an inner namespace, one of the SDK's other
/// overloads, or another of its many "using ::size_t;".
bool NameTable::isOutdone(const Mention &Use, const Entity &Thing,
                          const NameEntry &Entry, SegmentId Reader) const {
  auto IsSdk = [&](const Entity &Each) {
    return Time[Each.Declarations.front().In].IsSdk;
  };
  const DeclContext *Home = namespaceAround(Thing.First->getDeclContext());
  return llvm::any_of(Entry.Entities, [&](const Entity &Other) {
    const DeclContext *Inner = namespaceAround(Other.First->getDeclContext());
    const bool Hides = !Use.IsQualified && Inner != Home &&
                       Home->Encloses(Inner) && Inner->Encloses(Use.Scope) &&
                       !isa<ValueDecl>(underlying(*Other.First));
    return (Hides ||
            (Inner == Home && IsSdk(Thing) && IsSdk(Other) &&
             areAlike(underlying(*Thing.First), underlying(*Other.First)))) &&
           wouldBeKnown(Other, Use, Reader) &&
           !differs(Other, Use, Reader, Reader);
  });
}

bool NameTable::mayFind(const Mention &Use, const Entity &Thing,
                        const NameEntry &Entry, SegmentId Reader) const {
  auto IsKnownProtocol = [&](const Entity &Each) {
    return isa<ObjCProtocolDecl>(Each.First) && wouldBeKnown(Each, Use, Reader);
  };
  // Without "using ::size_t;" in std, a look-up goes on to the same type.
  if (isa<UsingShadowDecl>(Thing.First) && !Use.IsQualified &&
      Time[Thing.Declarations.front().In].IsSdk)
    return false;
  // In C a tag and anything else can have one name, and in C++ a value. But to
  // recover from an error, Clang may take a tag for a type of its name.
  const bool WantsTag =
      Use.Where == Context::Tag || Use.Where == Context::Attributed;
  if (Actions.getLangOpts().CPlusPlus ? WantsTag && isa<ValueDecl>(Thing.First)
      : isa<TagDecl>(Thing.First)     ? !WantsTag && !Time[Reader].HasError
                                      : WantsTag)
    return false;
  // If it is an operand instead, that is an error with or without these.
  if (isa<NamespaceDecl, ClassTemplateDecl>(Thing.First) &&
      Use.Where == Context::Declarator)
    return false;
  if (isa<ObjCProtocolDecl>(Thing.First))
    return Use.Where == Context::ProtocolList;
  if (isa<ObjCInterfaceDecl>(Thing.First))
    return Use.Where == Context::ProtocolList
               ? llvm::none_of(Entry.Entities, IsKnownProtocol)
               : Use.Where != Context::Pointee &&
                     Use.Where != Context::MethodHead;
  if (!isInScope(Use, *Thing.First) || isOutdone(Use, Thing, Entry, Reader))
    return false;
  // Parameters and fields often have the name of some function or constant. A
  // look-up that found one, or that it would have changed, leaves a trace: an
  // error, a value that is referenced, or a type that is hidden by it. Only a
  // use of an invalid variable or function fails silently.
  auto LeavesTrace = [](const Entity &Each) {
    const NamedDecl &Target = underlying(*Each.First);
    return !isa<ValueDecl>(Target) || Target.isReferenced() ||
           Each.First->isReferenced() ||
           llvm::any_of(Each.Declarations, [](const Redeclaration &Again) {
             return isa<VarDecl, FunctionDecl>(Again.Declaration) &&
                    Again.Declaration->isInvalidDecl();
           });
  };
  return LeavesTrace(Thing) ||
         (Time[Reader].HasError && Thing.First->getIdentifier()) ||
         (Time.comesBefore(Thing.Declarations.front().In, Reader) &&
          llvm::any_of(Entry.Entities, LeavesTrace));
}

void NameTable::reject(const Mention &Use, SegmentId Reader, SegmentId Other) {
  Time.reject(Reader,
              "sees other declarations of '" + Use.Name->getName() + "'",
              Other);
}

void NameTable::checkUsingDirectives(const Mention &Use, const NameEntry &Entry,
                                     SegmentId Reader) {
  auto Reaches = [&](const UsingDirectiveDecl *Directive,
                     const DeclContext *Home) {
    const DeclContext *Into = namespaceAround(Directive->getDeclContext());
    const auto *Space = dyn_cast<NamespaceDecl>(Into);
    return namespaceAround(Directive->getNominatedNamespace()) == Home &&
           (Use.IsQualified
                ? Use.Qualifier == (Space ? Space->getIdentifier() : nullptr) ||
                      isNamespaceAlias(Use.Qualifier)
                : Into->Encloses(Use.Scope));
  };
  for (const Entity &Thing : Entry.Entities) {
    const DeclContext *Home = namespaceAround(Thing.First->getDeclContext());
    const NamedDecl &Target = underlying(*Thing.First);
    if ((!Use.IsQualified && Home->Encloses(Use.Scope)) ||
        (isa<ValueDecl>(Target) && !Target.isReferenced()))
      continue;
    std::optional<SegmentId> Was, WouldBe;
    for (const auto &[In, Directive] : UsingDirectives) {
      if (!Reaches(Directive, Home))
        continue;
      const bool IsHere = In == Reader && !isAfter(*Directive, Use);
      if (In < Reader || IsHere)
        Was = In;
      if (Time.comesBefore(In, Reader) || IsHere)
        WouldBe = In;
    }
    if (Was.has_value() != WouldBe.has_value())
      return reject(Use, Reader, Was.value_or(NoSegment));
  }
}

void NameTable::checkMention(const Mention &Use, const NameEntry &Entry,
                             SegmentId Reader) {
  for (const Entity &Thing : Entry.Entities)
    if (differs(Thing, Use, Reader, Reader) &&
        mayFind(Use, Thing, Entry, Reader))
      return reject(Use, Reader, Thing.Declarations.front().In);
  if (!UsingDirectives.empty())
    checkUsingDirectives(Use, Entry, Reader);
}

void NameTable::check(const Relevance &Relevant) {
  keepWaiting(tok::eof);
  for (SegmentId Reader : Time.order())
    if (Reader < BySegment.size())
      for (const KeptMention &Use : BySegment[Reader])
        if (Relevant.hasMention(Use.Name, Reader))
          checkMention(Use, *Use.Entry, Reader);

  // The project may have taken a name before the SDK declared it.
  for (const IdentifierInfo *Word : Contested) {
    const NameEntry &Entry = *Index.lookup(Word);
    for (const Entity &Thing : Entry.Entities)
      for (const auto &[Reader, Declaration] : Thing.Declarations)
        if (Time[Reader].IsSdk && Time[Reader].HasError &&
            Time.isVisible(Reader))
          checkMention({Word, Declaration->getLocation(),
                        namespaceAround(Declaration->getDeclContext())},
                       Entry, Reader);
  }
}

void NameTable::checkInstantiation(SegmentId Pattern, SegmentId Done,
                                   SegmentId Reader) {
  if (Pattern >= BySegment.size())
    return;
  for (const KeptMention &Use : BySegment[Pattern])
    for (const Entity &Thing : Use.Entry->Entities) {
      const SegmentId In = Thing.Declarations.front().In;
      if (In != Pattern && In != Reader && In != Done && !Time[In].IsSdk &&
          isa<FunctionDecl, VarTemplateSpecializationDecl>(
              underlying(*Thing.First)) &&
          differs(Thing, Use, Done, Reader) &&
          mayFind(Use, Thing, *Use.Entry, Reader))
        return reject(Use, Pattern, In);
    }
}

} // namespace objclayout
