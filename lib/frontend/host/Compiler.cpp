#include "frontend/host/Compiler.h"
#include "frontend/host/CompilerFiles.h"
#include "frontend/host/Invocation.h"
#include "frontend/host/Redirects.h"
#include "frontend/recover/UnclosedBodies.h"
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

RuntimeFamily familyOf(const ObjCRuntime &Runtime) {
  if (Runtime.isNeXTFamily())
    return RuntimeFamily::Apple;
  return Runtime.isFragile() ? RuntimeFamily::Gcc : RuntimeFamily::Libobjc2;
}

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

bool isModelled(const ObjCRuntime &Runtime) {
  if (Runtime.getKind() == ObjCRuntime::GNUstep)
    return Runtime.getVersion() >= VersionTuple(2);
  return Runtime.getKind() != ObjCRuntime::ObjFW &&
         Runtime.getKind() != ObjCRuntime::FragileMacOSX;
}

/// Every class adds to Clang's table of object pointer types, and growing it
/// rewrites a word on hundreds of pages. If it is nearly full, fill it now.
void makeRoomForClasses(ASTContext &Context) {
  constexpr uint64_t Headroom = 64;
  uint64_t Count =
      llvm::count_if(Context.getTypes(), llvm::IsaPred<ObjCObjectPointerType>);
  uint64_t Free = llvm::PowerOf2Ceil(Count) - Count;
  for (uint64_t Added = 0; Free < Headroom && Added <= Free; ++Added)
    Context.getObjCObjectPointerType(Context.getObjCInterfaceType(
        ObjCInterfaceDecl::Create(Context, Context.getTranslationUnitDecl(), {},
                                  nullptr, nullptr, nullptr)));
}

class LayoutAction final : public ASTFrontendAction,
                           public PausedCompiler,
                           private PragmaHandler {
public:
  LayoutAction(const CompileSetup &Setup, const HeaderIndex &Index,
               ExtractOptions Options, Director &Boss)
      : PragmaHandler("objc_layout_pause"), Setup(Setup), Index(Index),
        Options(std::move(Options)), Boss(Boss) {}

  ImportGraph scan(ArrayRef<StringRef> Files) override {
    return scanImports(*PP, Index, Files);
  }

  void share(unsigned Number, const Import &Header) override {
    Log->beginShared(Number);
    static_cast<Lexer *>(PP->getCurrentLexer())
        ->seek(0, /*IsAtStartOfLine=*/true);
    enterText(*PP, Header.Directive, PauseLoc);
  }

  bool sharedIsClean() const override { return Log->sharedIsClean(); }

  void prepareToFork() override {
    makeRoomForClasses(getCompilerInstance().getASTContext());
  }

  void finishWith(StringRef Path) override {
    IsFinishing = true;
    Log->beginFile();
    SourceManager &Sources = PP->getSourceManager();
    llvm::Expected<FileEntryRef> File = PP->getFileManager().getFileRef(Path);
    if (!File)
      return Facts->addProblem(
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
    std::unique_ptr<Extractor> Consumer = Extractor::create(Options);
    Facts = Consumer.get();
    return Consumer;
  }

  void HandlePragma(Preprocessor &, PragmaIntroducer Introducer,
                    Token &) override {
    PP->DiscardUntilEndOfDirective();
    PauseLoc = Introducer.Loc;
    if (!IsFinishing)
      Boss.onPause(*this);
  }

  void watch(Parser &Reader, std::vector<std::string> OrderFree) {
    auto OwnedLog = std::make_unique<ImportLog>(
        Reader.getActions(), *Facts, std::move(OrderFree),
        [this](unsigned Import) { Boss.onRejected(Import); });
    auto OwnedRedirects =
        std::make_unique<Redirects>(*PP, *Facts, Index, Setup.ModuleMaps);
    Log = OwnedLog.get();
    Facts->attach(Reader, [this](const IdentifierInfo *Name) {
      Log->addUnknownName(Name);
    });
    Reader.getActions().getASTContext().setASTMutationListener(Log);

    PP->setPreprocessToken(true);
    PP->setTokenWatcher([this, Imports = OwnedRedirects.get(),
                         Count =
                             PP->getTokenCount()](const Token &Tok) mutable {
      // Only the tokens that reach the parser are counted.
      bool IsForParser =
          std::exchange(Count, PP->getTokenCount()) != PP->getTokenCount();
      if (IsForParser && Tok.isAtStartOfLine() &&
          Tok.isOneOf(tok::at, tok::minus, tok::plus) && Facts->canCloseBody())
        closeBodyBefore(*PP, const_cast<Token &>(Tok));
      if (IsForParser && Tok.is(tok::at))
        Imports->replaceModuleImport(const_cast<Token &>(Tok));
      Facts->addToken(Tok, IsForParser);
      Log->addToken(Tok, IsForParser);
    });
    PP->addPPCallbacks(std::move(OwnedLog));
    PP->addPPCallbacks(std::move(OwnedRedirects));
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
                 Reader.ParseTopLevelDecl(Group, Imports))
      if (Group)
        Facts->HandleTopLevelDecl(Group.get());
    if (IsFinishing)
      finish(Clang);
  }

  void finish(CompilerInstance &Clang) {
    Log->endFile();
    Facts->HandleTranslationUnit(Clang.getASTContext());
    FileResult Result{Facts->takeFacts(), Facts->takeErrors()};
    Result.Again = Facts->rejectsArc()    ? Retry::WithoutArc
                   : Facts->needsBodies() ? Retry::WithBodies
                                          : Retry::No;
    const ObjCRuntime &Runtime = Clang.getLangOpts().ObjCRuntime;
    Result.Facts.Family = familyOf(Runtime);
    if (!isModelled(Runtime))
      for (ClassFacts &Class : Result.Facts.Classes)
        Class.Doubt = {"the runtime '" + Runtime.getAsString() +
                           "' is not modelled",
                       Class.Where, ""};
    Result.Facts.UsesArc = Clang.getLangOpts().ObjCAutoRefCount;
    Boss.onFinished(std::move(Result));
  }

  const CompileSetup &Setup;
  const HeaderIndex &Index;
  ExtractOptions Options;
  Director &Boss;
  Preprocessor *PP = nullptr;
  Extractor *Facts = nullptr;
  ImportLog *Log = nullptr;
  SourceLocation PauseLoc;
  bool IsFinishing = false;
};

} // namespace

llvm::Error runCompiler(const Project &Sources, const CompileSetup &Setup,
                        CompilerMode Mode, const ParseOptions &Options,
                        IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                        Director &Boss) {
  HeaderIndex Index(Setup.IsGuessed ? ArrayRef(Sources.Headers)
                                    : ArrayRef<std::string>());
  auto Files =
      createCompilerFiles(std::move(Disk), Setup, Sources.PathMap, Index);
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

  LayoutAction Action(
      Setup, Index,
      {.UsesBuiltinSdk = Clang.getHeaderSearchOpts().Sysroot == sdk::Sysroot,
       .ParsesBodies = Mode.ParsesBodies,
       .GuessesArc = Setup.GuessArc && !Mode.WithoutArc,
       .StructName = Options.StructName},
      Boss);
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
