// The front-end action that every source goes through: the LayoutVisitor, with
// recovery from errors and the effect of modules. By itself it parses one file,
// like any action. SharedCompiler.cpp extends it to parse many.

#ifndef OBJCLAYOUT_FRONTEND_HOST_RECOVERINGACTION_H
#define OBJCLAYOUT_FRONTEND_HOST_RECOVERINGACTION_H

#include "frontend/host/FileResult.h"
#include "frontend/host/ReadIndex.h"
#include "frontend/host/TextSkipper.h"
#include "frontend/internals/ShortenedChain.h"
#include "frontend/share/SharedHeaders.h"
#include "clang/Frontend/FrontendAction.h"

namespace objclayout {

struct ActionOptions {
  const CompileSetup &Setup;
  CompilerMode Mode;
  const HeaderIndex &Headers;
  const TrackedFileSystem &Disk;
  const ParseOptions &Run;
};

class RecoveringAction : public clang::ASTFrontendAction, protected ReplayHost {
public:
  using ResultCallback = std::function<void(FileResult)>;

  /// \p OnResult is not called if the file is rejected.
  RecoveringAction(const ActionOptions &Options, ResultCallback OnResult);

protected:
  /// Called once the parser exists, before it reads anything.
  virtual void onStart() { Shared->timeline().commitToFile(); }
  /// Called before the parser gets a token, which it may change.
  virtual void onParserToken([[maybe_unused]] clang::Token &Tok) {}
  /// Called after each declaration at file level, with the parser's next token.
  virtual void onDeclarationEnd([[maybe_unused]] const clang::Token &Next) {}
  void onNewSdkHeader(llvm::StringRef) override {}
  /// Passes on the result, unless the file is rejected, and forgets the file.
  void finish();
  bool isAtFileLevel() const override;
  /// Whether the parser is in a body that it has asked to skip.
  bool isInBody() const { return Recover->state().InBody; }
  /// Of all that the file has read so far.
  std::vector<unsigned> logEntries();

  /// The current file's. Those who read it see each change.
  CompileSetup Setup;
  const CompilerMode Mode;
  clang::Preprocessor *PP = nullptr;
  std::optional<Modules> ModuleView;
  std::optional<SharedHeaders> Shared;

private:
  class Consumer;

  bool BeginInvocation(clang::CompilerInstance &Clang) override;
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Clang, llvm::StringRef) override;
  void ExecuteAction() override;

  unsigned linkageDepth() const override {
    return Recover->state().LinkageDepth;
  }
  void onSegmentEnd() override { Recover->flushStatements(); }

  void addToken(clang::Token &Tok, bool IsForParser);
  void importModule(llvm::StringRef Path, clang::SourceLocation Loc);
  bool guessesArc() const { return Setup.GuessArc && !Mode.WithoutArc; }
  void shortenChain();
  void stopLookAhead(clang::SourceLocation End);
  void sendResult();

  const HeaderIndex &Headers;
  const ParseOptions &Run;
  ResultCallback OnResult;
  ReadIndex Reads;
  FileResult Result;
  const clang::Parser *Reader = nullptr;
  std::unique_ptr<Recovery> Recover;
  std::optional<TextSkipper> Skipper;
  std::optional<ShortenedChain> Shortened;
  bool FollowsAt = false;
};

} // namespace objclayout

#endif
