#include "pack/Freedom.h"
#include "link/Cursor.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

using Section = IvarBlock::Section;

static bool isPlainNumber(const IvarFacts &Ivar) {
  using Form = FieldFacts::Form;
  return is_contained({Form::Integer, Form::Boolean, Form::Floating},
                      Ivar.Kind);
}

static bool mayEnter(const ClassFacts &Facts, const IvarFacts &Ivar,
                     unsigned Block, Reach Limit) {
  const IvarBlock &To = Facts.Blocks[Block];
  if (Ivar.Block == Block)
    return true;
  if (Limit == Reach::Block)
    return false;
  if (!Ivar.Block)
    return To.Kind == Section::Implementation;
  const IvarBlock &From = Facts.Blocks[*Ivar.Block];
  if (!isPlainNumber(Ivar))
    return false;
  if (From.Where.File == To.Where.File)
    return To.Where < From.Where;
  return Limit == Reach::Project && From.Kind == Section::Implementation &&
         To.Kind == Section::Extension;
}

/// Gives each run of macro-made ivars a zone of its own, and returns for each
/// zone whether others may enter it.
static SmallVector<bool, 8> splitIntoZones(const ClassFacts &Facts,
                                           Freedom &Result) {
  SmallVector<bool, 8> IsOpen;
  size_t Next = 0;
  for (auto [Index, Block] : enumerate(Facts.Blocks)) {
    auto AddZone = [&](bool Open) {
      Result.Zones.push_back(Index);
      IsOpen.push_back(Open && !Block.FromMacro);
    };
    AddZone(true);
    for (; Next < Facts.Ivars.size(); ++Next) {
      const IvarFacts &Ivar = Facts.Ivars[Next];
      if (isSeal(Ivar))
        continue;
      if (Ivar.Block != Index)
        break;
      if (!Block.FromMacro && IsOpen.back() == Ivar.FromMacro)
        AddZone(!Ivar.FromMacro);
      Result.Ivars[Next].Zone = IsOpen.size() - 1;
    }
    if (!Block.FromMacro && !IsOpen.back())
      AddZone(true);
  }
  for (; Next < Facts.Ivars.size(); ++Next)
    Result.Ivars[Next].Zone = IsOpen.size();
  return IsOpen;
}

Freedom freedomFromFacts(const ClassFacts &Facts, Reach Limit) {
  Freedom Result;
  if (Facts.Blocks.empty()) {
    // A binary does not say how its ivars were declared; its author could
    // declare them all in one block.
    Result.Zones.emplace_back();
    Result.Ivars.assign(Facts.Ivars.size(), {0, true});
    return Result;
  }
  Result.Ivars.resize(Facts.Ivars.size());
  const SmallVector<bool, 8> IsOpen = splitIntoZones(Facts, Result);
  for (auto [Ivar, Free] : zip(Facts.Ivars, Result.Ivars)) {
    Free.CanMove = !Ivar.Name.empty() && !Ivar.FromMacro &&
                   (Free.Zone < IsOpen.size() ? IsOpen[Free.Zone]
                                              : !Ivar.Declaration.empty());
    for (unsigned Zone = 0; Free.CanMove && Zone < IsOpen.size(); ++Zone)
      if (IsOpen[Zone] && mayEnter(Facts, Ivar, *Result.Zones[Zone], Limit))
        Free.allow(Zone);
  }
  return Result;
}

} // namespace objclayout
