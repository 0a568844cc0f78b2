// Tells UncertainIfs what the preprocessor does in the project's files. The
// #ifs of the SDK are left alone: they turn on the target and nothing
// else.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_IFWATCHER_H
#define OBJCLAYOUT_FRONTEND_RECOVER_IFWATCHER_H

#include "frontend/recover/ParseDefects.h"
#include "frontend/recover/UncertainIfs.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class IfWatcher : public clang::PPCallbacks {
public:
  IfWatcher(clang::Preprocessor &PP, const Outline &Statements,
            ParseDefects &Defects, UncertainIfs &Ifs)
      : PP(PP), Statements(Statements), Defects(Defects), Ifs(Ifs) {}

  /// Takes each token that is read while a condition is evaluated.
  void addConditionToken(const clang::Token &Tok);
  /// Says that the condition being evaluated does not compile.
  void failCondition(clang::SourceLocation Loc);

  void FileChanged(clang::SourceLocation Loc, FileChangeReason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override;
  void If(clang::SourceLocation, clang::SourceRange,
          ConditionValueKind) override;
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation Loc, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Elif(clang::SourceLocation, clang::SourceRange, ConditionValueKind,
            clang::SourceLocation) override;
  void Elifdef(clang::SourceLocation, const clang::Token &Name,
               const clang::MacroDefinition &) override;
  void Elifndef(clang::SourceLocation Loc, const clang::Token &Name,
                const clang::MacroDefinition &Definition) override;
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Else(clang::SourceLocation, clang::SourceLocation) override;
  void Endif(clang::SourceLocation, clang::SourceLocation) override;
  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation) override;
  void HasInclude(clang::SourceLocation Loc, llvm::StringRef Name, bool,
                  clang::OptionalFileEntryRef File,
                  clang::SrcMgr::CharacteristicKind) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Definition,
                    clang::SourceRange, const clang::MacroArgs *) override;

private:
  void addMacroTest(const clang::Token &Name);
  void openIf();
  void endCondition();
  bool isIncludeGuard(clang::SourceLocation Loc, llvm::StringRef Macro) const;

  clang::Preprocessor &PP;
  const Outline &Statements;
  ParseDefects &Defects;
  UncertainIfs &Ifs;

  bool InSdk = false;
  /// Of the condition being evaluated.
  std::vector<ConditionEvent> Events;
  bool InBuiltinArguments = false;
};

} // namespace objclayout

#endif
