#include "pack/AllowedMoves.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

AllowedMoves uncheckedMoves(const ClassFacts &Facts, MoveScope Scope) {
  AllowedMoves Allowed;
  if (Facts.Blocks.empty()) {
    // A binary does not say how its ivars were declared; its author could
    // declare them all in one block.
    Allowed.Zones.emplace_back();
    Allowed.Ivars.assign(Facts.Ivars.size(), {0, true});
    return Allowed;
  }
  for (unsigned Block = 0; Block < Facts.Blocks.size(); ++Block)
    Allowed.Zones.push_back(Block);
  for (const IvarFacts &Ivar : Facts.Ivars) {
    IvarMoves &Moves = Allowed.Ivars.emplace_back();
    Moves.Zone = Ivar.Block.value_or(Facts.Blocks.size());
    Moves.CanMove = !Ivar.Name.empty() && !Ivar.FromMacro &&
                    (Ivar.Block || !Ivar.Declaration.empty());
    const std::string &File =
        (Ivar.Block ? Facts.Blocks[*Ivar.Block].Where : Facts.Where).File;
    for (auto [Zone, Block] : enumerate(Facts.Blocks)) {
      const bool IsInFile = Block.Where.File == File;
      if (Scope >= (IsInFile ? MoveScope::File : MoveScope::Project) &&
          (Block.Kind != IvarBlock::Section::Interface ||
           (IsInFile && Ivar.Block)))
        Moves.allow(Zone);
    }
  }
  return Allowed;
}

} // namespace objclayout
