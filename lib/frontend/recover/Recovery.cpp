#include "frontend/recover/Recovery.h"
#include "frontend/extract/ClassReader.h"
#include "frontend/extract/Places.h"
#include "frontend/recover/AttributeNames.h"
#include "frontend/recover/BodyClues.h"
#include "frontend/recover/ClassAudit.h"
#include "frontend/recover/ErrorSorter.h"
#include "frontend/recover/GuessedHeaders.h"
#include "frontend/recover/MissingHeaders.h"
#include "frontend/recover/StandIns.h"
#include "frontend/recover/UnclosedBodies.h"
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

class UnitRecovery final : public Recovery {
public:
  explicit UnitRecovery(const RecoveryOptions &Options) : Options(Options) {}

  void attach(Parser &Reader, NameCallback OnUnknownName) override {
    Actions = &Reader.getActions();
    PP = &Reader.getPreprocessor();
    Shape.emplace(PP->getSourceManager());
    Clues.emplace(*Shape, Found);
    auto Watcher = std::make_unique<Conditionals>(*PP, *Shape, Found,
                                                  Options.UsesBuiltinSdk);
    Branches = Watcher.get();
    PP->addPPCallbacks(std::move(Watcher));
    PP->addPPCallbacks(std::make_unique<MissingHeaders>(*this));
    PP->addPPCallbacks(
        std::make_unique<GuessedHeaders>(*PP, *this, Options.Headers));
    PP->getDiagnostics().setClient(
        &Sorter.emplace(*Actions, *Shape, Found, *Branches),
        /*ShouldOwnClient=*/false);
    Assumed = llvm::makeIntrusiveRefCnt<StandIns>(Reader, *Shape, Found);
    Assumed->OnUnknownName = std::move(OnUnknownName);
    Actions->addExternalSource(Assumed);
  }

  void addToken(Token &Tok, bool IsForParser) override {
    if (IsForParser) {
      if (Tok.isAtStartOfLine() &&
          Tok.isOneOf(tok::at, tok::minus, tok::plus) && Shape->inBody() &&
          !Shape->bodyMayHideMembers())
        closeBodyBefore(*PP, Tok);
      if (Shape->inBody())
        Clues->add(Tok);
      Shape->add(Tok);
      if (Attributes.isUnexpandedMacro(Tok) && !Shape->inBody())
        Found.Errors.try_emplace(
            Shape->size() - 1,
            Cause{"unknown macro '" + Tok.getIdentifierInfo()->getName().str() +
                      "' in an attribute",
                  placeOf(PP->getSourceManager(), Tok.getLocation()), ""});
    } else if (PP->isParsingIfOrElifDirective()) {
      Branches->addConditionToken(Tok);
    }
  }

  void addMissingHeader(StringRef Name, bool IsAngled, SourceLocation Loc,
                        StringRef Message) override {
    Place Where = placeOf(PP->getSourceManager(), Loc);
    addProblem({Severity::Warning, Where, Message.str()});
    Branches->addMissingHeader({Name.str(), IsAngled, Where});
  }

  void addProblem(Problem Trouble) override {
    Problems.push_back(std::move(Trouble));
  }
  void beginBody() override { Shape->beginBody(); }

  ParseState state() const override {
    return {.AtFileLevel = Shape->atFileLevel(),
            .InUncertainIf = Branches->inUndecided(),
            .MetImplementation = Shape->metImplementation(),
            .Defects = Sorter->ProjectFlaws +
                       static_cast<unsigned>(Found.Headers.size())};
  }
  Retry retry() const override {
    if (Options.GuessesArc && (Clues->rejectsArc() || Sorter->RejectsArc))
      return Retry::WithoutArc;
    // A skipped body loses the pragmas in it.
    return !Options.ParsesBodies && Shape->hasPragmaInBody() ? Retry::WithBodies
                                                             : Retry::No;
  }
  std::vector<Problem> takeErrors() override {
    return std::move(Sorter->Errors);
  }

