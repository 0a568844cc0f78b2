// Where each ivar of a class may be declared instead of where it is.
//
// A class's ivar blocks are divided into zones: stretches in which any order
// can be written. An #if, a macro or a heading ends one zone and begins the
// next. The synthesized ivars form a last zone, whose order Clang chooses.
//
//   @implementation Card {
//     BOOL _shown;            zone 0; may also go to zone 2
//   #if DEBUG
//     id _trace;              zone 1
//   #endif
//     double _scale;          zone 2; may also go to zone 0
//   }

#ifndef OBJCLAYOUT_PACK_ALLOWEDMOVES_H
#define OBJCLAYOUT_PACK_ALLOWEDMOVES_H

#include "facts/Facts.h"
#include "llvm/ADT/SmallVector.h"

namespace objclayout {

/// How far an ivar may move. Each scope includes the ones before it, and a
/// wider one is used only if it frees more.
enum class MoveScope {
  Block,   ///< Within its braces.
  File,    ///< To other braces in its file; a synthesized one may be declared.
  Project, ///< To braces in another file.
};

struct IvarMoves {
  /// Only this many zones can be entered from another.
  static constexpr unsigned MaxZones = 64;

  /// For a synthesized ivar, the number of zones.
  unsigned Zone = 0;
  bool CanMove = false;
  /// One bit for each other zone that it may move to.
  uint64_t OtherZones = 0;
  /// Earlier ivars that must stay before it, as indices into ClassFacts::Ivars.
  llvm::SmallVector<unsigned, 3> Follows;

  // The rest only helps to choose the edit that reads best.

  /// Whether one statement declares both it and the ivar before it.
  bool JoinsPrevious = false;
  bool HasCommentAbove = false;
  /// The same for ivars with no blank line between them.
  unsigned Paragraph = 0;

  void allow(unsigned Other) {
    if (Other < MaxZones && Other != Zone)
      OtherZones |= uint64_t(1) << Other;
  }
  bool mayBeIn(unsigned Other) const {
    return Other == Zone || (Other < MaxZones && (OtherZones >> Other & 1));
  }
};

struct AllowedMoves {
  /// The block of each zone, in layout order; none for a class from a binary.
  llvm::SmallVector<std::optional<unsigned>, 8> Zones;
  /// One for each of ClassFacts::Ivars.
  std::vector<IvarMoves> Ivars;
};

/// Whether .cxx_construct or .cxx_destruct visits it, so that its turn matters.
inline bool hasLifetime(const IvarFacts &Ivar) {
  return Ivar.IsConstructed || Ivar.IsDestructed;
}

/// Every move within \p Scope that could be written, safe or not, except into
/// a public header. This is all that can be said of a class whose source is not
/// at hand.
AllowedMoves uncheckedMoves(const ClassFacts &Facts, MoveScope Scope);

} // namespace objclayout

#endif
