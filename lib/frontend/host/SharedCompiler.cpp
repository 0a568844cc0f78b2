#include "frontend/host/SharedCompiler.h"
#include "frontend/host/CompilerFiles.h"
#include "frontend/host/Invocation.h"
#include "frontend/host/RecoveringAction.h"
#include "frontend/host/TrimmedFrameworks.h"
#include "frontend/host/TrimmedLibcxx.h"
#include "frontend/internals/Internals.h"
#include "sdk/BuiltinSdk.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace objclayout {
namespace {

/// The text that the parser starts on, and returns to after each input. The ';'
/// is its one token of look-ahead, so that all before has been acted on.
constexpr llvm::StringLiteral PauseText = ";\n#pragma objc_layout_pause\n";

/// Removes the -D, -U and -include flags, and returns directives that do the
/// same. An -imacros file must come between the two, and only Clang can read
/// it, so the macros then stay.
std::string takeCommandLine(PreprocessorOptions &Flags) {
  std::string Text;
  if (Flags.MacroIncludes.empty()) {
    for (const auto &[Definition, IsUndef] : std::exchange(Flags.Macros, {})) {
      const auto [Name, Value] =
          StringRef(Definition).take_until(isVerticalWhitespace).split('=');
      // The blank line ends a value that ends in a backslash.
      Text +=
          (IsUndef
               ? "#undef " + Name + "\n"
               : "#define " + Name + " " +
                     (Definition.find('=') == std::string::npos ? "1" : Value) +
                     "\n\n")
              .str();
    }
  }
  for (const std::string &Path : std::exchange(Flags.Includes, {}))
    Text += "#include \"" + Path + "\"\n";
  return Text;
}

class SharingAction final : public RecoveringAction, private PragmaHandler {
public:
  SharingAction(const ActionOptions &Options, std::string CommandLine,
                CompilerController &Controller)
      : RecoveringAction(Options,
                         [&](FileResult Result) {
                           Controller.onFinished(std::move(Result));
                         }),
        PragmaHandler("objc_layout_pause"), Controller(Controller),
        Current(&Options.Setup), CommandLine(std::move(CommandLine)) {}

  const std::optional<Rejection> &rejection() {
    return Shared->timeline().rejection();
  }
  bool hasTakenFile() { return Shared && Shared->timeline().isCommitted(); }

private:
  void onStart() override {
    PP->AddPragmaHandler(this);
    const SourceManager &Sources = PP->getSourceManager();
    PauseStart = Sources.getLocForStartOfFile(Sources.getMainFileID());
    if (getCompilerInstance().getHeaderSearchOpts().Sysroot != sdk::Sysroot)
      return;
    SdkSelection Selected{
        sdk::Selection(sdk::Catalog::of(llvm::Triple(Setup.Triple))),
        TrimmedLibcxx::startSelection(PP->getLangOpts())};
    if (!Controller.selectFrom(Selected))
      return;
    Frameworks = trimTo<TrimmedFrameworks>(std::move(Selected.Frameworks));
    if (Selected.Libcxx)
      Libcxx = trimTo<TrimmedLibcxx>(std::move(*Selected.Libcxx));
  }
  template <class Trimmer> Trimmer *trimTo(auto Selected) {
    auto Owned = std::make_unique<Trimmer>(
        *PP, std::move(Selected),
        [this](StringRef Name) { Controller.onNameLeftOut(Name); });
    Trimmer *Added = Owned.get();
    PP->addPPCallbacks(std::move(Owned));
    return Added;
  }
  void onNewSdkHeader(StringRef Directive) override {
    if (HasFile && !rejection())
      Controller.onNewSdkHeader(Directive, PP->getTokenCount());
  }

  void onDeclarationEnd(const Token &Next) override {
    IsBeforePause = Next.getLocation() == PauseStart;
  }

  /// The file's own text begins with its first token, or with an
  /// @implementation in a header. Neither can be shared: they change classes.
  void onParserToken(Token &Tok) override {
    if (Libcxx && !isInBody())
      Libcxx->addToken(Tok);
    if (Frameworks && !isInBody())
      Frameworks->addToken(Tok);
    if (!HasFile || hasTakenFile())
      return;
    HeaderReplay &Headers = Shared->headers();
    const bool IsImplementation = std::exchange(FollowsAt, Tok.is(tok::at)) &&
                                  Tok.isObjCAtKeyword(tok::objc_implementation);
    if (!Headers.isAbandoned()) {
      if (!IsImplementation && !Headers.isOutsideHeaders())
        return;
      if (!rejection()) {
        logEntries();
        Shared->prepareToFork();
        if (Controller.takeFile()) {
          IsBeforePause = false;
          PP->getDiagnostics().pushMappings(Tok.getLocation());
          return Shared->timeline().commitToFile();
        }
      }
      Headers.abandonFile();
    }
    // The rest of a macro's expansion may follow.
    const SourceLocation Loc = Tok.getLocation();
    Tok.startToken();
    Tok.setKind(tok::semi);
    Tok.setLocation(Loc);
  }

