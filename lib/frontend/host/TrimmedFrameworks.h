// Gives Clang only the part of the built-in frameworks that is selected, and
// tells if the text that it parses comes to a name that was left out. Until
// then each look-up has found all that it would have found in the whole SDK.

#ifndef OBJCLAYOUT_FRONTEND_HOST_TRIMMEDFRAMEWORKS_H
#define OBJCLAYOUT_FRONTEND_HOST_TRIMMEDFRAMEWORKS_H

#include "sdk/Selection.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class TrimmedFrameworks : public clang::PPCallbacks {
public:
  /// \p OnMissing gets the name that is needed, and must not return.
  TrimmedFrameworks(clang::Preprocessor &PP, sdk::Selection Frameworks,
                    std::function<void(llvm::StringRef)> OnMissing)
      : Sources(PP.getSourceManager()), Frameworks(std::move(Frameworks)),
        OnMissing(std::move(OnMissing)) {}

  /// Takes each token that the parser gets outside the bodies that it skips.
  void addToken(const clang::Token &Tok) {
    if (Tok.is(clang::tok::identifier) &&
        Frameworks.isLeftOut(Tok.getIdentifierInfo()->getName()))
      OnMissing(Tok.getIdentifierInfo()->getName());
  }

  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          llvm::StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    if (!File || !Seen.insert(*File).second)
      return;
    if (const auto Text = Frameworks.trim(File->getName()))
      Sources.overrideFileContents(
          *File, llvm::MemoryBuffer::getMemBufferCopy(*Text, File->getName()));
  }

private:
  clang::SourceManager &Sources;
  sdk::Selection Frameworks;
  std::function<void(llvm::StringRef)> OnMissing;
  llvm::DenseSet<const clang::FileEntry *> Seen;
};

} // namespace objclayout

#endif
