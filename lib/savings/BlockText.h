// The text of one ivar block, divided into zones (see pack/AllowedMoves.h).
//
// Comments decide where an ivar may go without misleading a reader:
//
//   // MARK: Audio          heads a section, which runs to the next such
//   heading
//   // Mixing               heads a paragraph, which runs to a blank line
//   BOOL _muted;            stays put, since that comment may be about it alone
//   double _gain;
//
//   // In seconds.          is about one ivar, and moves with it
//   double _delay;
//
// The ivars under one heading are a group. None leaves or joins a group.

#ifndef OBJCLAYOUT_SAVINGS_BLOCKTEXT_H
#define OBJCLAYOUT_SAVINGS_BLOCKTEXT_H

#include "savings/Statement.h"
#include "syntax/Containers.h"

namespace objclayout {

/// A place between declarations where one could be added.
struct InsertionPoint {
  /// The end of what precedes it, comments included.
  unsigned Offset = 0;
  IvarFacts::Visibility Access = IvarFacts::Visibility::Private;
  /// How many statements of its zone precede it.
  unsigned Statements = 0;
};

/// What surrounds a zone. An ivar moves only between zones that agree in it.
struct ZoneContext {
  unsigned Branch = 0;
  /// Counts the macros before it, any of which could hide a label or an array
  /// that must be last.
  unsigned Macros = 0;
  /// The token of the diagnostic pragma or the heading that governs it, or 0.
  unsigned Pragma = 0, Heading = 0;

  bool isPlain() const { return !Macros && !Pragma && !Heading; }
  bool operator==(const ZoneContext &) const = default;
};

struct ZoneText {
  ZoneContext Context;
  std::vector<IvarStatement> Statements;
  /// Empty if no ivar may enter, leave or move within the zone.
  llvm::SmallVector<InsertionPoint, 4> Points;

  bool isOpen() const { return !Points.empty(); }
};

struct BlockText {
  /// Null if the block is not understood; it is then one closed zone.
  const SourceFile *File = nullptr;
  /// From the '@' to the closing brace, or to where the braces would begin.
  TextSpan Extent;
  bool HasBraces = false;
  /// Whether an #if or a macro may give it other ivars in another build.
  bool MayVary = false;
  std::optional<llvm::StringRef> Indent, LabelIndent;
  llvm::SmallVector<ZoneText, 1> Zones;
};

/// \p Container is the text of the block numbered \p Block, or null.
BlockText readBlock(const ContainerText *Container, const ClassFacts &Facts,
                    unsigned Block);

/// "@private"
llvm::StringRef labelFor(IvarFacts::Visibility Access);

} // namespace objclayout

#endif