  void HandlePragma(Preprocessor &, PragmaIntroducer Introducer,
                    Token &) override {
    PP->DiscardUntilEndOfDirective();
    const Sema &Actions = getCompilerInstance().getSema();
    const bool IsClosed = isAtFileLevel() && isInTranslationUnit(Actions) &&
                          !hasOpenPragma(Actions);
    if (hasTakenFile()) {
      // Otherwise the parser needs the end of its input to finish the file.
      if (!IsClosed || !IsBeforePause || Mode.ParsesBodies)
        return;
      finish();
      // A "#pragma clang diagnostic" is to end with the file that has it.
      while (PP->getDiagnostics().popMappings(Introducer.Loc))
        continue;
    }
    if (HasFile && rejection())
      Controller.onRejected(*rejection());
    logEntries();
    const CompilerState State{.CanServeMore =
                                  IsClosed && Shared->canServeMore(),
                              .NextSegment = Shared->timeline().current() + 1,
                              .Tokens = PP->getTokenCount()};
    while (llvm::Error Failure =
               begin(Controller.nextInput(State), Introducer.Loc))
      Controller.onFailed(toString(std::move(Failure)));
  }

  llvm::Error begin(const CompilerInput &Input, SourceLocation Loc) {
    if (llvm::Error Failure = switchTo(*Input.Setup))
      return Failure;
    OptionalFileEntryRef File;
    if (!Input.File.empty())
      if (llvm::Error Failure =
              PP->getFileManager().getFileRef(Input.File).moveInto(File))
        return Failure;

    HasFile = File.has_value();
    Shared->beginFile();
    currentLexer(*PP)->seek(0, /*IsAtStartOfLine=*/true);
    if (File)
      if (llvm::Error Failure = enterMainFile(*PP, *File, Loc))
        return Failure;
    enterText(*PP, CommandLine + Input.Directive, Loc,
              HeaderReplay::CommandLineName);
    return llvm::Error::success();
  }

  llvm::Error switchTo(const CompileSetup &Next) {
    if (&Next == Current)
      return llvm::Error::success();
    auto Invocation = buildInvocation(
        Next, Mode.WithoutArc, getCompilerInstance().getVirtualFileSystemPtr());
    if (!Invocation)
      return Invocation.takeError();
    CommandLine = takeCommandLine((*Invocation)->getPreprocessorOpts());
    if (std::tie(Next.SearchPaths, Next.ModuleMaps, Next.ModuleName) !=
        std::tie(Setup.SearchPaths, Setup.ModuleMaps, Setup.ModuleName)) {
      replaceSearchPaths(*PP, SearchOptions.emplace_back(
                                  (*Invocation)->getHeaderSearchOpts()));
      ModuleView->forgetMaps();
      Shared->headers().changeSearch();
    }
    Setup = *(Current = &Next);
    return llvm::Error::success();
  }

  CompilerController &Controller;
  const CompileSetup *Current;
  std::string CommandLine;
  std::deque<HeaderSearchOptions> SearchOptions;
  TrimmedLibcxx *Libcxx = nullptr;
  TrimmedFrameworks *Frameworks = nullptr;
  SourceLocation PauseStart;
  /// The last declaration of the file ended right before the pause.
  bool IsBeforePause = false;
  bool HasFile = false, FollowsAt = false;
};

} // namespace

llvm::Error runSharedCompiler(const Project &Sources, const CompileSetup &First,
                              CompilerMode Mode, const ParseOptions &Options,
                              TrackedFileSystem &Disk,
                              CompilerController &Controller) {
  const HeaderIndex Index = indexFor(Sources, First);
  auto Files = createCompilerFiles(&Disk, Sources, First, Index);
  if (!Files)
    return Files.takeError();
  auto Invocation = buildInvocation(First, Mode.WithoutArc, *Files);
  if (!Invocation)
    return Invocation.takeError();

  std::string CommandLine =
      takeCommandLine((*Invocation)->getPreprocessorOpts());
  FrontendInputFile &Input = (*Invocation)->getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(llvm::MemoryBufferRef(PauseText, "<built-in>"),
                            Input.getKind());
  auto &Clang = *new CompilerInstance(std::move(*Invocation));
  Clang.setVirtualFileSystem(*Files);
  TextDiagnosticBuffer Messages;
  Clang.createDiagnostics(&Messages, /*ShouldOwnClient=*/false);

  auto &Action = *new SharingAction({First, Mode, Index, Disk, Options},
                                    std::move(CommandLine), Controller);
  if (Clang.createTarget() &&
      Action.BeginSourceFile(Clang, Clang.getFrontendOpts().Inputs.front()))
    if (llvm::Error Failure = Action.Execute())
      return Failure;
  if (!Action.hasTakenFile())
    return llvm::createStringError(Messages.err_begin() == Messages.err_end()
                                       ? "the parser stopped before its text"
                                       : "Clang cannot start: " +
                                             Messages.err_begin()->second);
  if (Action.rejection())
    Controller.onRejected(*Action.rejection());
  return llvm::Error::success();
}

} // namespace objclayout
