#include "frontend/share/SharedHeaders.h"
#include "frontend/internals/Internals.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace objclayout {

template <class Watcher, class... T>
static Watcher *watch(Preprocessor &PP, T &...Arguments) {
  auto Owned = std::make_unique<Watcher>(PP, Arguments...);
  Watcher *Added = Owned.get();
  PP.addPPCallbacks(std::move(Owned));
  return Added;
}

SharedHeaders::SharedHeaders(Sema &Actions, const Recovery &Recover,
                             Modules &Maps, ReplayHost &Host, bool ParsesBodies)
    : Actions(Actions), Recover(Recover),
      NextConsumer(*Actions.getDiagnostics().getClient()),
      ParsesBodies(ParsesBodies), Time(Actions.getSourceManager()),
      Macros(watch<MacroTable>(Actions.getPreprocessor(), Time, Recover)),
      Headers(watch<HeaderReplay>(Actions.getPreprocessor(), Time, *Macros,
                                  Maps, Host)) {
  Actions.getDiagnostics().setClient(this, /*ShouldOwnClient=*/false);
}

void SharedHeaders::beginFile() {
  // After an error the parser may have skipped all the rest of the last file.
  LastToken = NextToken;
  endDeclaration(/*IsLinkageBlock=*/false);
  addNewDeclarations([](Decl &) {});
  HasAnotherFile = std::exchange(HasBegun, true);
  Time.beginFile();
  Macros->beginFile();
  Headers->beginFile();
  Definitions.beginFile();
  PushDepthAtStart = Macros->pushDepth();
  FirstToken = LastToken = NextToken = 0;
}

void SharedHeaders::prepareToFork() {
  // A namespace or an extern "C" block that is still open would gain members
  // that nobody lists.
  if (isInTranslationUnit(Actions))
    addNewDeclarations([](Decl &) {});
}

void SharedHeaders::addToken(const Token &Tok, bool IsForParser) {
  Macros->addToken(Tok, IsForParser);
  if (!IsForParser) {
    if (Tok.is(tok::identifier))
      HasChangedPreprocessor |= Tok.getIdentifierInfo()->isStr("poison") ||
                                Tok.getIdentifierInfo()->isStr("include_alias");
    return;
  }
  LastToken = std::exchange(NextToken, Time.order().size() - 1);
  Segment &Current = Time[Time.current()];
  if (!Tok.isAnnotation() && Tok.isNot(tok::semi)) {
    Current.HasTokens = true;
    Current.IsEmpty = false;
  }
  const bool IsPath = Macros->takePathUse() || Tok.is(tok::kw___builtin_FILE);
  if (Current.IsSdk)
    return;
  const ParseState State = Recover.state();
  Current.UsesPath |= IsPath && !State.InBody;
  if (ParsesBodies || !State.InBody)
    Names.addToken(Tok, State.InMethodHead && !ParsesBodies);
  if (!State.InBody)
    Words.addToken(Tok);
}

const MacroInfo *SharedHeaders::readMacro(StringRef Name) {
  Preprocessor &PP = Actions.getPreprocessor();
  const MacroInfo *Macro = findMacro(PP, Name);
  if (Macros->keepsReads() && !isInSdk())
    Macros->readInSkippedText(*PP.getIdentifierInfo(Name));
  return Macro;
}

/// After an error the parser skips tokens, and may skip past the end of a
/// header. What it made of the text is then true of this order only.
void SharedHeaders::endDeclaration(bool IsLinkageBlock) {
  const size_t First = std::exchange(FirstToken, NextToken);
  if (!std::exchange(HasError, false) || IsLinkageBlock || !First ||
      First >= LastToken)
    return;
  const ArrayRef<SegmentId> Span =
      Time.order().slice(First, LastToken + 1 - First);
  const FileID Home = Time[Span.back()].File;
  if (llvm::all_of(Span, [&](SegmentId Id) {
        return !Time[Id].HasTokens || Time[Id].File == Home ||
               (Time[Id].IsEmbedded && Time[Span.front()].File == Home);
      }))
    return;
  for (SegmentId Id : Span) {
    if (!Time[Id].HasTokens)
      continue;
    if (Id < Span.front())
      Time.reject(Id, "follows a declaration with an error", NoSegment,
                  Rejection::Cure::Alone);
    else
      Time[Id].FitsOneFile = true;
  }
}

static bool pointsAtClash(unsigned Note) {
  return Note == diag::note_previous_definition ||
         Note == diag::note_previous_declaration ||
         Note == diag::note_previous_use;
}

static bool pointsAtForwardDeclaration(unsigned Note) {
  return Note == diag::note_forward_declaration ||
         Note == diag::note_forward_class ||
         Note == diag::note_template_decl_here;
}