  void completeClass(ObjCInterfaceDecl &Class, ClassFacts &Facts) override {
    const ObjCImplementationDecl *Implementation = Class.getImplementation();
    const Container *Text =
        Implementation
            ? containerOf(*Implementation, Container::Form::Implementation)
            : containerOf(Class, Container::Form::Interface);
    Evidence Known = evidenceFor(Text);
    TypeAudit Types(Known);
    Facts.Doubt = auditClass(Class, Known, Types, Earlier);
    if (Facts.Doubt)
      suggestCure(*Facts.Doubt);
    else
      readLayout(
          Class, Facts,
          [&](const ObjCIvarDecl &Ivar, const ObjCPropertyDecl *Property) {
            QualType Type = Ivar.getType();
            return IvarGuesses{
                .Enumerators = Types.isBroken(Type->getAsEnumDecl()),
                .Ownership =
                    Type->getBaseElementTypeUnsafe()->isRecordType()
                        ? Types.metAssumedMember()
                        : Types.isAssumedObject(Type) &&
                              !provesOwnership(Property) &&
                              Type.getObjCLifetime() != Qualifiers::OCL_Weak};
          });
    if (Implementation) {
      Reported.insert(Text);
      Earlier[&Class] = Facts.Doubt;
    }
  }

  std::optional<Cause> auditType(const NamedDecl &Type) override {
    Evidence Known = evidenceFor(nullptr);
    return TypeAudit(Known).audit(&Type);
  }

  void completeUnit(UnitFacts &Unit) override {
    addLostClasses(Unit);
    if (Found.Fatal)
      addProblem({Severity::Error, Found.Fatal->Where, Found.Fatal->Reason});
    llvm::append_range(Unit.Problems, Problems);
  }

private:
  Evidence evidenceFor(const Container *Subject) const {
    return {{PP->getSourceManager(), *Shape, Found, *Assumed,
             Options.UsesBuiltinSdk},
            Subject};
  }

  const Container *containerOf(const ObjCContainerDecl &Declaration,
                               Container::Form Kind) const {
    const Container *Match = nullptr;
    for (unsigned Index : Shape->statementsAt(Declaration.getAtStartLoc()))
      if (const Container *Text = (*Shape)[Index].Parent;
          Text && Text->Kind == Kind &&
          (!Match || Text->Name == Declaration.getIdentifier()))
        Match = Text;
    return Match;
  }

  void suggestCure(Cause &Why) const {
    if (!Why.Cure.empty())
      return;
    if (!Found.Headers.empty())
      Why.Cure = "put the missing header '" + Found.Headers.front().Name +
                 "' on the header search path";
    else if (!PP->getIdentifierInfo("NSObject")->getFETokenInfo())
      Why.Cure = "nothing imports Foundation; if a prefix header does, pass it "
                 "with -- -include FILE";
    else if (Options.UsesBuiltinSdk)
      Why.Cure = "fix the error or, if the built-in SDK lacks a declaration, "
                 "use Apple's with --sdk";
    else
      Why.Cure = "fix the error";
  }

  /// An @implementation that the parser skipped after an error is unknown, not
  /// absent.
  void addLostClasses(UnitFacts &Unit) {
    if (Found.Errors.empty() && !Found.Fatal)
      return;
    for (const Container &Text : Shape->containers()) {
      if (Text.Kind != Container::Form::Implementation || !Text.Name ||
          Reported.contains(&Text) || implementsSdkClass(Text))
        continue;
      ClassFacts &Facts = Unit.Classes.emplace_back();
      Facts.Name = Text.Name->getName();
      Facts.Where = Facts.Interface =
          placeOf(PP->getSourceManager(), (*Shape)[Text.Head].Begin);
      Facts.Doubt = Found.Fatal ? Found.Fatal : Found.errorNear(Text.Head);
      suggestCure(*Facts.Doubt);
    }
  }

  /// The visitor leaves these out on purpose.
  bool implementsSdkClass(const Container &Text) const {
    const IdentifierInfo *Name = Text.Name;
    const ObjCInterfaceDecl *Class =
        Actions->ObjC().getObjCInterfaceDecl(Name, {});
    return Class && Class->getImplementation() && belongsToSdk(*Class);
  }

  RecoveryOptions Options;
  Sema *Actions = nullptr;
  Preprocessor *PP = nullptr;
  Gaps Found;
  AttributeNames Attributes;
  std::optional<Outline> Shape;
  std::optional<BodyClues> Clues;
  std::optional<ErrorSorter> Sorter;
  Conditionals *Branches = nullptr;
  IntrusiveRefCntPtr<StandIns> Assumed;

  std::vector<Problem> Problems;
  Verdicts Earlier;
  llvm::DenseSet<const Container *> Reported;
};

} // namespace

std::unique_ptr<Recovery> Recovery::create(const RecoveryOptions &Options) {
  return std::make_unique<UnitRecovery>(Options);
}

} // namespace objclayout
