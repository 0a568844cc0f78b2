// Runs the rules over a program, and decides which findings are shown.

#ifndef OBJCLAYOUT_CHECK_CHECK_H
#define OBJCLAYOUT_CHECK_CHECK_H

#include "check/Inventory.h"

namespace objclayout {

class Advisor;

/// \p Linked is without system sizes. The baseline's entries are in \p Taken.
/// Each build has its own findings; see mergeBuilds().
std::vector<Finding> applyRules(const Program &Linked, const Inventory &Taken,
                                const Config &Settings, Advisor &Advised);

/// The findings that an update of the baseline accepts: all but growth.
std::vector<Finding> findingsToAccept(const Program &Linked,
                                      const Inventory &Taken,
                                      const Config &Settings, Advisor &Advised);

} // namespace objclayout

#endif
