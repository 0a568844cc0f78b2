// What kept a translation unit from being the one that the real compiler saw:
// errors, and headers that were missing or picked by name. Statements are
// numbered as in the Outline.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_PARSEDEFECTS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_PARSEDEFECTS_H

#include "facts/Facts.h"
#include "frontend/recover/Outline.h"
#include "llvm/ADT/DenseSet.h"
#include <functional>
#include <map>

namespace clang {
class Decl;
} // namespace clang

namespace objclayout {

/// A guess about something that could have said anything, as a header can. It
/// weighs on every class that is implemented after it.
struct OpenEndedGuess {
  Assumption Guess;
  /// How many statements came before it.
  unsigned Statement = 0;
  /// The header is missing, but it is Apple's or Xcode's and so cannot extend,
  /// pack or rename anything of the project's. It is kept only for cures.
  bool IsHarmless = false;
};

/// What concerns the whole unit. It is changed only through inOrder.
struct UnitDefects {
  /// The statements whose declaration a later one clashes with.
  llvm::DenseMap<unsigned, Cause> Redeclared;
  /// An error after which nothing can be trusted.
  std::optional<Cause> Fatal;
  /// An #error under an #if. It is fatal unless a header is missing, which
  /// could have decided the #if the other way.
  std::optional<Cause> ConditionalError;
  /// By kind and subject, so that their order is not that of the imports.
  std::map<std::pair<Assumption::Form, std::string>, OpenEndedGuess> Guesses;

  /// The Outline also has the statements of other files' headers. These are the
  /// unit's own, as runs of numbers in the unit's order.
  std::vector<std::pair<unsigned, unsigned>> Runs;
  /// The number after the highest of them.
  unsigned StatementCount = 0;
  /// errorNear has been asked, so any error may be shown as a cause.
  mutable bool HasGuessedCause = false;
};

struct ParseDefects : UnitDefects {
  /// The first error in each statement that has one.
  std::map<unsigned, Cause> Errors;
  /// Statements that begin with an undeclared name, which may be a macro.
  std::map<unsigned, Cause> UnknownStarts;
  /// @dynamic statements for undeclared properties, which could add no ivar.
  llvm::DenseSet<unsigned> HarmlessDynamics;
  /// Statements that may send a message outside any body.
  llvm::DenseSet<unsigned> MethodUses;
  /// An error among the constants of an enum whose size is fixed all the same.
  llvm::DenseMap<const clang::Decl *, Cause> BrokenEnums;

  /// Runs a step that reads or changes what concerns the whole unit. The step
  /// holds by value all that it needs to know of the parser's state.
  void inOrder(std::function<void()> Step) const { Scheduler(std::move(Step)); }
  std::function<void(std::function<void()>)> Scheduler;

  void addStatements(Outline::Range Added);
  bool hasStatement(unsigned Index) const { return runOf(Index) < Runs.size(); }
  /// The number of the run that has it, or the count of runs.
  size_t runOf(unsigned Index) const;
  /// Those of the unit's own statements, in its order.
  std::vector<const std::pair<const unsigned, Cause> *> errors() const;

  void add(OpenEndedGuess Next);
  bool hasUnknownStarts() const;
  /// The last error at or before a statement, else the first after it.
  std::optional<Cause> errorNear(unsigned Index) const;
  /// Harmless ones too.
  llvm::SmallVector<const OpenEndedGuess *> missingHeaders() const;
  /// Whether a header is missing that is not harmless.
  bool lacksHeader() const;
  /// Why no class from here on can be trusted, if that is so.
  std::optional<Cause> fatalError() const {
    return Fatal || lacksHeader() ? Fatal : ConditionalError;
  }
};

/// Whether \p Name is spelt as macros are.
bool looksLikeMacro(llvm::StringRef Name);

} // namespace objclayout

#endif
