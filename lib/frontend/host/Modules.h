// What a build with -fmodules would see, without building any module.
//
// Clang's modules stay off, since building them takes longer than all the rest.
// `@import Kit;` becomes the imports of Kit's headers, __has_feature(modules)
// is made true, and the MacroTable keeps a file's macros from the headers that
// this class says are modular.

#ifndef OBJCLAYOUT_FRONTEND_HOST_MODULES_H
#define OBJCLAYOUT_FRONTEND_HOST_MODULES_H

#include "project/Project.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class Modules {
public:
  Modules(clang::Preprocessor &PP, const CompileSetup &Setup)
      : PP(PP), Setup(Setup) {}

  /// Says that the setup and the preprocessor's search paths have changed.
  void forgetMaps();

  /// If the '@' just read begins "@import A.B;", turns it into a lone ';',
  /// skips the rest and returns "A.B".
  llvm::StringRef takeImport(clang::Token &At);
  /// The directives that stand for it. Empty if there is no such module.
  std::string importsOf(llvm::StringRef Path);

  /// Takes each token that the preprocessor reads for itself.
  void answerFeatureTest(clang::Token &Tok);
  /// The top-level module that the build compiles \p Header into, if any but
  /// the one that is being built.
  llvm::StringRef moduleOf(clang::FileEntryRef Header);

private:
  clang::HeaderSearch &maps();
  const clang::Module *findModule(llvm::StringRef Name);
  std::string importsOf(const clang::Module &Mapped);

  clang::Preprocessor &PP;
  const CompileSetup &Setup;
  /// Apart from the preprocessor's, which would act on the maps that it knows.
  clang::HeaderSearchOptions MapOptions;
  std::optional<clang::HeaderSearch> Maps;
  llvm::DenseMap<const void *, llvm::StringRef> ModuleByPath;
  clang::tok::TokenKind Previous = clang::tok::unknown;
};

} // namespace objclayout

#endif
