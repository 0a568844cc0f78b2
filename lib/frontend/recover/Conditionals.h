// Finds each #if that a missing header, or Apple's SDK in place of the built-in
// one, could have decided otherwise.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_CONDITIONALS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_CONDITIONALS_H

#include "frontend/recover/Gaps.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class Conditionals : public clang::PPCallbacks {
public:
  Conditionals(clang::Preprocessor &PP, const Outline &Shape, Gaps &Found,
               bool UsesBuiltinSdk)
      : PP(PP), Shape(Shape), Found(Found), UsesBuiltinSdk(UsesBuiltinSdk) {}

  /// Takes each token that is read while an #if is evaluated.
  void addConditionToken(const clang::Token &Tok);
  /// Says that the condition being evaluated cannot be.
  void failCondition(Cause Why);
  void addMissingHeader(MissingHeader Header);
  bool inUndecided() const {
    return llvm::any_of(Open, [](const Frame &Level) { return Level.Doubt; });
  }

  void If(clang::SourceLocation Loc, clang::SourceRange,
          ConditionValueKind) override;
  void Ifdef(clang::SourceLocation Loc, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation Loc, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Elif(clang::SourceLocation Loc, clang::SourceRange, ConditionValueKind,
            clang::SourceLocation) override;
  void Elifdef(clang::SourceLocation Loc, const clang::Token &Name,
               const clang::MacroDefinition &) override;
  void Elifndef(clang::SourceLocation Loc, const clang::Token &Name,
                const clang::MacroDefinition &) override;
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Endif(clang::SourceLocation, clang::SourceLocation) override;
  void HasInclude(clang::SourceLocation Loc, llvm::StringRef Name, bool,
                  clang::OptionalFileEntryRef File,
                  clang::SrcMgr::CharacteristicKind) override;
  void PragmaDirective(clang::SourceLocation Loc,
                       clang::PragmaIntroducerKind) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *) override;
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Definition,
                    clang::SourceRange, const clang::MacroArgs *) override;
  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          llvm::StringRef Name, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;

private:
  struct Frame {
    Undecided *Doubt = nullptr;
    Dependent *Span = nullptr;
    /// The headers that its branches import and that were not imported so far.
    std::vector<MissingHeader> Imports;
  };

  void testMacro(const clang::Token &Name);
  void settleBranch(clang::SourceLocation Loc);
  Dependent *addDependent(const Undecided &On, bool IsMacroUse);

  clang::Preprocessor &PP;
  const Outline &Shape;
  Gaps &Found;
  bool UsesBuiltinSdk;

  std::vector<Frame> Open;
  /// Why the condition being evaluated is in doubt.
  std::optional<Cause> Pending;
  bool InBuiltinArguments = false;
  llvm::DenseMap<const clang::IdentifierInfo *, const Undecided *>
      UncertainMacros;
};

} // namespace objclayout

#endif
