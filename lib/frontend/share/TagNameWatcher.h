// Tells the name after "struct", "union", "enum" or "class" from the words of
// any attributes that stand between the two.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_TAGNAMEWATCHER_H
#define OBJCLAYOUT_FRONTEND_SHARE_TAGNAMEWATCHER_H

#include "clang/Lex/Token.h"
#include <optional>

namespace objclayout {

class TagNameWatcher {
public:
  /// Takes each token but the word after an '@', as "@class A" has no tag.
  bool isTagName(const clang::Token &Tok) {
    using namespace clang;
    if (Tok.isOneOf(tok::kw_struct, tok::kw_union, tok::kw_enum,
                    tok::kw_class)) {
      Brackets = 0;
    } else if (!Brackets) {
      return false;
    } else if (Tok.isOneOf(tok::l_paren, tok::l_square)) {
      ++*Brackets;
    } else if (*Brackets) {
      *Brackets -= Tok.isOneOf(tok::r_paren, tok::r_square);
    } else if (Tok.is(tok::identifier) || Tok.isAnnotation() ||
               !Tok.getIdentifierInfo()) {
      Brackets.reset();
      return Tok.is(tok::identifier);
    }
    return false;
  }

private:
  /// After the keyword and before its name: how many brackets are open.
  std::optional<unsigned> Brackets;
};

} // namespace objclayout

#endif
