#include "pack/Plan.h"
#include "link/Placement.h"
#include "pack/Solver.h"
#include "support/Path.h"
#include <map>

using namespace llvm;

namespace objclayout {

std::vector<Builds> groupBuilds(const Program &Linked) {
  std::vector<Builds> Groups;
  Groups.reserve(Linked.Listed.size());
  // Listed is sorted by name, so this need only hold the places of one.
  std::map<std::reference_wrapper<const Place>, size_t, std::less<Place>>
      ByPlace;
  for (const ClassLayout *Class : Linked.Listed) {
    if (!Groups.empty() && Groups.back()[0]->Facts->Name != Class->Facts->Name)
      ByPlace.clear();
    const auto [Entry, IsNew] =
        ByPlace.try_emplace(Class->Facts->Where, Groups.size());
    (IsNew ? Groups.emplace_back() : Groups[Entry->second]).push_back(Class);
  }
  return Groups;
}

StringRef sectionName(IvarBlock::Section Kind) {
  constexpr StringRef Names[] = {"@interface", "class extension",
                                 "@implementation"};
  return Names[static_cast<size_t>(Kind)];
}

std::string declarationOf(const IvarFacts &Ivar) {
  // Under ARC a plain Class is not retained, and a typedef may hide one.
  const StringRef Text = Ivar.Declaration;
  const bool IsPlainlyStrong =
      Text.find_first_of("*^") != StringRef::npos || Text.starts_with("id ") ||
      Text.starts_with("id<") || Text.contains("__strong");
  return Ivar.Ownership == IvarFacts::Lifetime::Strong && !IsPlainlyStrong
             ? "__strong " + Ivar.Declaration
             : Ivar.Declaration;
}

static std::string describe(const IvarBlock &Block, const ClassFacts &Facts) {
  std::string Text = "the " + sectionName(Block.Kind).str();
  if (count_if(Facts.Blocks, [&](const IvarBlock &Other) {
        return Other.Kind == Block.Kind && Other.Where.File == Block.Where.File;
      }) > 1)
    return Text + " at " + placeText({Block.Where.File, Block.Where.Line});
  if (Block.Where.File != Facts.Where.File)
    Text += " in " + Block.Where.File;
  return Text;
}

std::string describe(const Move &Step, const ClassFacts &Facts) {
  const IvarFacts &Ivar = *Step.Ivar;
  std::string Text = Ivar.IsSynthesized
                         ? "declare '" + declarationOf(Ivar) + "'"
                         : "move '" + Ivar.Name + "'";
  const bool Travels = Step.Block && Step.Block != Ivar.Block;
  if (Travels)
    Text += (Ivar.IsSynthesized ? " in " : " to ") +
            describe(Facts.Blocks[*Step.Block], Facts);
  if (Step.After && !Step.After->Name.empty())
    return Text + (Travels ? ", after '" : " after '") + Step.After->Name + "'";
  if (Step.Before && !Step.Before->Name.empty())
    return Text + (Travels ? ", before '" : " before '") + Step.Before->Name +
           "'";
  return Travels ? Text : Text + " within its block";
}

uint64_t bytesFreed(const ClassLayout &Class, uint64_t Size) {
  if (Size >= Class.Size.Unaligned)
    return 0;
  if (Class.Level == Certainty::Exact)
    return Class.Size.Calloc - sizesFor(*Class.Target, Size).Calloc;
  // Whatever the superclass hides, the slide is a multiple of this.
  const uint64_t Grain = std::min<uint64_t>(slideAlignment(*Class.Facts),
                                            Class.Target->pointerSize());
  const uint64_t Less =
      alignTo(Class.Size.Unaligned, Grain) - alignTo(Size, Grain);
  return Less >= AllocationQuantum ? Less : 0;
}

bool mayFreeBytes(const ClassLayout &Class) {
  return isPackable(Class) &&
         bytesFreed(Class, perfectSize(Class, *Class.Facts));
}

std::optional<Plan> planPacking(ArrayRef<const ClassLayout *> Class,
                                FreedomSource FreedomOf, uint64_t Steps) {
  std::optional<Plan> Best;
  uint64_t BestTotal = 0;
  for (const ClassLayout *Build : Class) {
    if (!mayFreeBytes(*Build))
      continue;
    std::optional<Solution> Found =
        solve(*Build, Class, Aim::LessAllocated, FreedomOf, Steps);
    if (!Found)
      continue;
    uint64_t Total = 0;
    for (auto [Other, Size] : zip_equal(Class, Found->Summary.BuildSizes))
      Total += bytesFreed(*Other, Size);
    if (Total > BestTotal) {
      BestTotal = Total;
      Best = std::move(Found->Summary);
    }
  }
  return Best;
}

} // namespace objclayout
