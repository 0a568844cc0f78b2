#include "pack/Saving.h"
#include "link/Placement.h"
#include "pack/PackingProblem.h"
#include <map>

using namespace llvm;

namespace objclayout {

uint64_t bytesFreed(const ClassLayout &Class, uint64_t Size) {
  if (Size >= Class.Size.Unaligned)
    return 0;
  if (Class.judgedLevel() == Certainty::Exact)
    return Class.Size.Calloc - sizesFor(*Class.Target, Size).Calloc;
  // Whatever the superclass hides, the slide is a multiple of this.
  const uint64_t Grain = std::min<uint64_t>(slideAlignment(*Class.Facts),
                                            Class.Target->pointerSize());
  const uint64_t Less =
      alignTo(Class.Size.Unaligned, Grain) - alignTo(Size, Grain);
  return Less >= AllocationQuantum ? Less : 0;
}

/// The search descends one call for each ivar.
constexpr size_t MaxIvars = 16384;

bool isPackable(const ClassLayout &Class) {
  const ClassFacts &Facts = *Class.Facts;
  return Class.Level != Certainty::Unknown && Facts.HasImplementation &&
         !Facts.MayGrow && Facts.Ivars.size() > 1 &&
         Facts.Ivars.size() <= MaxIvars;
}

uint64_t bitsOf(const ClassFacts &Class) {
  uint64_t Bits = 0;
  for (const IvarFacts &Ivar : Class.Ivars)
    Bits += bitsOf(Ivar);
  return Bits;
}

uint64_t perfectSize(const ClassLayout &Class) {
  return sizeWithoutHoles(Class, bitsOf(*Class.Facts));
}

bool mayFreeBytes(const ClassLayout &Class) {
  return isPackable(Class) && bytesFreed(Class, perfectSize(Class));
}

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

} // namespace objclayout
