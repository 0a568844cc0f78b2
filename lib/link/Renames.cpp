#include "link/Renames.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {
namespace {

enum class TraitKind { Ivar, File, Stem, Subclass };
using Trait = std::pair<TraitKind, StringRef>;

struct ScoredRename : Rename {
  double Points = 0;
  size_t NameDistance = 0;
};

} // namespace

/// The name without its prefix of capitals: "Item" for "VLCItem".
static StringRef stemOf(StringRef Name) {
  const size_t Capitals = Name.take_while(isUpper).size();
  return Name.drop_front(Capitals ? Capitals - 1 : 0);
}

static bool shareStem(StringRef Old, StringRef New) {
  return stemOf(Old) == stemOf(New) || New.starts_with(Old) ||
         Old.starts_with(New);
}

static SmallVector<Trait> traitsOf(const RenameCandidate &Class) {
  SmallVector<Trait> Traits{{TraitKind::Stem, stemOf(Class.Name)},
                            {TraitKind::Stem, Class.Name.take_front(8)},
                            {TraitKind::File, Class.File}};
  for (StringRef Ivar : Class.Ivars)
    Traits.emplace_back(TraitKind::Ivar, Ivar);
  for (StringRef Subclass : Class.Subclasses)
    Traits.emplace_back(TraitKind::Subclass, Subclass);
  return Traits;
}

static size_t countShared(ArrayRef<StringRef> Old, ArrayRef<StringRef> New) {
  const SmallDenseSet<StringRef, 16> Names(from_range, New);
  return count_if(Old, [&](StringRef Name) { return Names.contains(Name); });
}

/// All but the point for the superclass.
static double pointsFor(const RenameCandidate &Old,
                        const RenameCandidate &New) {
  double Points = 4.0 * countShared(Old.Ivars, New.Ivars) /
                  std::max<size_t>(Old.Ivars.size(), 1);
  for (bool IsShared : {!Old.File.empty() && Old.File == New.File,
                        shareStem(Old.Name, New.Name),
                        countShared(Old.Subclasses, New.Subclasses) > 0})
    Points += IsShared ? 2 : 0;
  return Points;
}

/// The added classes that share a trait with \p Old, the rarest traits first.
/// The limit keeps the renaming of a whole project from taking quadratic time.
static SmallVector<size_t>
candidatesFor(const RenameCandidate &Old,
              const DenseMap<Trait, std::vector<size_t>> &AddedByTrait) {
  constexpr size_t MostCandidates = 64;
  SmallVector<ArrayRef<size_t>> Lists;
  for (const Trait &Each : traitsOf(Old))
    if (auto List = AddedByTrait.find(Each); List != AddedByTrait.end())
      Lists.push_back(List->second);
  std::ranges::sort(Lists, {}, [](ArrayRef<size_t> List) {
    return std::pair(List.size(), List.front());
  });
  SmallVector<size_t> Candidates;
  for (ArrayRef<size_t> List : Lists)
    for (size_t Index : List.take_front(MostCandidates - Candidates.size()))
      if (!is_contained(Candidates, Index))
        Candidates.push_back(Index);
  return Candidates;
}

std::vector<Rename> pairRenamed(ArrayRef<RenameCandidate> Removed,
                                ArrayRef<RenameCandidate> Added) {
  DenseMap<Trait, std::vector<size_t>> AddedByTrait;
  DenseSet<StringRef> OldNames, NewNames;
  for (auto [Index, Class] : enumerate(Added)) {
    NewNames.insert(Class.Name);
    for (const Trait &Each : traitsOf(Class))
      AddedByTrait[Each].push_back(Index);
  }
  for (const RenameCandidate &Class : Removed)
    OldNames.insert(Class.Name);

  std::vector<ScoredRename> Scored;
  for (auto [OldIndex, Old] : enumerate(Removed)) {
    for (size_t NewIndex : candidatesFor(Old, AddedByTrait)) {
      const RenameCandidate &New = Added[NewIndex];
      // The superclass may have been renamed in the same change.
      const bool KeepsSuperclass = Old.Superclass == New.Superclass ||
                                   (OldNames.contains(Old.Superclass) &&
                                    NewNames.contains(New.Superclass));
      const double Points = pointsFor(Old, New) + (KeepsSuperclass ? 1 : 0);
      if (Points >= 3)
        Scored.push_back(
            {{OldIndex, NewIndex}, Points, Old.Name.edit_distance(New.Name)});
    }
  }
  std::ranges::sort(Scored, {}, [](const ScoredRename &Pair) {
    return std::tuple(-Pair.Points, Pair.NameDistance, Pair.Old, Pair.New);
  });

  std::vector<Rename> Pairs;
  std::vector<bool> IsOldPaired(Removed.size()), IsNewPaired(Added.size());
  for (const Rename &Pair : Scored)
    if (!IsOldPaired[Pair.Old] && !IsNewPaired[Pair.New]) {
      IsOldPaired[Pair.Old] = IsNewPaired[Pair.New] = true;
      Pairs.push_back(Pair);
    }
  return Pairs;
}

} // namespace objclayout
