#include "frontend/recover/Recovery.h"
#include "frontend/extract/ClassReader.h"
#include "frontend/extract/Places.h"
#include "frontend/recover/AttributeNames.h"
#include "frontend/recover/ClassAudit.h"
#include "frontend/recover/Cures.h"
#include "frontend/recover/ErrorSorter.h"
#include "frontend/recover/HeaderWatcher.h"
#include "frontend/recover/ManualRetainWatcher.h"
#include "frontend/recover/MessageWatcher.h"
#include "frontend/recover/MissingTokens.h"
#include "frontend/recover/StaleLayouts.h"
#include "frontend/recover/StandIns.h"
#include "sdk/BuiltinSdk.h"
#include "support/Path.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/SemaObjC.h"

using namespace clang;

namespace objclayout {
namespace {

/// Whether the property itself says that its ivar owns an object.
bool provesOwnership(const ObjCPropertyDecl *Property) {
  using namespace ObjCPropertyAttribute;
  return Property && (Property->getPropertyAttributesAsWritten() &
                      (kind_strong | kind_copy | kind_retain | kind_weak));
}

IvarGuesses guessesAbout(const ObjCIvarDecl &Ivar,
                         const ObjCPropertyDecl *Property,
                         const TypeAudit &Types) {
  const QualType Type = Ivar.getType();
  return {.Enumerators = Types.isBroken(Type->getAsEnumDecl()),
          .Ownership =
              Type->getBaseElementTypeUnsafe()->isRecordType()
                  ? Types.metAssumedMember()
                  : Types.isAssumedObject(Type) && !provesOwnership(Property) &&
                        Type.getObjCLifetime() != Qualifiers::OCL_Weak};
}

class UnitRecovery final : public Recovery {
public:
  explicit UnitRecovery(const RecoveryOptions &Options) : Options(Options) {}

  void attach(Parser &Reader) override {
    Actions = &Reader.getActions();
    PP = &Reader.getPreprocessor();
    Statements.emplace(PP->getSourceManager());
    Rules.emplace(*PP, Options);
    Ifs.emplace(*PP, *Rules, Options);
    Defects.Scheduler = [this](std::function<void()> Step) {
      flushStatements();
      Options.InOrder(std::move(Step));
    };
    Conditions = &watch<IfWatcher>(*Statements, Defects, *Ifs);
    Imports =
        &watch<HeaderWatcher>(Options.Headers, *Rules, *Statements, Defects);
    PP->getDiagnostics().setClient(&Sorter.emplace(Reader, *Statements, Defects,
                                                   *Ifs, *Conditions, *Imports),
                                   /*ShouldOwnClient=*/false);
    Unknowns =
        llvm::makeIntrusiveRefCnt<StandIns>(Reader, *Statements, Defects);
    Actions->addExternalSource(Unknowns);
  }

  void forgetUnit() override {
    static_cast<UnitDefects &>(Defects) = UnitDefects();
    Sorter->Summary = {};
    Ifs.emplace(*PP, *Rules, Options);
    SendsRetain = HasPragmaInBody = RestsOnMethod = false;
    Problems.clear();
    Earlier.clear();
    Stale = {};
    Reported.clear();
  }

