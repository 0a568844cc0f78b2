// What the tokens of method bodies give away, though they are never parsed.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_BODYCLUES_H
#define OBJCLAYOUT_FRONTEND_RECOVER_BODYCLUES_H

#include "frontend/recover/Gaps.h"

namespace objclayout {

class BodyClues {
public:
  BodyClues(const Outline &Shape, Gaps &Found) : Shape(Shape), Found(Found) {}

  void add(const clang::Token &Tok);
  /// Whether a body sends a message that ARC forbids.
  bool rejectsArc() const { return RejectsArc; }

private:
  struct Word {
    clang::tok::TokenKind Kind = clang::tok::unknown;
    const clang::IdentifierInfo *Name = nullptr;
  };

  void noteMemberUse(const clang::Token &Tok);

  const Outline &Shape;
  Gaps &Found;
  Word Last, BeforeLast;
  bool RejectsArc = false;
};

} // namespace objclayout

#endif
