#include "frontend/host/RecoveringAction.h"
#include "frontend/extract/LayoutVisitor.h"
#include "frontend/host/AttributeBlanker.h"
#include "frontend/internals/Internals.h"
#include "sdk/BuiltinSdk.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Parse/Parser.h"

using namespace clang;

namespace objclayout {

class RecoveringAction::Consumer final : public LayoutConsumer {
public:
  explicit Consumer(RecoveringAction &Owner)
      : LayoutConsumer(Owner.Result.Unit.Facts, *Owner.Recover,
                       Owner.Run.StructName),
        Owner(Owner) {}

  bool shouldSkipFunctionBody(Decl *) override {
    Owner.Recover->beginBody();
    if (Owner.Skipper)
      Owner.Skipper->skipBody(Owner.Reader->getCurToken());
    return !Owner.Mode.ParsesBodies;
  }
  void HandleTagDeclRequiredDefinition(const TagDecl *Tag) override {
    Owner.Shared->addUseOfDefinition(*Tag);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override {
    Owner.Shared->addInstance(*Variable);
  }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *Each : Group)
      if (const auto *Function = dyn_cast<FunctionDecl>(Each))
        Owner.Shared->addInstance(*Function);
    return LayoutConsumer::HandleTopLevelDecl(Group);
  }

private:
  RecoveringAction &Owner;
};

RecoveringAction::RecoveringAction(const ActionOptions &Options,
                                   ResultCallback OnResult)
    : Setup(Options.Setup), Mode(Options.Mode), Headers(Options.Headers),
      Run(Options.Run), OnResult(std::move(OnResult)), Reads(Options.Disk) {}

bool RecoveringAction::BeginInvocation(CompilerInstance &Clang) {
  // A corrected typo would be a guess.
  Clang.getLangOpts().SpellChecking = false;
  Clang.getDiagnostics().setErrorLimit(0);
  Clang.getDiagnostics().setFatalsAsError(true);
  return true;
}

std::unique_ptr<ASTConsumer>
RecoveringAction::CreateASTConsumer(CompilerInstance &Clang, StringRef) {
  Recover = Recovery::create(
      {.Setup = Setup,
       .Headers = Headers,
       .UsesBuiltinSdk = Clang.getHeaderSearchOpts().Sysroot == sdk::Sysroot,
       .ParsesBodies = Mode.ParsesBodies,
       .GuessesArc = guessesArc(),
       .InOrder =
           [this](std::function<void()> Step) {
             Shared->timeline().addEffect(std::move(Step));
           },
       .OnHeaderLookup =
           [this](StringRef Name) {
             Result.Unit.HeaderNames.push_back(nameHash(Name));
           },
       .OtherGuesses = [this] { return Shared->headers().guesses(); }});
  return std::make_unique<Consumer>(*this);
}

bool RecoveringAction::isAtFileLevel() const {
  return Recover->state().AtFileLevel &&
         !hasLayoutPragma(getCompilerInstance().getSema());
}

void RecoveringAction::importModule(StringRef Path, SourceLocation Loc) {
  const std::string Text = ModuleView->importsOf(Path);
  Shared->headers().addModuleImport(Path, Text);
  const StringRef Name = Path.split('.').first;
  if (Text.empty())
    Recover->addMissingHeader((Name + "/" + Name + ".h").str(),
                              /*IsAngled=*/true, Loc);
  else
    enterText(*PP, Text, Loc);
}

void RecoveringAction::shortenChain() {
  auto *Implementation = dyn_cast_or_null<ObjCImplementationDecl>(
      openImplementation(getCompilerInstance().getSema()));
  // Bodies are parsed at the @end, and need the whole chain.
  if (Implementation && Implementation->getDeclContext()->isTranslationUnit() &&
      (!Mode.ParsesBodies || Implementation->methods().empty()))
    Shortened.emplace(*Implementation->getClassInterface());
}

/// The parser reads one token past an @end before it hands the class over. If
/// an import came next, all of a replayed header would take effect by then, but
/// only the start of one that is parsed. So it gets a ';' to read.
void RecoveringAction::stopLookAhead(SourceLocation End) {
  Lexer *Text = currentLexer(*PP);
  if (!Text || !isa_and_present<ObjCImplementationDecl>(
                   openImplementation(getCompilerInstance().getSema())))
    return;
  const StringRef Rest =
      Text->getBuffer().substr(Text->getCurrentBufferOffset()).ltrim();
  if (Rest.starts_with("#") || Rest.starts_with("/") ||
      Rest.starts_with("@import"))
    enterText(*PP, ";", End);
}