  void addToken(Token &Tok, bool IsForParser) override {
    if (!IsForParser) {
      if (PP->isParsingIfOrElifDirective())
        Conditions->addConditionToken(Tok);
      return;
    }
    Sorter->repairHierarchy();
    if (std::exchange(RepeatsBrace, false))
      Tok.setKind(tok::semi);
    if (Statements->inBody()) {
      if (Tok.isAtStartOfLine() &&
          Tok.isOneOf(tok::at, tok::minus, tok::plus) &&
          !Statements->bodyMayHideMembers())
        closeBodyBefore(*PP, Tok);
      if (Options.GuessesArc && Retains.endsForbiddenMessage(Tok))
        Defects.inOrder([this] { SendsRetain = true; });
    }
    // The outline gets no ';', since the macro may belong to the next class.
    HasEndedCall = !HasEndedCall && Statements->endsInCall() &&
                   Defects.UnknownStarts.contains(Statements->size() - 1) &&
                   endCallBefore(*PP, Tok);
    if (HasEndedCall)
      return;
    if (Unknowns->takeLoneMacro(Tok)) {
      Tok.setKind(tok::semi);
      Tok.setIdentifierInfo(nullptr);
    }
    const bool WasInBraces = Statements->braceDepth();
    Statements->add(Tok);
    RepeatsBrace = WasInBraces && Tok.is(tok::r_brace) &&
                   hasEndedBrokenDeclaration() && repeatBrace(*PP, Tok);
    Unknowns->addWord(Tok);
    if (!Statements->inBody() && Messages.endsSelectorPiece(Tok))
      Defects.MethodUses.insert(Statements->size() - 1);
    if (isLayoutPragma(Tok) && !isInBuiltinSdk(Tok))
      Defects.inOrder([this, InBody = Statements->inBody()] {
        Ifs->addPacking();
        HasPragmaInBody |= InBody;
      });
    else if (Attributes.isUnexpandedMacro(Tok) && !Statements->inBody())
      Defects.Errors.try_emplace(
          Statements->size() - 1,
          Cause{"unknown macro '" + Tok.getIdentifierInfo()->getName().str() +
                    "' in an attribute",
                placeOf(PP->getSourceManager(), Tok.getLocation()), ""});
  }

  void addMissingHeader(StringRef Name, bool IsAngled,
                        SourceLocation Loc) override {
    Imports->addMissing(Name, IsAngled, Loc);
  }

  void flushStatements() override {
    if (Flushed < Statements->size())
      Options.InOrder(
          [this, Added = llvm::seq(std::exchange(Flushed, Statements->size()),
                                   Statements->size())] {
            Defects.addStatements(Added);
            Ifs->addStatements(Added);
          });
  }
  void beginBody() override { Statements->beginBody(); }

  ParseState state() const override {
    const Container *Parent = Statements->awaitsMember();
    return {.AtFileLevel = Statements->atFileLevel(),
            .LinkageDepth = Statements->scopeDepth(),
            .InBody = Statements->inBody(),
            .InMethodHead = Statements->inMethodHead(),
            .NextMethod = !Parent ? MethodPlace::None
                          : Parent->Kind < Container::Form::Implementation
                              ? MethodPlace::Declaration
                              : MethodPlace::Definition};
  }
  const Outline &outline() const override { return *Statements; }
  bool restsOnAnyError() const override {
    return Defects.HasGuessedCause || Sorter->Summary.MayHaveLostText ||
           (Options.GuessesArc && Sorter->Summary.RejectsArc);
  }
  bool mayDoubtMacro(StringRef Name) const override {
    return Ifs->insideUncertainIf() || !Ifs->ofMacro(Name).empty() ||
           llvm::any_of(std::array{false, true}, [&](bool IsDefined) {
             return Rules->ofDefinition(Name, IsDefined, /*IsUndone=*/false, {})
                 .has_value();
           });
  }
  Retry retry() const override {
    if (Options.GuessesArc && (SendsRetain || Sorter->Summary.RejectsArc))
      return Retry::WithoutArc;
    // A skipped body loses the pragmas in it.
    return !Options.ParsesBodies && (HasPragmaInBody || RestsOnMethod)
               ? Retry::WithBodies
               : Retry::No;
  }
  std::vector<Problem> takeErrors() override {
    return std::move(Sorter->Summary.Errors);
  }

