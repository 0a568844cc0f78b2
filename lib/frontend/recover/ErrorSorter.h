// Files each compiler error under the statement that it may have damaged.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_ERRORSORTER_H
#define OBJCLAYOUT_FRONTEND_RECOVER_ERRORSORTER_H

#include "frontend/recover/HeaderWatcher.h"
#include "frontend/recover/IfWatcher.h"

namespace clang {
class Parser;
class Sema;
} // namespace clang

namespace objclayout {

/// What the errors of one unit add up to.
struct ErrorSummary {
  /// Every error, harmless or not.
  std::vector<Problem> Errors;
  bool RejectsArc = false;
  /// Whether a declaration failed for want of a method.
  bool LacksMethod = false;
  /// Whether some error may have kept text from the parser and the outline.
  bool MayHaveLostText = false;
  /// Whether the preprocessor refused to follow an #include any deeper.
  bool HitIncludeLimit = false;
};

class ErrorSorter : public clang::DiagnosticConsumer {
public:
  ErrorSorter(clang::Parser &Reader, const Outline &Statements,
              ParseDefects &Defects, UncertainIfs &Ifs, IfWatcher &Conditions,
              const HeaderWatcher &Imports);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// To be called before the parser gets each token.
  void repairHierarchy();

  ErrorSummary Summary;

private:
  bool mayHideAnything(unsigned ID, clang::SourceLocation Loc) const;
  void addNote(const clang::Diagnostic &Note);
  void addFatal(const Cause &Why, bool IsHashError);
  void file(unsigned ID, clang::SourceLocation Loc, Cause Why);

  clang::Parser &Reader;
  clang::Sema &Actions;
  const Outline &Statements;
  ParseDefects &Defects;
  UncertainIfs &Ifs;
  IfWatcher &Conditions;
  const HeaderWatcher &Imports;
  /// Set while the notes of an error at file level arrive.
  std::optional<Cause> LastDeclarationError;
  bool RepeatsClass = false;
};

} // namespace objclayout

#endif
