// Joins the classes of one machine to their superclasses and realizes them,
// superclasses first.

#ifndef OBJCLAYOUT_LINK_HIERARCHY_H
#define OBJCLAYOUT_LINK_HIERARCHY_H

#include "link/Program.h"

namespace objclayout {

/// Adds the classes of \p Inputs to \p Linked, and those to show to its Listed,
/// unsorted. Where definitions tie, the earlier input wins.
llvm::Error linkHierarchy(llvm::ArrayRef<const LinkInput *> Inputs,
                          const Machine &Target, Program &Linked);

} // namespace objclayout

#endif