  void completeClass(ObjCInterfaceDecl &Class, ClassFacts &Facts) override {
    const ObjCImplementationDecl *Implementation = Class.getImplementation();
    const Container *Text =
        Implementation
            ? containerOf(*Implementation, Container::Form::Implementation)
            : containerOf(Class, Container::Form::Interface);
    AuditContext Context = startAudit(Text);
    TypeAudit Types(Context);
    Facts.Doubt = auditClass(Class, Context, Types, Earlier);
    if (Facts.Doubt) {
      addCure(*Facts.Doubt);
    } else {
      readLayout(
          Class, Facts,
          [&](const ObjCIvarDecl &Ivar, const ObjCPropertyDecl *Property) {
            return guessesAbout(Ivar, Property, Types);
          });
      if (Implementation)
        if (std::optional<Assumption> Guess = Stale.add(Class, usesSdk()))
          Context.assume(std::move(*Guess));
      Facts.Assumptions = Context.assumptions();
    }
    noteMethodUse(Context, Facts.Doubt);
    if (Implementation) {
      Reported.insert(Text);
      AuditedClass &Audited = Earlier[&Class] = {Facts.Doubt};
      llvm::append_range(Audited.Enclosing, Ifs->open());
      if (Text)
        llvm::append_range(Audited.Enclosing, Ifs->ofStatement(Text->Head));
    }
  }

  std::optional<Cause> auditType(const NamedDecl &Type) override {
    AuditContext Context = startAudit(nullptr);
    std::optional<Cause> Doubt = TypeAudit(Context).audit(&Type);
    noteMethodUse(Context, Doubt);
    if (!Doubt)
      for (const Assumption &Guess : Context.assumptions())
        addProblem({Severity::Warning, Guess.Where,
                    "the size of " + Type.getNameAsString() + " " +
                        Guess.cause().Reason});
    return Doubt;
  }

  void completeUnit(UnitFacts &Unit) override {
    flushStatements();
    llvm::append_range(Unit.Omitted, Ifs->omitted());
    addUnreportedClasses(Unit);
    if (const std::optional<Cause> Fatal = Defects.fatalError())
      addProblem(
          {mayCostAClass(*Fatal, Unit) ? Severity::Error : Severity::Warning,
           Fatal->Where, Fatal->Reason});
    llvm::append_range(Unit.Problems, Problems);
  }

private:
  void addProblem(Problem Trouble) { Problems.push_back(std::move(Trouble)); }

  bool hasEndedBrokenDeclaration() const {
    const unsigned Last = Statements->size() - 1;
    return !Statements->inStatement() && Defects.Errors.contains(Last) &&
           (*Statements)[Last].Kind == Statement::Form::Other;
  }

  /// A declaration that failed for want of a method is not there to rely on.
  void noteMethodUse(const AuditContext &Context,
                     const std::optional<Cause> &Doubt) {
    RestsOnMethod |=
        Context.RestsOnMethod || (Doubt && Sorter->Summary.LacksMethod);
  }

  template <class Watcher, class... T> Watcher &watch(T &...Arguments) {
    auto Owned = std::make_unique<Watcher>(*PP, Arguments...);
    Watcher &Added = *Owned;
    PP->addPPCallbacks(std::move(Owned));
    return Added;
  }

  AuditContext startAudit(const Container *Subject) {
    flushStatements();
    Ifs->readSkippedImports();
    AuditContext Context{
        {PP->getSourceManager(), *Statements, Defects, *Ifs, *Unknowns, *Rules},
        Subject};
    for (const Assumption &Guess : Options.OtherGuesses())
      Context.assume(Guess);
    return Context;
  }

  /// Each of its pragmas ends with the one struct that it is for.
  bool isInBuiltinSdk(const Token &Tok) const {
    return isWithin(PP->getSourceManager().getFilename(Tok.getLocation()),
                    sdk::Root);
  }

  const ObjCInterfaceDecl *findClass(const IdentifierInfo *Name) const {
    const ObjCInterfaceDecl *Class =
        Actions->ObjC().getObjCInterfaceDecl(Name, {});
    return Class && llvm::any_of(Class->redecls(),
                                 [&](const Decl *Each) {
                                   const Outline::Range Around =
                                       Statements->statementsAt(
                                           Each->getLocation());
                                   return !Around.empty() &&
                                          Defects.hasStatement(*Around.begin());
                                 })
               ? Class
               : nullptr;
  }

