#include "frontend/recover/BodyClues.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"

using namespace clang;

namespace objclayout {

void BodyClues::noteMemberUse(const Token &Tok) {
  const Container *User = Shape.currentContainer();
  if (!User || User->Kind != Container::Form::Implementation ||
      !Found.firstLocalHeader())
    return;
  IdentifierInfo *Name = Tok.getIdentifierInfo();
  StringRef Text = Name->getName();
  bool IsMember = Last.Kind == tok::period || Last.Kind == tok::arrow;
  // As in "[self _reload]": two names in a row are no use of an ivar.
  bool IsSelector = Last.Kind == tok::identifier ||
                    Last.Kind == tok::r_square ||
                    (Last.Kind == tok::l_paren && BeforeLast.Name &&
                     BeforeLast.Name->isStr("selector"));
  bool IsOwn = IsMember ? BeforeLast.Name && BeforeLast.Name->isStr("self")
                        : Text.size() > 1 && Text[0] == '_' &&
                              isLowercase(Text[1]) && Text != "_cmd" &&
                              !Name->getFETokenInfo() && !IsSelector;
  if (IsOwn)
    Found.MemberUses[User].push_back(
        {Name, Tok.getLocation(), Last.Kind == tok::period});
}

void BodyClues::add(const Token &Tok) {
  bool IsName = Tok.is(tok::identifier);
  if (IsName && !Found.Headers.empty())
    noteMemberUse(Tok);
  // "[receiver release]", but not "array[release]".
  if (Tok.is(tok::r_square) && Last.Name &&
      llvm::is_contained({tok::identifier, tok::r_square, tok::r_paren},
                         BeforeLast.Kind))
    RejectsArc |= llvm::is_contained<StringRef>(
        {"retain", "release", "autorelease", "retainCount", "dealloc"},
        Last.Name->getName());
  BeforeLast = std::exchange(
      Last, {Tok.getKind(), IsName ? Tok.getIdentifierInfo() : nullptr});
}

} // namespace objclayout
