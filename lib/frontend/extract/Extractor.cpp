#include "frontend/extract/Extractor.h"
#include "frontend/extract/ClassReader.h"
#include "frontend/extract/FieldReader.h"
#include "frontend/extract/Places.h"
#include "frontend/host/ShortenedChain.h"
#include "frontend/recover/AttributeNames.h"
#include "frontend/recover/BodyClues.h"
#include "frontend/recover/ClassAudit.h"
#include "frontend/recover/ErrorSorter.h"
#include "frontend/recover/MissingHeaders.h"
#include "frontend/recover/StandIns.h"
#include "clang/AST/DeclVisitor.h"
#include "clang/Parse/Parser.h"

using namespace clang;

namespace objclayout {
namespace {

/// Visits only the declarations that the parser hands over, never the SDK's
/// insides.
class UnitExtractor final : public Extractor,
                            public DeclVisitor<UnitExtractor> {
public:
  explicit UnitExtractor(ExtractOptions Options)
      : Options(std::move(Options)) {}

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
    PP->getDiagnostics().setClient(
        &Sorter.emplace(*Actions, *Shape, Found, *Branches),
        /*ShouldOwnClient=*/false);
    Assumed = llvm::makeIntrusiveRefCnt<StandIns>(Reader, *Shape, Found);
    Assumed->OnUnknownName = std::move(OnUnknownName);
    Actions->addExternalSource(Assumed);
  }