  bool usesSdk() const {
    const ObjCInterfaceDecl *Root =
        findClass(PP->getIdentifierInfo("NSObject"));
    return Root && PP->getSourceManager().isInSystemHeader(Root->getLocation());
  }

  const Container *containerOf(const ObjCContainerDecl &Declaration,
                               Container::Form Kind) const {
    const Container *Match = nullptr;
    for (unsigned Index : Statements->statementsAt(Declaration.getAtStartLoc()))
      if (const Container *Text = (*Statements)[Index].Parent;
          Text && Text->Kind == Kind &&
          (!Match || Text->Name == Declaration.getIdentifier()))
        Match = Text;
    return Match;
  }

  void addCure(Cause &Why) const {
    if (Why.Cure.empty())
      Why.Cure = cureFor(Why, {.Defects = Defects,
                               .Rules = *Rules,
                               .UsesBuiltinSdk = Options.UsesBuiltinSdk,
                               .HasFoundation = findClass(PP->getIdentifierInfo(
                                                    "NSObject")) != nullptr});
  }

  /// An @implementation that the parser skipped after an error is unknown, not
  /// absent. One of an SDK class the visitor leaves out on purpose.
  void addUnreportedClasses(UnitFacts &Unit) {
    for (const Container *Text : Statements->implementations()) {
      if (Text->Kind != Container::Form::Implementation || !Text->Name ||
          Reported.contains(Text) || !Defects.hasStatement(Text->Head))
        continue;
      const std::string Name = Text->Name->getName().str();
      const Place Where =
          placeOf(PP->getSourceManager(), (*Statements)[Text->Head].Begin);
      const ObjCInterfaceDecl *Class = findClass(Text->Name);
      if (Class && Class->getImplementation() && belongsToSdk(*Class)) {
        Unit.Omitted.push_back(
            {Name, Where, "the SDK has a class of that name"});
      } else if (std::optional<Cause> Why =
                     Defects.Fatal ? Defects.Fatal
                                   : Defects.errorNear(Text->Head)) {
        addCure(*Why);
        Unit.Classes.push_back(
            {.Name = Name, .Where = Where, .Interface = Where, .Doubt = Why});
      }
    }
  }

  /// Whether the error made a class unknown, or may have hidden one altogether.
  bool mayCostAClass(const Cause &Error, const UnitFacts &Unit) const {
    const SourceManager &Sources = PP->getSourceManager();
    return llvm::any_of(Unit.Classes,
                        [&](const ClassFacts &Class) {
                          return Class.Doubt &&
                                 Class.Doubt->Where == Error.Where;
                        }) ||
           Sorter->Summary.HitIncludeLimit ||
           (Sorter->Summary.MayHaveLostText &&
            Sources.getBufferData(Sources.getMainFileID()).contains("@end"));
  }

  RecoveryOptions Options;
  Sema *Actions = nullptr;
  Preprocessor *PP = nullptr;
  ParseDefects Defects;
  AttributeNames Attributes;
  std::optional<Outline> Statements;
  ManualRetainWatcher Retains;
  MessageWatcher Messages;
  bool SendsRetain = false, HasPragmaInBody = false, RestsOnMethod = false;
  bool HasEndedCall = false, RepeatsBrace = false;
  /// How many statements InOrder has been told of.
  unsigned Flushed = 0;
  std::optional<GuessRules> Rules;
  std::optional<UncertainIfs> Ifs;
  std::optional<ErrorSorter> Sorter;
  IfWatcher *Conditions = nullptr;
  HeaderWatcher *Imports = nullptr;
  IntrusiveRefCntPtr<StandIns> Unknowns;

  std::vector<Problem> Problems;
  AuditedClasses Earlier;
  StaleLayouts Stale;
  llvm::DenseSet<const Container *> Reported;
};

} // namespace

std::unique_ptr<Recovery> Recovery::create(const RecoveryOptions &Options) {
  return std::make_unique<UnitRecovery>(Options);
}

} // namespace objclayout
