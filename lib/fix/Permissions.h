// Which moves keep the meaning of the code, in every configuration.

#ifndef OBJCLAYOUT_FIX_PERMISSIONS_H
#define OBJCLAYOUT_FIX_PERMISSIONS_H

#include "fix/SourceTree.h"

namespace objclayout {

Freedom permittedMoves(const ClassText &Text, SourceTree &Tree, Reach Limit);

} // namespace objclayout

#endif
