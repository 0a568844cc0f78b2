// Clang ignores an attribute that it does not know, so an undefined macro in
// __attribute__((PACKING)) would lose its effect without an error.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_ATTRIBUTENAMES_H
#define OBJCLAYOUT_FRONTEND_RECOVER_ATTRIBUTENAMES_H

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Token.h"

namespace objclayout {

class AttributeNames {
public:
  /// Takes each token. True for an attribute's name in capitals, which no real
  /// one has.
  bool isUnexpandedMacro(const clang::Token &Tok) {
    using namespace clang;
    if (Tok.is(tok::kw___attribute))
      Parens = 0;
    else if (Parens && Tok.is(tok::l_paren))
      ++*Parens;
    else if (Parens && Tok.is(tok::r_paren) && --*Parens <= 0)
      Parens.reset();
    return Parens == 2 && Tok.is(tok::identifier) &&
           llvm::none_of(Tok.getIdentifierInfo()->getName(), isLowercase);
  }

private:
  /// None outside an attribute.
  std::optional<int> Parens;
};

} // namespace objclayout

#endif
