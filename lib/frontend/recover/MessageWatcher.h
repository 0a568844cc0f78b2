// Finds messages by their tokens, since Clang leaves no trace of one whose
// method it does not know.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_MESSAGEWATCHER_H
#define OBJCLAYOUT_FRONTEND_RECOVER_MESSAGEWATCHER_H

#include "clang/Lex/Token.h"

namespace objclayout {

class MessageWatcher {
public:
  /// Takes each token. True at the ']' of "[a b]" and the ':' of "[a b:c]", and
  /// in a few expressions that only look so, where a type may come of it. A
  /// member's initializer such as "= [NSArray new]" gives none.
  bool endsSelectorPiece(const clang::Token &Tok) {
    using namespace clang;
    MayGiveType =
        Tok.isOneOf(tok::kw_typeof, tok::kw_typeof_unqual, tok::kw_decltype,
                    tok::kw_sizeof, tok::kw___alignof, tok::kw_alignof,
                    tok::kw__Alignof, tok::kw_auto, tok::kw___auto_type,
                    tok::kw__Generic, tok::kw_requires) ||
        (MayGiveType && Tok.isNot(tok::semi));
    const bool Ends = MayGiveType && Depth && FollowsPiece &&
                      Tok.isOneOf(tok::r_square, tok::colon);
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
  bool FollowsOperand = false, FollowsPiece = false, MayGiveType = false;
};

} // namespace objclayout

#endif
