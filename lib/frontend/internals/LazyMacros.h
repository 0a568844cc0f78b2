// Lets the value of a macro be decided each time that its name is met.
//
// Clang loads macros from a precompiled header lazily: it marks their names as
// out of date, and asks an external source before it uses one. A name whose
// mark is never cleared is asked about every time.

#ifndef OBJCLAYOUT_FRONTEND_INTERNALS_LAZYMACROS_H
#define OBJCLAYOUT_FRONTEND_INTERNALS_LAZYMACROS_H

#include "clang/Lex/ExternalPreprocessorSource.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace objclayout {

/// The macro's present value. Ask this, and not the preprocessor, about a name
/// that it has not just read.
const clang::MacroInfo *findMacro(clang::Preprocessor &PP,
                                  llvm::StringRef Name);

class LazyMacros : private clang::ExternalPreprocessorSource {
protected:
  explicit LazyMacros(clang::Preprocessor &PP);

  /// From now on settle() is called before any use of the name.
  static void makeLazy(const clang::IdentifierInfo &Name);
  /// Defines the macro, or undefines it if \p Value is null, telling nobody.
  void setMacro(const clang::IdentifierInfo &Name, clang::MacroInfo *Value);
  /// Is called again from within setMacro().
  virtual void settle(const clang::IdentifierInfo &Name) = 0;

private:
  void updateOutOfDateIdentifier(const clang::IdentifierInfo &Name) final {
    settle(Name);
  }
  void ReadDefinedMacros() final {}
  clang::IdentifierInfo *GetIdentifier(uint64_t) final { return nullptr; }
  clang::Module *getModule(unsigned) final { return nullptr; }

  clang::Preprocessor &Owner;
};

} // namespace objclayout

#endif
