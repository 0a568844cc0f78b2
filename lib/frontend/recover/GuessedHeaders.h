// Follows the imports of headers that only the HeaderIndex knows.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_GUESSEDHEADERS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_GUESSEDHEADERS_H

#include "frontend/recover/HeaderIndex.h"
#include "frontend/recover/Recovery.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class GuessedHeaders : public clang::PPCallbacks {
public:
  GuessedHeaders(clang::Preprocessor &PP, Recovery &Owner,
                 const HeaderIndex &Index)
      : PP(PP), Owner(Owner), Index(Index) {}

  void InclusionDirective(clang::SourceLocation Hash,
                          const clang::Token &Directive, llvm::StringRef Name,
                          bool IsAngled, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;

private:
  clang::Preprocessor &PP;
  Recovery &Owner;
  const HeaderIndex &Index;
};

} // namespace objclayout

#endif
