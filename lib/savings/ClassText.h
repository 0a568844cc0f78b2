// One build of a class, beside the text that declares its ivars.

#ifndef OBJCLAYOUT_SAVINGS_CLASSTEXT_H
#define OBJCLAYOUT_SAVINGS_CLASSTEXT_H

#include "link/Program.h"
#include "savings/BlockText.h"

namespace objclayout {

struct ClassText {
  const ClassLayout *Class = nullptr;
  const SourceFile *Implementation = nullptr;
  /// One for each of ClassFacts::Blocks.
  llvm::SmallVector<BlockText, 3> Blocks;
  /// All of the class's containers in the project, compiled or not.
  std::vector<const ContainerText *> Containers;

  /// Calls \p Visit with each statement of the blocks that are understood, in
  /// whichever #if branch.
  void forEachStatement(
      llvm::function_ref<void(const BlockText &, const IvarStatement &)> Visit)
      const {
    for (const BlockText &Block : Blocks)
      for (const ZoneText &Zone : Block.Zones)
        for (const IvarStatement &Line : Zone.Statements)
          if (Block.File)
            Visit(Block, Line);
  }
};

} // namespace objclayout

#endif
