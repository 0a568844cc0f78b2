#include "frontend/host/Compiler.h"
#include "frontend/extract/LayoutVisitor.h"
#include "frontend/host/CompilerFiles.h"
#include "frontend/host/Invocation.h"
#include "frontend/host/ModuleImports.h"
#include "frontend/internals/Internals.h"
#include "frontend/internals/ShortenedChain.h"
#include "frontend/share/ImportLog.h"
#include "frontend/share/ImportScanner.h"
#include "sdk/BuiltinSdk.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"

using namespace clang;

namespace objclayout {
namespace {

/// The text that the parser starts on, and returns to after each import. The
/// ';' is its one token of look-ahead, so that all before has been acted on.
constexpr llvm::StringLiteral PauseText = ";\n#pragma objc_layout_pause\n";

/// Headers that build as modules, and the C library's, may come in any order.
std::vector<std::string> orderFreeFolders(const CompilerInstance &Clang) {
  const std::string &Sysroot = Clang.getHeaderSearchOpts().Sysroot;
  std::vector<std::string> Folders = {sdk::Root.str()};
  if (!Clang.getTarget().getTriple().isOSDarwin())
    llvm::append_values(Folders, "/usr/include", "/usr/lib/gcc");
  else if (Clang.getVirtualFileSystem().exists(Sysroot +
                                               "/usr/include/module.modulemap"))
    Folders.push_back(Sysroot);
  return Folders;
}

class RecoveringConsumer final : public LayoutConsumer {
public:
  RecoveringConsumer(UnitFacts &Unit, Recovery &Recover, std::string StructName,
                     bool ParsesBodies)
      : LayoutConsumer(Unit, Recover, std::move(StructName)), Recover(Recover),
        ParsesBodies(ParsesBodies) {}

  bool shouldSkipFunctionBody(Decl *) override {
    Recover.beginBody();
    return !ParsesBodies;
  }

private:
  Recovery &Recover;
  bool ParsesBodies;
};

class HostedAction final : public ASTFrontendAction,
                           public PausedCompiler,
                           private PragmaHandler {
public:
  HostedAction(const RecoveryOptions &Options, std::string StructName,
               Director &Boss)
      : PragmaHandler("objc_layout_pause"), Options(Options),
        StructName(std::move(StructName)), Boss(Boss),
        Recover(Recovery::create(Options)) {}

  ImportGraph scan(ArrayRef<StringRef> Files) override {
    return scanImports(*PP, Options.Headers, Files);
  }

  void share(unsigned Number, const Import &Header) override {
    Log->beginShared(Number);
    currentLexer(*PP)->seek(0, /*IsAtStartOfLine=*/true);
    enterText(*PP, Header.Directive, PauseLoc);
  }

  bool sharedIsClean() const override { return Log->sharedIsClean(); }

  void finishWith(StringRef Path) override {
    IsFinishing = true;
    Log->beginFile();
    SourceManager &Sources = PP->getSourceManager();
    llvm::Expected<FileEntryRef> File = PP->getFileManager().getFileRef(Path);
    if (!File)
      return Recover->addProblem(
          {Severity::Error, {Path.str()}, toString(File.takeError())});
    Sources.setMainFileID(
        Sources.createFileID(*File, SourceLocation(), SrcMgr::C_User));
    PP->markIncluded(*File);
    PP->EnterSourceFile(Sources.getMainFileID(), nullptr,
                        Sources.getLocForStartOfFile(Sources.getMainFileID()));
  }

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<RecoveringConsumer>(Unit, *Recover, StructName,
                                                Options.ParsesBodies);
  }

  void HandlePragma(Preprocessor &, PragmaIntroducer Introducer,
                    Token &) override {
    PP->DiscardUntilEndOfDirective();
    PauseLoc = Introducer.Loc;
    if (!IsFinishing)
      Boss.onPause(*this);
  }

  void shortenChain() {
    auto *Implementation = dyn_cast<ObjCImplementationDecl>(
        getCompilerInstance().getSema().CurContext);
    // Bodies are parsed at the @end, and need the whole chain.
    if (Implementation &&
        Implementation->getDeclContext()->isTranslationUnit() &&
        (!Options.ParsesBodies || Implementation->methods().empty()))
      Shortened.emplace(*Implementation->getClassInterface());
  }

