// Lets the preprocessor go on past a header that it cannot find, follows the
// imports that only the HeaderIndex can answer, and records both as guesses.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_HEADERWATCHER_H
#define OBJCLAYOUT_FRONTEND_RECOVER_HEADERWATCHER_H

#include "frontend/recover/GuessRules.h"
#include "frontend/recover/HeaderIndex.h"
#include "frontend/recover/ParseDefects.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class HeaderWatcher : public clang::PPCallbacks {
public:
  HeaderWatcher(clang::Preprocessor &PP, const HeaderIndex &Index,
                const GuessRules &Rules, const Outline &Statements,
                ParseDefects &Defects)
      : PP(PP), Index(Index), Rules(Rules), Statements(Statements),
        Defects(Defects) {}

  /// \p Cure is empty for the usual one.
  void addMissing(llvm::StringRef Name, bool IsAngled,
                  clang::SourceLocation Loc, const std::string &Cure = "");

  bool FileNotFound(llvm::StringRef) override { return true; }
  void InclusionDirective(clang::SourceLocation Hash,
                          const clang::Token &Directive, llvm::StringRef Name,
                          bool IsAngled, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind Kind) override;

  /// What the latest #import or #include led to.
  clang::OptionalFileEntryRef lastFile() const { return LastFile; }

private:
  void addPicked(llvm::StringRef Name, llvm::StringRef Path,
                 clang::SourceLocation Loc, const std::string &Cure);
  void followIndex(llvm::StringRef Directive, llvm::StringRef Name,
                   bool IsAngled, clang::SourceLocation Loc);

  clang::Preprocessor &PP;
  const HeaderIndex &Index;
  const GuessRules &Rules;
  const Outline &Statements;
  ParseDefects &Defects;
  clang::OptionalFileEntryRef LastFile;
};

} // namespace objclayout

#endif
