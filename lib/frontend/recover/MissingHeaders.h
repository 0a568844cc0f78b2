// Lets the preprocessor go on past a header that it cannot find.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_MISSINGHEADERS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_MISSINGHEADERS_H

#include "frontend/recover/Recovery.h"
#include "clang/Lex/PPCallbacks.h"

namespace objclayout {

class MissingHeaders : public clang::PPCallbacks {
public:
  explicit MissingHeaders(Recovery &Owner) : Owner(Owner) {}

  bool FileNotFound(llvm::StringRef) override { return true; }
  void InclusionDirective(clang::SourceLocation Hash, const clang::Token &,
                          llvm::StringRef Name, bool IsAngled,
                          clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    if (!File)
      Owner.addMissingHeader(Name, IsAngled, Hash,
                             ("header '" + Name + "' not found").str());
  }

private:
  Recovery &Owner;
};

} // namespace objclayout

#endif
