// The one set of rules for where an ivar may move. An edit lands in every
// configuration, platform and client, most of which no compiler here will see.
// So a move is allowed only if the text shows it to be safe in all of them.

#ifndef OBJCLAYOUT_SAVINGS_MOVERULES_H
#define OBJCLAYOUT_SAVINGS_MOVERULES_H

#include "pack/Plan.h"
#include "savings/ClassText.h"
#include "savings/ProjectText.h"

namespace objclayout {

/// Who makes the edit. An author can tell whether a type's name means the same
/// in every configuration, which the text does not show.
enum class Editor { Fix, Author };

class MoveRules {
public:
  MoveRules(const ClassText &Text, ProjectText &Project,
            Editor By = Editor::Fix);

  AllowedMoves allowedMoves(MoveScope Scope);

  /// Why the move is not allowed, or an empty string if it may be. Only its
  /// ivar and block count.
  std::string whyNot(const Move &Step);

private:
  /// Where an ivar is written. A synthesized one has none of this.
  struct Origin {
    const ZoneText *Zone = nullptr;
    const IvarStatement *Line = nullptr;
    /// Its declaration as if it stood alone.
    std::string Code;
  };

  unsigned indexOf(const IvarFacts &Ivar) const {
    return &Ivar - Facts.Ivars.data();
  }
  void orderByReferences(AllowedMoves &Allowed) const;
  void allowOtherZones(const IvarFacts &Ivar, MoveScope Scope,
                       IvarMoves &Moves);
  bool isAlwaysCompiled(const SourceFile &File, unsigned Branch) const;
  bool mayBePassedUnseen(const IvarFacts &Ivar) const;

  // Each gives a reason, or an empty string if there is none.
  std::string whyNotEdit(unsigned Block) const;
  std::string whyNotEnter(const IvarFacts &Ivar, unsigned Block);
  std::string whyNotDeclare(const IvarFacts &Ivar);
  std::string whyNotMoveInFile(const IvarFacts &Ivar, const BlockText &To);
  std::string whyNotLeaveHeader(const IvarFacts &Ivar);
  std::string whyNotEnterHeader(const IvarFacts &Ivar, unsigned Block);
  std::string whyNotChangeHeader(const IvarFacts &Ivar,
                                 const SourceFile &Header);

  const ClassText &Text;
  const ClassFacts &Facts;
  ProjectText &Project;
  Editor By;
  /// With the number of its block.
  llvm::SmallVector<std::pair<const ZoneText *, unsigned>, 8> Zones;
  /// One for each of ClassFacts::Ivars.
  std::vector<Origin> Origins;
};

} // namespace objclayout

#endif
