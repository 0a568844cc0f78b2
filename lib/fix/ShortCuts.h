// What the prover need not compile, and why. Each test goes by the facts or the
// inputs of one job, so it holds for that job's flags and headers.

#ifndef OBJCLAYOUT_FIX_SHORTCUTS_H
#define OBJCLAYOUT_FIX_SHORTCUTS_H

#include "fix/Blame.h"
#include "fix/NameReach.h"

namespace objclayout {

/// Whether an ivar changes its block, and so the code that can see it.
bool changesBlock(const Candidate &Edited);
/// Whether an ivar goes from one file to another.
bool changesFile(const Candidate &Edited);

/// Whether the edit could change what a function body of the job means.
///
/// A body meets an ivar only by its name, which finds the ivar if its block
/// comes earlier. All bodies of an @implementation are parsed at its @end, and
/// see all its ivars, whether declared or synthesized. So a body keeps its
/// meaning if the ivars keep their types, unless it lies where only one of an
/// ivar's two places is in sight, and may hold that ivar's name.
bool mayChangeBodies(const Candidate &Edited, const UnitFacts &Before,
                     const UnitFacts &After, NameReach &Job);

/// Whether the job's facts before the edit follow from its facts \p After.
///
/// If two builds of a file have the same facts after an edit, they compiled the
/// same declarations to the same types, and undoing the edit puts those back in
/// the same order. So the old facts of one serve for the other, provided that a
/// declaration means the same at both its places, and that its size and
/// alignment are all that place it.
bool isUndoable(const Candidate &Edited, const UnitFacts &After,
                NameReach &Job);

/// Whether the edit is confined to the source file of its class, and so leaves
/// the facts of its relatives in other files as they are.
bool isPrivate(const Candidate &Edited);

/// Whether the classes of a unit are no larger after private edits, under a
/// superclass of any size. Their relatives then need no parse.
///
/// Apple's runtime slides a class by what its superclass overlaps, rounded up
/// to its alignment. That cannot rise if the ivars start no earlier and need no
/// more alignment. For the same reason, no subclass of a smaller class grows.
bool cannotHarmRelatives(const UnitFacts &Before, const UnitFacts &After);

} // namespace objclayout

#endif
