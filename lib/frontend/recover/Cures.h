// What to tell the user to do about an unknown class: which of the missing
// headers, or which macro, is likely to account for the error.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_CURES_H
#define OBJCLAYOUT_FRONTEND_RECOVER_CURES_H

#include "frontend/recover/GuessRules.h"
#include "frontend/recover/ParseDefects.h"

namespace objclayout {

struct CureClues {
  const ParseDefects &Defects;
  const GuessRules &Rules;
  bool UsesBuiltinSdk = false;
  bool HasFoundation = true;
};

std::string cureFor(const Cause &Why, const CureClues &Clues);

} // namespace objclayout

#endif