void RecoveringAction::addToken(Token &Tok, bool IsForParser) {
  if (!IsForParser) {
    Shared->addToken(Tok, IsForParser);
    ModuleView->answerFeatureTest(Tok);
    return Recover->addToken(Tok, IsForParser);
  }
  const StringRef Module = Tok.is(tok::at) ? ModuleView->takeImport(Tok) : "";
  if (Module.empty())
    onParserToken(Tok);
  if (Skipper)
    Skipper->addToken(Tok, Recover->state().NextMethod);
  // Sharing must hear of a word even if the recovery drops it.
  const Token AsRead = Tok;
  Recover->addToken(Tok, IsForParser);
  Shared->addToken(AsRead.is(tok::identifier) ? AsRead : Tok, IsForParser);
  if (!Module.empty())
    importModule(Module, Tok.getLocation());
  if (std::exchange(FollowsAt, Tok.is(tok::at)) &&
      Tok.isObjCAtKeyword(tok::objc_end)) {
    shortenChain();
    stopLookAhead(Tok.getLocation());
  }
}

/// Not ParseAST, since the recovery needs the parser.
void RecoveringAction::ExecuteAction() {
  CompilerInstance &Clang = getCompilerInstance();
  PP = &Clang.getPreprocessor();
  Clang.createSema(TU_Complete, nullptr);
  Parser Parsing(*PP, Clang.getSema(), /*SkipFunctionBodies=*/true);
  Reader = &Parsing;
  DiagnosticsEngine &Diagnostics = Clang.getDiagnostics();
  DiagnosticConsumer *Client = Diagnostics.getClient();
  Recover->attach(Parsing);
  ModuleView.emplace(*PP, Setup);
  Shared.emplace(Clang.getSema(), *Recover, *ModuleView,
                 static_cast<ReplayHost &>(*this), Mode.ParsesBodies);
  if (!Mode.ParsesBodies) {
    Skipper.emplace(Clang.getSema(), *Shared, guessesArc());
    // The last to be added is called first, so the others see the empty macro.
    PP->addPPCallbacks(std::make_unique<AttributeBlanker>(*PP));
  }
  watchTokens(*PP, [this](Token &Tok, bool IsForParser) {
    addToken(Tok, IsForParser);
  });
  onStart();

  parseUnit(Parsing, /*ActsOnEnd=*/Mode.ParsesBodies, [&](DeclGroupRef Group) {
    Shortened.reset();
    Shared->endDeclaration(
        Group.isSingleDecl() &&
        isa_and_present<LinkageSpecDecl>(Group.getSingleDecl()));
    Clang.getASTConsumer().HandleTopLevelDecl(Group);
    onDeclarationEnd(Parsing.getCurToken());
  });
  finish();
  Diagnostics.setClient(Client, /*ShouldOwnClient=*/false);
}

std::vector<unsigned> RecoveringAction::logEntries() {
  return Reads.entriesOf(Shared->headers().filesRead(), PP->getFileManager());
}

void RecoveringAction::finish() {
  if (!Shared->timeline().isCommitted())
    return;
  Shared->check();
  if (!Shared->timeline().rejection())
    sendResult();
  Result = {};
  Recover->forgetUnit();
  static_cast<Consumer &>(getCompilerInstance().getASTConsumer()).forgetUnit();
}

void RecoveringAction::sendResult() {
  CompilerInstance &Clang = getCompilerInstance();
  Clang.getASTConsumer().HandleTranslationUnit(Clang.getASTContext());

  ParsedUnit &Unit = Result.Unit;
  Unit.Finished = true;
  if (Run.CheckBodies)
    Unit.Errors = Recover->takeErrors();
  Unit.SharedImports = Shared->headers().hasReplayed();
  Unit.DependsOnPath = Shared->usesPath();
  Shared->headers().addHeaderNames(Unit.HeaderNames);
  llvm::sort(Unit.HeaderNames);
  Unit.HeaderNames.erase(llvm::unique(Unit.HeaderNames),
                         Unit.HeaderNames.end());
  Unit.Reads = logEntries();
  Reads.addOtherEntries(Unit.HeaderNames, Unit.Reads);
  Result.Again = Recover->retry();
  OnResult(std::move(Result));
}

} // namespace objclayout
