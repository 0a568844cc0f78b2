// The text of one ivar block, divided into zones.

#ifndef OBJCLAYOUT_FIX_BLOCKTEXT_H
#define OBJCLAYOUT_FIX_BLOCKTEXT_H

#include "syntax/Statement.h"

namespace objclayout {

/// A place between declarations where one could be added.
struct Gap {
  /// The end of what precedes it, comments included.
  unsigned Offset = 0;
  IvarFacts::Visibility Access = IvarFacts::Visibility::Private;
  /// How many statements of its zone precede it.
  unsigned Statements = 0;
};

struct ZoneText {
  /// Ivars can move between the zones of a block that agree in these two.
  unsigned Region = 0, PragmaScope = 0;
  std::vector<IvarStatement> Statements;
  /// Empty if no ivar may enter, leave or move within the zone.
  llvm::SmallVector<Gap, 4> Gaps;

  bool isOpen() const { return !Gaps.empty(); }
};

struct BlockText {
  /// Null if the block may not be edited; it is then one closed zone.
  const SourceFile *File = nullptr;
  /// From the '@' to the closing brace, or to where the braces would begin.
  TextSpan Extent;
  bool HasBraces = false;
  /// Whether an #if inside the braces may hide further ivars.
  bool HasConditionals = false;
  std::optional<llvm::StringRef> Indent, LabelIndent;
  llvm::SmallVector<ZoneText, 1> Zones;
};

/// \p File may be null.
BlockText readBlock(const SourceFile *File, const ClassFacts &Facts,
                    unsigned Block);

/// "@private"
llvm::StringRef labelFor(IvarFacts::Visibility Access);

} // namespace objclayout

#endif