  void watch(Parser &Reader, std::vector<std::string> OrderFree) {
    auto OwnedLog = std::make_unique<ImportLog>(
        Reader.getActions(), *Recover, std::move(OrderFree),
        [this](unsigned Import) { Boss.onRejected(Import); });
    Log = OwnedLog.get();
    Recover->attach(Reader, [this](const IdentifierInfo *Name) {
      Log->addUnknownName(Name);
    });
    Reader.getActions().getASTContext().setASTMutationListener(Log);

    Modules.emplace(*PP, *Recover, Options.Setup.ModuleMaps);
    watchTokens(*PP, [this](Token &Tok, bool IsForParser) {
      if (IsForParser && Tok.is(tok::at))
        Modules->replaceModuleImport(Tok);
      Recover->addToken(Tok, IsForParser);
      Log->addToken(Tok, IsForParser);
      if (IsForParser && std::exchange(FollowsAt, Tok.is(tok::at)) &&
          Tok.isObjCAtKeyword(tok::objc_end))
        shortenChain();
    });
    PP->addPPCallbacks(std::move(OwnedLog));
    PP->AddPragmaHandler(this);
  }

  /// As ParseAST, but the stand-ins need the parser, and the work that ends a
  /// unit matters only to its bodies.
  void ExecuteAction() override {
    CompilerInstance &Clang = getCompilerInstance();
    PP = &Clang.getPreprocessor();
    Clang.createSema(TU_Complete, nullptr);
    Sema &Actions = Clang.getSema();
    Parser Reader(*PP, Actions, /*SkipFunctionBodies=*/true);
    watch(Reader, orderFreeFolders(Clang));
    PP->EnterMainSourceFile();
    Reader.Initialize();

    EnterExpressionEvaluationContext Evaluated(
        Actions, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    Parser::DeclGroupPtrTy Group;
    Sema::ModuleImportState Imports;
    for (bool AtEnd = Reader.ParseFirstTopLevelDecl(Group, Imports); !AtEnd;
         AtEnd = (Reader.getCurToken().is(tok::eof) && !Options.ParsesBodies) ||
                 Reader.ParseTopLevelDecl(Group, Imports)) {
      Shortened.reset();
      if (Group)
        Clang.getASTConsumer().HandleTopLevelDecl(Group.get());
    }
    if (IsFinishing)
      finish(Clang);
  }

  void finish(CompilerInstance &Clang) {
    Log->endFile();
    Clang.getASTConsumer().HandleTranslationUnit(Clang.getASTContext());
    Boss.onFinished({std::move(Unit), Recover->takeErrors(), Recover->retry()});
  }

  RecoveryOptions Options;
  std::string StructName;
  Director &Boss;
  UnitFacts Unit;
  std::unique_ptr<Recovery> Recover;
  std::optional<ModuleImports> Modules;
  std::optional<ShortenedChain> Shortened;
  Preprocessor *PP = nullptr;
  ImportLog *Log = nullptr;
  SourceLocation PauseLoc;
  bool IsFinishing = false, FollowsAt = false;
};

} // namespace

llvm::Error runCompiler(const Project &Sources, const CompileSetup &Setup,
                        CompilerMode Mode, const ParseOptions &Options,
                        IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                        Director &Boss) {
  HeaderIndex Index(Setup.IsGuessed ? ArrayRef(Sources.Headers)
                                    : ArrayRef<std::string>());
  auto Files = createCompilerFiles(
      withGeneratedFiles(std::move(Disk), Sources.Generated), Setup,
      Sources.PathMap, Index);
  if (!Files)
    return Files.takeError();
  auto Invocation = buildInvocation(Setup, Mode.WithoutArc, *Files);
  if (!Invocation)
    return Invocation.takeError();

  // Clang orders a buffer of this name before all files.
  FrontendInputFile &Input = (*Invocation)->getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(llvm::MemoryBufferRef(PauseText, "<built-in>"),
                            Input.getKind());
  auto &Clang = *new CompilerInstance(std::move(*Invocation));
  Clang.setVirtualFileSystem(*Files);
  TextDiagnosticBuffer Messages;
  Clang.createDiagnostics(&Messages, /*ShouldOwnClient=*/false);
  Clang.getDiagnostics().setFatalsAsError(true);

  HostedAction Action(
      {.Setup = Setup,
       .Headers = Index,
       .UsesBuiltinSdk = Clang.getHeaderSearchOpts().Sysroot == sdk::Sysroot,
       .ParsesBodies = Mode.ParsesBodies,
       .GuessesArc = Setup.GuessArc && !Mode.WithoutArc},
      Options.StructName, Boss);
  if (Clang.createTarget() &&
      Action.BeginSourceFile(Clang, Clang.getFrontendOpts().Inputs.front()))
    if (llvm::Error Failure = Action.Execute())
      return Failure;
  return llvm::createStringError(Messages.err_begin() == Messages.err_end()
                                     ? "its prefix header never ends"
                                     : "Clang cannot start: " +
                                           Messages.err_begin()->second);
}

} // namespace objclayout
