// Follows `@import`, which Clang cannot do by itself since modules are off.

#ifndef OBJCLAYOUT_FRONTEND_HOST_MODULEIMPORTS_H
#define OBJCLAYOUT_FRONTEND_HOST_MODULEIMPORTS_H

#include "frontend/recover/Recovery.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class ModuleImports {
public:
  ModuleImports(clang::Preprocessor &PP, Recovery &Recover,
                llvm::ArrayRef<std::string> ModuleMaps)
      : PP(PP), Recover(Recover), ModuleMaps(ModuleMaps) {}

  /// If the '@' just read begins "@import M;", turns it into a lone ';' that
  /// the imports of M's headers follow.
  void replaceModuleImport(clang::Token &At);

private:
  clang::OptionalFileEntryRef find(const llvm::Twine &Name);
  std::string importsOfModule(llvm::StringRef Name, llvm::StringRef Submodule);
  const clang::Module *findMappedModule(llvm::StringRef Name);
  std::string importsOfMappedModule(const clang::Module &Mapped);

  clang::Preprocessor &PP;
  Recovery &Recover;
  llvm::ArrayRef<std::string> ModuleMaps;
};

} // namespace objclayout

#endif
