// One class, given its superclass: the slide, the sizes and how sure they are.

#ifndef OBJCLAYOUT_LINK_REALIZE_H
#define OBJCLAYOUT_LINK_REALIZE_H

#include "link/Program.h"

namespace objclayout {

/// A realized class, and the class that its certainty comes from.
struct Realized {
  ClassLayout *Layout = nullptr;
  /// Itself or an ancestor; null if it is exact. Causes quote the origin's, so
  /// that they do not grow along a chain.
  const ClassLayout *Origin = nullptr;
};

/// What a class's superclass turned out to be. All empty for a root.
struct Parents {
  /// The definitions that it may be.
  llvm::SmallVector<Realized, 1> Candidates;
  const OutsideClass *Outside = nullptr;
  bool IsCycle = false;
  /// What had to be guessed to find the class's own definition or the above.
  llvm::SmallVector<const Assumption *, 1> Guesses;

  ClassFlags flags(const Machine &Target, llvm::StringRef Subclass) const;
};

/// \p Class has its Facts, Unit and Target. May add to \p Linked's Problems and
/// Replaced.
Realized realize(ClassLayout &Class, const Parents &Above, Program &Linked);

/// Why a subclass of \p Name, which no input implements, is a lower bound.
Cause hiddenIvarsCause(llvm::StringRef Name);

} // namespace objclayout

#endif
