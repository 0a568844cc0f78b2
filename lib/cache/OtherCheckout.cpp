#include "cache/OtherCheckout.h"
#include "facts/Stored.h"
#include "project/Stored.h"
#include "support/Checkout.h"
#include "support/Path.h"
#include "llvm/ADT/DenseSet.h"
#include <set>

using namespace llvm;

namespace objclayout {

/// The folders that the commands name outside the checkout, such as the SDK.
/// Jobs with equal keys name the same ones.
static std::set<StringRef> fixedFolders(const Manifest &Contents) {
  std::set<StringRef> Folders;
  for (const CompileSetup &Setup : Contents.Sources.Setups) {
    Folders.insert(Setup.Sdk);
    for (const SearchPath &Entry : Setup.SearchPaths)
      Folders.insert(Entry.Path);
  }
  std::erase_if(Folders, [&](StringRef Folder) {
    return Folder.empty() || isWithin(Folder, Contents.Checkout) ||
           isWithin(Contents.Checkout, Folder);
  });
  return Folders;
}

void moveManifest(Manifest &Contents, StringRef Checkout) {
  const std::string Old = Contents.Checkout;
  if (Old == Checkout)
    return;
  // Any other file outside may have been reached by "../", which leads
  // elsewhere from the new checkout.
  const std::set<StringRef> Fixed = fixedFolders(Contents);
  auto IsNeighbour = [&](unsigned Index) {
    const StringRef Path = Contents.ParserSeen[Index].Path;
    return !isWithin(Path, Old) && none_of(Fixed, [&](StringRef Folder) {
      return isWithin(Path, Folder) || isWithin(Folder, Path);
    });
  };
  DenseSet<uint64_t> NeighbourNames;
  erase_if(Contents.LookUps, [&](unsigned Index) {
    const Observation &Seen = Contents.ParserSeen[Index];
    const bool LeadsToCheckout = Seen.Path != Old && isWithin(Old, Seen.Path);
    if (!LeadsToCheckout && IsNeighbour(Index))
      NeighbourNames.insert(nameHash(Seen.Path));
    return LeadsToCheckout;
  });
  erase_if(Contents.Jobs, [&](const std::shared_ptr<ParsedJob> &Job) {
    return Job->DependsOnPath || any_of(Job->Reads, IsNeighbour) ||
           Job->lookedFor(NeighbourNames);
  });

  PathMover Move(Old, Checkout);
  Move(Contents.Sources, Contents.ParserSeen);
  for (const std::shared_ptr<ParsedJob> &Job : Contents.Jobs)
    Move(Job->Facts);
  Contents.Checkout = Checkout;
  Contents.RequestHash = 0;
}

} // namespace objclayout
