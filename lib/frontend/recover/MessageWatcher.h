// Finds messages by their tokens, since Clang leaves no trace of one whose
// method it does not know.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_MESSAGEWATCHER_H
#define OBJCLAYOUT_FRONTEND_RECOVER_MESSAGEWATCHER_H

#include "clang/Lex/Token.h"

namespace objclayout {

class MessageWatcher {
public:
  /// Takes each token. True at the ']' of "[a b]" and the ':' of "[a b:c]", and
  /// in a few expressions that only look so.
  bool endsSelectorPiece(const clang::Token &Tok) {
    using namespace clang;
    const bool Ends =
        Depth && FollowsPiece && Tok.isOneOf(tok::r_square, tok::colon);
    const bool IsWord = !Tok.isAnnotation() && Tok.getIdentifierInfo();
    FollowsPiece = IsWord && FollowsOperand;
    FollowsOperand = IsWord || Tok.isLiteral() ||
                     Tok.isOneOf(tok::r_square, tok::r_paren, tok::r_brace,
                                 tok::greater, tok::plusplus, tok::minusminus);
    Depth += Tok.is(tok::l_square);
    Depth -= Depth && Tok.is(tok::r_square);
    return Ends;
  }

private:
  unsigned Depth = 0;
  bool FollowsOperand = false, FollowsPiece = false;
};

} // namespace objclayout

#endif
