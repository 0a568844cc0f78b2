// Where each ivar of a class may be declared instead of where it is.

#ifndef OBJCLAYOUT_PACK_FREEDOM_H
#define OBJCLAYOUT_PACK_FREEDOM_H

#include "facts/Facts.h"
#include "llvm/ADT/SmallVector.h"

namespace objclayout {

/// How far an ivar may travel. Each reach includes the ones before it, and a
/// longer one is used only if it frees more.
enum class Reach {
  Block,   ///< Within its braces.
  File,    ///< To other braces in its file; a synthesized one may be declared.
  Project, ///< To braces in another file.
};

/// A zone is a stretch of an ivar block in which any order can be written. An
/// #if or a macro splits a block into several.
struct Freedom {
  struct Ivar {
    /// For a synthesized ivar, the number of zones.
    unsigned Zone = 0;
    bool CanMove = false;
    /// One bit for each other zone that it may move to.
    uint64_t OtherZones = 0;
    /// Whether one statement declares both it and the ivar before it.
    bool JoinsPrevious = false;

    void allow(unsigned Other) {
      if (Other < 64 && Other != Zone)
        OtherZones |= uint64_t(1) << Other;
    }
  };

  /// The block of each zone, in layout order; none for a class from a binary.
  llvm::SmallVector<std::optional<unsigned>, 8> Zones;
  /// One for each of ClassFacts::Ivars.
  llvm::SmallVector<Ivar, 16> Ivars;
};

/// Whether .cxx_construct or .cxx_destruct visits it, so that its turn matters.
inline bool hasLifetime(const IvarFacts &Ivar) {
  return Ivar.IsConstructed || Ivar.IsDestructed;
}

/// What can be told without the sources: no ivar moves to where less code
/// would see it, and only a plain number moves to where more would.
Freedom freedomFromFacts(const ClassFacts &Facts, Reach Limit);

} // namespace objclayout

#endif
