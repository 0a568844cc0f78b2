// Tells code that cannot be ARC by the tokens of its method bodies, which are
// never parsed.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_MANUALRETAINWATCHER_H
#define OBJCLAYOUT_FRONTEND_RECOVER_MANUALRETAINWATCHER_H

#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Token.h"

namespace objclayout {

class ManualRetainWatcher {
public:
  static bool isForbidden(llvm::StringRef Selector) {
    return llvm::is_contained<llvm::StringRef>(
        {"retain", "release", "autorelease", "retainCount", "dealloc"},
        Selector);
  }

  /// Takes each token of a body. True at the end of a message that ARC forbids:
  /// "[receiver release]", but not "array[release]".
  bool endsForbiddenMessage(const clang::Token &Tok) {
    using namespace clang;
    const bool IsForbidden =
        Tok.is(tok::r_square) && Last.is(tok::identifier) &&
        llvm::is_contained({tok::identifier, tok::r_square, tok::r_paren},
                           BeforeLast) &&
        isForbidden(Last.getIdentifierInfo()->getName());
    BeforeLast = std::exchange(Last, Tok).getKind();
    return IsForbidden;
  }

private:
  clang::Token Last{};
  clang::tok::TokenKind BeforeLast = clang::tok::unknown;
};

} // namespace objclayout

#endif