void SharedHeaders::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  NextConsumer.HandleDiagnostic(Level, Info);
  const SegmentId In = Time.segmentAt(Info.getLocation());
  const bool IsNote =
      Level == DiagnosticsEngine::Note && LastErrorIn != NoSegment;
  const bool IsClash = IsNote && pointsAtClash(Info.getID());
  HasChangedHeader |= (IsClash || Level >= DiagnosticsEngine::Error) &&
                      Time.isCommitted() && !Time[In].FitsOneFile;
  if (IsNote && pointsAtForwardDeclaration(Info.getID()))
    Time[LastErrorIn].LackedDefinition = true;
  else if (IsClash || (IsNote && !Time[In].IsSdk))
    Definitions.addCause(
        {LastErrorIn, In, LastErrorAt, Info.getLocation(), LastError, IsClash});
  if (Level < DiagnosticsEngine::Error)
    return;
  // From then on the preprocessor enters no file a second time, and says
  // nothing of that.
  HasChangedPreprocessor |= Info.getID() == diag::err_pp_include_too_deep;
  HasError = true;
  LastError = Info.getID();
  LastErrorIn = In;
  LastErrorAt = Info.getLocation();
  // Nothing says for which file the template was instantiated.
  if (Info.getID() == diag::err_specialization_after_instantiation) {
    Time[In].FitsOneFile = true;
    if (HasAnotherFile)
      Time.reject(In, "specializes a template that has been used");
  }
  if (isInstantiating(Actions)) {
    Definitions.addInstantiationError(In, Time.current());
    LastErrorIn = Time.current();
    LastErrorAt = Actions.CodeSynthesisContexts.front().PointOfInstantiation;
  }
  Time[LastErrorIn].HasError = true;
  if (Time[LastErrorIn].IsSdk && Macros->isSdkIncomplete()) {
    Time[LastErrorIn].FitsOneFile = true;
    Time.reject(LastErrorIn, "has an error in this order of imports");
  }
}

void SharedHeaders::addNewDeclarations(llvm::function_ref<void(Decl &)> Also) {
  const DeclContext *Unit = Actions.getASTContext().getTranslationUnitDecl();
  for (Decl *Next = LastDeclaration ? LastDeclaration->getNextDeclInContext()
                                    : *Unit->decls_begin();
       Next; Next = Next->getNextDeclInContext()) {
    Names.addDeclaration(*Next);
    Also(*Next);
    LastDeclaration = Next;
  }
}

/// Synthesizing a readonly property gives it the ownership of its ivar, for all
/// the classes that have it through a protocol or a superclass.
static bool changesOthersProperty(const ObjCImplDecl &Implementation) {
  return llvm::any_of(
      Implementation.property_impls(), [&](const ObjCPropertyImplDecl *Each) {
        const ObjCPropertyDecl &Property = *Each->getPropertyDecl();
        const Decl *Owner = cast<Decl>(Property.getDeclContext());
        if (const auto *Extension = dyn_cast<ObjCCategoryDecl>(Owner))
          Owner = Extension->getClassInterface();
        return Each->getPropertyIvarDecl() && Property.isReadOnly() &&
               Property.getType()->isObjCRetainableType() &&
               !declaresSameEntity(Owner, Implementation.getClassInterface());
      });
}

void SharedHeaders::checkClassesIn(Decl &Declaration) {
  const SegmentId In = Time.segmentAt(Declaration.getLocation());
  if (auto *Block = dyn_cast<LinkageSpecDecl>(&Declaration)) {
    for (Decl *Inner : Block->decls())
      checkClassesIn(*Inner);
  } else if (auto *Implementation = dyn_cast<ObjCImplDecl>(&Declaration)) {
    ObjCInterfaceDecl *Class = Implementation->getClassInterface();
    HasChangedHeader |= changesOthersProperty(*Implementation);
    if (Class && isa<ObjCImplementationDecl>(Implementation))
      Definitions.checkClass(*Class, In);
    else if (Class)
      Definitions.checkDefinition(Class->getDefinition(), In);
  } else if (auto *Class = dyn_cast<ObjCInterfaceDecl>(&Declaration)) {
    if (Class->isThisDeclarationADefinition() && !Class->getImplementation() &&
        Time[In].File == Actions.getSourceManager().getMainFileID())
      Definitions.checkClass(*Class, Time.current());
  }
}

bool SharedHeaders::usesPath() {
  return llvm::any_of(Time.order(),
                      [&](SegmentId Id) { return Time[Id].UsesPath; });
}

bool SharedHeaders::fits(const Relevance &Relevant) {
  Names.check(Relevant);
  Definitions.check(Relevant);
  return !Time.rejection();
}

void SharedHeaders::check() {
  if (!HasAnotherFile)
    return;
  HasChangedPreprocessor |= Macros->pushDepth() != PushDepthAtStart;
  addNewDeclarations([&](Decl &Declaration) { checkClassesIn(Declaration); });
  if (Time.rejection())
    return;
  // Few files differ at all, and only those are worth the search.
  if (!fits(Relevance()) && !ParsesBodies && !Recover.restsOnAnyError()) {
    Time.withdrawRejection();
    fits(Relevance(Actions, Time, Words));
  }
}

} // namespace objclayout
