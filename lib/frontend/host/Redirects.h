// The imports that Clang cannot follow by itself here: `@import`, since modules
// are off, and headers that only the HeaderIndex knows.

#ifndef OBJCLAYOUT_FRONTEND_HOST_REDIRECTS_H
#define OBJCLAYOUT_FRONTEND_HOST_REDIRECTS_H

#include "frontend/extract/Extractor.h"
#include "frontend/host/HeaderIndex.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

/// Makes the preprocessor read \p Text next, as if it were written at \p Loc.
void enterText(clang::Preprocessor &PP, const llvm::Twine &Text,
               clang::SourceLocation Loc);

class Redirects : public clang::PPCallbacks {
public:
  Redirects(clang::Preprocessor &PP, Extractor &Facts, const HeaderIndex &Index,
            llvm::ArrayRef<std::string> ModuleMaps)
      : PP(PP), Facts(Facts), Index(Index), ModuleMaps(ModuleMaps) {}

  /// If the '@' just read begins "@import M;", turns it into a lone ';' that
  /// the imports of M's headers follow.
  void replaceModuleImport(clang::Token &At);

  void InclusionDirective(clang::SourceLocation Hash,
                          const clang::Token &Directive, llvm::StringRef Name,
                          bool IsAngled, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;

private:
  clang::OptionalFileEntryRef find(const llvm::Twine &Name);
  std::string importsOfModule(llvm::StringRef Name, llvm::StringRef Submodule);
  const clang::Module *findMappedModule(llvm::StringRef Name);
  std::string importsOfMappedModule(const clang::Module &Mapped);

  clang::Preprocessor &PP;
  Extractor &Facts;
  const HeaderIndex &Index;
  llvm::ArrayRef<std::string> ModuleMaps;
};

} // namespace objclayout

#endif
