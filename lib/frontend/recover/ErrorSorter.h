// Files each compiler error under the statement that it may have damaged.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_ERRORSORTER_H
#define OBJCLAYOUT_FRONTEND_RECOVER_ERRORSORTER_H

#include "frontend/recover/Conditionals.h"

namespace clang {
class Sema;
} // namespace clang

namespace objclayout {

class ErrorSorter : public clang::DiagnosticConsumer {
public:
  ErrorSorter(clang::Sema &Actions, const Outline &Shape, Gaps &Found,
              Conditionals &Branches)
      : Actions(Actions), Shape(Shape), Found(Found), Branches(Branches) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Every error, harmless or not.
  std::vector<Problem> Errors;
  /// How many were filed in the project's own files.
  unsigned ProjectFlaws = 0;
  bool RejectsArc = false;

private:
  void file(unsigned ID, clang::SourceLocation Loc, Cause Why);

  clang::Sema &Actions;
  const Outline &Shape;
  Gaps &Found;
  Conditionals &Branches;
};

} // namespace objclayout

#endif