  void addToken(const Token &Tok, bool IsForParser) override {
    if (IsForParser) {
      if (Shape->inBody())
        Clues->add(Tok);
      if (Shape->followsAt() && Tok.getObjCKeywordID() == tok::objc_end)
        beforeEnd();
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
    Unit.Problems.push_back(std::move(Trouble));
  }
  bool canCloseBody() const override {
    return Shape->inBody() && !Shape->bodyMayHideMembers();
  }
  bool atFileLevel() const override { return Shape->atFileLevel(); }
  unsigned gapCount() const override {
    return Sorter->ProjectFlaws + Found.Headers.size();
  }
  bool inUndecidedConditional() const override {
    return Branches->inUndecided();
  }
  bool metImplementation() const override { return Shape->metImplementation(); }
  bool needsBodies() const override {
    return !Options.ParsesBodies && Shape->hasPragmaInBody();
  }
  bool rejectsArc() const override {
    return Options.GuessesArc && (Clues->rejectsArc() || Sorter->RejectsArc);
  }
  UnitFacts takeFacts() override { return std::move(Unit); }
  std::vector<Problem> takeErrors() override {
    return std::move(Sorter->Errors);
  }

  bool shouldSkipFunctionBody(Decl *) override {
    Shape->beginBody();
    return !Options.ParsesBodies;
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    Shortened.reset();
    for (Decl *Declaration : Group)
      Visit(Declaration);
    return true;
  }

  void HandleTranslationUnit(ASTContext &) override {
    for (ObjCInterfaceDecl *Class : Interfaces)
      if (!Class->getImplementation() &&
          PP->getSourceManager().isWrittenInMainFile(
              PP->getSourceManager().getExpansionLoc(Class->getLocation())))
        addClass(*Class, containerOf(*Class, Container::Form::Interface));
    addLostClasses();
    addStruct();
    if (Found.Fatal)
      addProblem({Severity::Error, Found.Fatal->Where, Found.Fatal->Reason});
  }

  // DeclVisitor dispatches statically, to methods that shadow its own.
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  void VisitLinkageSpecDecl(LinkageSpecDecl *Block) {
    for (Decl *Declaration : Block->decls())
      Visit(Declaration);
  }

  void VisitObjCInterfaceDecl(ObjCInterfaceDecl *Class) {
    if (Class->isThisDeclarationADefinition() &&
        !PP->getSourceManager().isInSystemHeader(Class->getLocation()))
      Interfaces.push_back(Class);
  }

  void VisitObjCImplementationDecl(ObjCImplementationDecl *Implementation) {
    ObjCInterfaceDecl *Class = Implementation->getClassInterface();
    if (!Class || !Class->hasDefinition() ||
        Class->getImplementation() != Implementation)
      return;
    const Container *Text =
        containerOf(*Implementation, Container::Form::Implementation);
    Reported.insert(Text);
    if (belongsToSdk(*Class->getDefinition()))
      return addProblem(
          {Severity::Warning,
           placeOf(PP->getSourceManager(), Implementation->getLocation()),
           "ignoring this @implementation of the SDK's " +
               Class->getNameAsString() +
               "; is the file meant for another platform?"});
    addClass(*Class->getDefinition(), Text);
    Earlier[Class->getDefinition()] = Unit.Classes.back().Doubt;
  }

  void VisitObjCCategoryImplDecl(ObjCCategoryImplDecl *Category) {
    AllocMethods Overrides = readOverrides(*Category);
    if (Overrides.any() && Category->getClassInterface())
      Unit.Categories.push_back(
          {Category->getClassInterface()->getObjCRuntimeNameAsString().str(),
           Category->getNameAsString(),
           placeOf(PP->getSourceManager(), Category->getLocation()),
           Overrides});
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
  void beforeEnd() {
    auto *Implementation =
        dyn_cast<ObjCImplementationDecl>(Actions->CurContext);
    // Bodies are parsed at the @end, and need the whole chain.
    if (Implementation &&
        Implementation->getDeclContext()->isTranslationUnit() &&
        (!Options.ParsesBodies || Implementation->methods().empty()))
      Shortened.emplace(*Implementation->getClassInterface());
  }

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

  void addClass(ObjCInterfaceDecl &Class, const Container *Text) {
    Evidence Known = evidenceFor(Text);
    TypeAudit Types(Known);
    ClassFacts &Facts = Unit.Classes.emplace_back(readIdentity(Class));
    Facts.Doubt = auditClass(Class, Known, Types, Earlier);
    if (Facts.Doubt)
      suggestCure(*Facts.Doubt);
    else
      readLayout(Class, Types, Facts);
    for (const ObjCInterfaceDecl *Link = Class.getSuperClass();
         Link && !Earlier.contains(Link) && Ancestors.insert(Link).second;
         Link = Link->getSuperClass())
      Unit.Ancestors.push_back(
          {Link->getObjCRuntimeNameAsString().str(),
           Link->getSuperClass()
               ? Link->getSuperClass()->getObjCRuntimeNameAsString().str()
               : ""});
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
  void addLostClasses() {
    if (Found.Errors.empty() && !Found.Fatal)
      return;
    for (const Container &Text : Shape->containers()) {
      if (Text.Kind != Container::Form::Implementation || !Text.Name ||
          Reported.contains(&Text))
        continue;
      ClassFacts &Facts = Unit.Classes.emplace_back();
      Facts.Name = Text.Name->getName();
      Facts.Where = Facts.Interface =
          placeOf(PP->getSourceManager(), (*Shape)[Text.Head].Begin);
      Facts.Doubt = Found.Fatal ? Found.Fatal : Found.errorNear(Text.Head);
      suggestCure(*Facts.Doubt);
    }
  }

  void addStruct() {
    if (Options.StructName.empty())
      return;
    ASTContext &Context = Actions->getASTContext();
    for (NamedDecl *Match : Context.getTranslationUnitDecl()->lookup(
             PP->getIdentifierInfo(Options.StructName))) {
      const auto *Declaration = dyn_cast<TypeDecl>(Match);
      QualType Type =
          Declaration ? Context.getTypeDeclType(Declaration) : QualType();
      const RecordDecl *Record =
          Declaration ? Type->getAsRecordDecl() : nullptr;
      if (!Record || !Record->isCompleteDefinition())
        continue;
      Evidence Known = evidenceFor(nullptr);
      TypeAudit Types(Known);
      if (std::optional<Cause> Why =
              Types.audit(isa<TagDecl>(Match) ? Record : Match)) {
        addProblem({Severity::Error, Why->Where,
                    "the size of " + Options.StructName +
                        " is unknown: " + Why->Reason});
      } else {
        Unit.Struct = readType(Context, Type);
        Unit.Struct->Name = Options.StructName;
      }
      return;
    }
  }

  ExtractOptions Options;
  Sema *Actions = nullptr;
  Preprocessor *PP = nullptr;
  Gaps Found;
  AttributeNames Attributes;
  std::optional<Outline> Shape;
  std::optional<BodyClues> Clues;
  std::optional<ErrorSorter> Sorter;
  std::optional<ShortenedChain> Shortened;
  Conditionals *Branches = nullptr;
  IntrusiveRefCntPtr<StandIns> Assumed;

  UnitFacts Unit;
  Verdicts Earlier;
  std::vector<ObjCInterfaceDecl *> Interfaces;
  llvm::DenseSet<const Container *> Reported;
  llvm::DenseSet<const ObjCInterfaceDecl *> Ancestors;
};

} // namespace

std::unique_ptr<Extractor> Extractor::create(ExtractOptions Options) {
  return std::make_unique<UnitExtractor>(std::move(Options));
}

} // namespace objclayout
