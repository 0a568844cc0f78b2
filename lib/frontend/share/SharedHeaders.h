// Lets one Clang parse many files, and each header only once, with the result
// for each file that a Clang of its own would give. Timeline.h has the model.
//
//   HeaderReplay     skips a header that was parsed, and repeats its effect
//   MacroTable       hides the macros of the headers that a file leaves out
//   NameTable        proves that their declarations made no difference
//   DefinitionCheck  proves the same of their definitions and extensions
//   Relevance        limits both to the text that the classes can depend on

#ifndef OBJCLAYOUT_FRONTEND_SHARE_SHAREDHEADERS_H
#define OBJCLAYOUT_FRONTEND_SHARE_SHAREDHEADERS_H

#include "frontend/recover/Recovery.h"
#include "frontend/share/DefinitionCheck.h"
#include "frontend/share/HeaderReplay.h"

namespace objclayout {

class SharedHeaders : private clang::DiagnosticConsumer {
public:
  /// Starts to watch, ahead of all that watch the preprocessor and the
  /// diagnostics so far.
  SharedHeaders(clang::Sema &Actions, const Recovery &Recover, Modules &Maps,
                ReplayHost &Host, bool ParsesBodies);

  /// Hides all headers. The parser must be outside all declarations.
  void beginFile();
  void addToken(const clang::Token &Tok, bool IsForParser);
  void addUseOfDefinition(const clang::TagDecl &Tag) {
    Definitions.addUse(Words.currentStatements(), Tag);
  }
  void addInstance(const clang::ValueDecl &Value) {
    Definitions.addInstance(Value);
  }
  /// The macro of this name, if any, for text that is about to be skipped. The
  /// header is then replayed only where that is the same.
  const clang::MacroInfo *readMacro(llvm::StringRef Name);
  bool isInSdk() { return Time[Time.current()].IsSdk; }
  bool isFromSdk(const clang::MacroInfo &Macro) {
    return Time[Time.segmentAt(Macro.getDefinitionLoc())].IsSdk;
  }
  /// Says that the parser has finished a declaration at file level.
  void endDeclaration(bool IsLinkageBlock);
  /// Whether nothing has happened that would outlast the file.
  bool canServeMore() const {
    return !HasChangedPreprocessor && !HasChangedHeader;
  }
  /// Once the file has been parsed. Sets the timeline's rejection if need be.
  void check();

  /// Does now what every file's process would otherwise repeat.
  void prepareToFork();

  /// Whether the path of a file may have gone into a declaration.
  bool usesPath();
  Timeline &timeline() { return Time; }
  HeaderReplay &headers() { return *Headers; }

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void addNewDeclarations(llvm::function_ref<void(clang::Decl &)> Also);
  void checkClassesIn(clang::Decl &Declaration);
  bool fits(const Relevance &Relevant);

  clang::Sema &Actions;
  const Recovery &Recover;
  clang::DiagnosticConsumer &NextConsumer;
  const bool ParsesBodies;
  Timeline Time;
  MacroTable *Macros;
  HeaderReplay *Headers;
  StatementWords Words{Actions, Time, Recover.outline()};
  NameTable Names{Actions, Time};
  DefinitionCheck Definitions{Actions, Time, Names};

  clang::Decl *LastDeclaration = nullptr;
  bool HasAnotherFile = false, HasBegun = false, HasChangedPreprocessor = false;
  /// A file's own text has changed a header's declarations, in a way that the
  /// checks of a later file would miss.
  bool HasChangedHeader = false;
  int PushDepthAtStart = 0;
  unsigned LastError = 0;
  SegmentId LastErrorIn = NoSegment;
  clang::SourceLocation LastErrorAt;

  /// Of the declaration being parsed: whether it has an error, and where in the
  /// file's order its first token, its last so far, and the parser's next lie.
  bool HasError = false;
  size_t FirstToken = 0, LastToken = 0, NextToken = 0;
};

} // namespace objclayout

#endif
