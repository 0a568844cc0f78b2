// Lets a parse go on past errors and missing headers, and tells the
// LayoutVisitor which classes they have touched. The other folders of the front
// end use this class and nothing else of the recovery.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_RECOVERY_H
#define OBJCLAYOUT_FRONTEND_RECOVER_RECOVERY_H

#include "frontend/extract/LayoutAudit.h"
#include "project/Project.h"
#include <functional>
#include <memory>

namespace clang {
class Parser;
class SourceLocation;
class Token;
} // namespace clang

namespace objclayout {

class HeaderIndex;
class Outline;

struct RecoveryOptions {
  const CompileSetup &Setup;
  /// Empty unless the setup is guessed.
  const HeaderIndex &Headers;
  bool UsesBuiltinSdk = false;
  bool ParsesBodies = false;
  /// Look out for code that cannot be ARC.
  bool GuessesArc = false;
  /// Takes each step that concerns the whole unit. The text being parsed may be
  /// a header that other files will import, and the step is to run whenever
  /// the unit in hand comes to this point.
  std::function<void(std::function<void()>)> InOrder;
  /// Hears of the headers that are looked for although no directive asks.
  std::function<void(llvm::StringRef)> OnHeaderLookup;
  /// What the unit so far assumes, beyond what the recovery sees for itself.
  std::function<llvm::ArrayRef<Assumption>()> OtherGuesses;
};

/// What a method would be if it began at the next token.
enum class MethodPlace { None, Declaration, Definition };

/// How far the parse has come, as far as sharing and skipping depend on that.
struct ParseState {
  /// The next token would start a declaration at file level.
  bool AtFileLevel = true;
  /// At file level: how many blocks such as extern "C" are open.
  unsigned LinkageDepth = 0;
  bool InBody = false;
  /// Between a method's '-' or '+' and its body.
  bool InMethodHead = false;
  MethodPlace NextMethod = MethodPlace::None;
};

/// How to parse a file again, if its facts cannot be used.
enum class Retry { No, WithBodies, WithoutArc };

class Recovery : public LayoutAudit {
public:
  static std::unique_ptr<Recovery> create(const RecoveryOptions &Options);

  /// Starts to watch.
  virtual void attach(clang::Parser &Reader) = 0;
  /// Undoes the steps that InOrder has run, so that another unit can follow.
  virtual void forgetUnit() = 0;
  /// Takes every token that the preprocessor reads, for the parser or itself,
  /// and may change it to close a body that lacks a brace, or to drop an
  /// unknown macro.
  virtual void addToken(clang::Token &Tok, bool IsForParser) = 0;
  /// Says that the parser has come to the body of a function or method.
  virtual void beginBody() = 0;
  /// For a header that Clang did not get to look for.
  virtual void addMissingHeader(llvm::StringRef Name, bool IsAngled,
                                clang::SourceLocation Loc) = 0;
  /// Passes InOrder the statements that have begun since its last step.
  virtual void flushStatements() = 0;

  virtual ParseState state() const = 0;
  virtual const Outline &outline() const = 0;
  /// Whether the unit's facts may rest on an error in a statement that its
  /// classes do not use.
  virtual bool restsOnAnyError() const = 0;
  /// Whether an #if on the macro, at this point of the unit, could be uncertain
  /// with one answer or the other.
  virtual bool mayDoubtMacro(llvm::StringRef Name) const = 0;
  virtual Retry retry() const = 0;
  /// Every compiler error, harmless or not.
  virtual std::vector<Problem> takeErrors() = 0;
};

} // namespace objclayout

#endif
