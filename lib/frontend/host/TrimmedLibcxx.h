// Gives Clang only the part of the built-in libc++ that is selected, and tells
// if the text that it parses comes to a name that was left out. Until then each
// look-up has found all that it would have found in the whole library.

#ifndef OBJCLAYOUT_FRONTEND_HOST_TRIMMEDLIBCXX_H
#define OBJCLAYOUT_FRONTEND_HOST_TRIMMEDLIBCXX_H

#include "libcxx/Selection.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class TrimmedLibcxx : public clang::PPCallbacks {
public:
  /// Nothing if the flags choose no version of C++ that has an index.
  static std::optional<libcxx::Selection>
  startSelection(const clang::LangOptions &Language);

  /// \p OnMissing gets the name that is needed, and must not return.
  TrimmedLibcxx(clang::Preprocessor &PP, libcxx::Selection Library,
                std::function<void(llvm::StringRef)> OnMissing);

  /// Takes each token that the parser gets outside the bodies that it skips.
  void addToken(const clang::Token &Tok);

  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          llvm::StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Directive) override;

private:
  llvm::StringRef pathOf(clang::SourceLocation Loc) const;

  clang::Preprocessor &PP;
  libcxx::Selection Library;
  std::function<void(llvm::StringRef)> OnMissing;
  llvm::DenseSet<const clang::IdentifierInfo *> LeftOut;
  llvm::DenseSet<const clang::FileEntry *> Seen;
  /// The last token, and how many errors there had been before it.
  clang::SourceLocation Last;
  unsigned Errors = 0;
};

} // namespace objclayout

#endif
