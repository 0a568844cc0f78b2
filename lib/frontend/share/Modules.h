// What the module maps of a build say, without building any module.
//
// Clang's modules stay off, since building them takes longer than all the rest.
// `@import Kit;` becomes the imports of Kit's headers, and
// __has_feature(modules) is made true. ModuleImports.cpp has what happens when
// a header of a module is imported.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_MODULES_H
#define OBJCLAYOUT_FRONTEND_SHARE_MODULES_H

#include "project/Project.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class Modules {
public:
  Modules(clang::Preprocessor &PP, const CompileSetup &Setup);

  /// Says that the setup and the preprocessor's search paths have changed.
  void forgetMaps();

  /// If the '@' just read begins "@import A.B;", turns it into a lone ';',
  /// skips the rest and returns "A.B".
  llvm::StringRef takeImport(clang::Token &At);
  /// The directives that stand for it. Empty if there is no such module.
  std::string importsOf(llvm::StringRef Path);

  /// Takes each token that the preprocessor reads for itself.
  void answerFeatureTest(clang::Token &Tok);

  /// Whether the header belongs to an SDK whose headers may come in any order.
  bool isInSdk(clang::FileEntryRef Header) const;
  /// Whether the build takes the SDK's headers from modules.
  bool hasModularSdk() const;
  /// The module or submodule that the build compiles \p Header into. Null for
  /// the SDK's, and for the one that is being built.
  const clang::Module *moduleOf(clang::FileEntryRef Header);
  /// The headers that an import of the module asks for, in Clang's order.
  llvm::ArrayRef<clang::FileEntryRef> headersOf(const clang::Module &Mapped);
  /// The directives that Clang compiles to build a top-level module.
  llvm::StringRef textOf(const clang::Module &Mapped);
  /// Whether importing \p Outer also imports \p Inner, which its headers do.
  static bool exports(const clang::Module &Outer, const clang::Module &Inner);

private:
  clang::HeaderSearch &maps();
  const clang::Module *findModule(llvm::StringRef Name);
  void addHeaders(const clang::Module &Mapped, bool WithExplicit,
                  std::vector<clang::FileEntryRef> &Headers);

  clang::Preprocessor &PP;
  const CompileSetup &Setup;
  std::vector<std::string> SdkFolders;
  /// Apart from the preprocessor's, which would act on the maps that it knows.
  clang::HeaderSearchOptions MapOptions;
  std::optional<clang::HeaderSearch> Maps;
  llvm::DenseMap<const void *, const clang::Module *> ModuleByPath;
  std::map<const clang::Module *, std::vector<clang::FileEntryRef>> HeaderLists;
  std::map<const clang::Module *, std::string> Texts;
  clang::tok::TokenKind Previous = clang::tok::unknown;
};

} // namespace objclayout

#endif
