// The condition of an #if, reduced to what decides whether a guess can change
// its outcome. Clang evaluates it; this only follows &&, || and !.
//
//   defined(BETA) && TARGET_OS_OSX     on iOS: false, whatever BETA is
//   defined(BETA) || TARGET_OS_OSX     on iOS: turns on the guess about BETA

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_CONDITION_H
#define OBJCLAYOUT_FRONTEND_RECOVER_CONDITION_H

#include "facts/Facts.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"

namespace objclayout {

/// An operator, a parenthesis, or an operand with its value.
struct ConditionTerm {
  clang::tok::TokenKind Kind = clang::tok::numeric_constant;
  /// None for an operator, and for an operand whose value we do not follow.
  std::optional<bool> Value;
  /// What the value rests on.
  std::vector<Assumption> Guesses;
};

/// The guesses that could change the outcome.
std::vector<Assumption> decidingGuesses(llvm::ArrayRef<ConditionTerm> Terms);

} // namespace objclayout

#endif
