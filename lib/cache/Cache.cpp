#include "cache/Cache.h"
#include "files/ObservationSet.h"
#include <unordered_map>

using namespace llvm;

namespace objclayout {

Cache::Cache(StringRef Folder, const ProjectRequest &Request, StringRef Variant)
    : Request(Request) {
  if (Folder.empty())
    return;
  Path = (Folder + "/" + manifestName(Request, Variant)).str();
  Kept = readManifest(Path);
}

/// Takes on the file's new stamp, so that it is read only once more.
bool Cache::stillHolds(Observation &Seen) {
  Observation Now = Disk.repeat(Seen);
  if (Now.Hash != Seen.Hash)
    return false;
  HasChanged |= std::exchange(Seen.Stamp, Now.Stamp) != Now.Stamp;
  return true;
}

Expected<Project> Cache::loadProject() {
  uint64_t RequestHash = hashOf(Request);
  if (Kept.RequestHash == RequestHash &&
      all_of(Kept.LoaderSeen,
             [&](Observation &Seen) { return stillHolds(Seen); }))
    return Kept.Sources;

  TrackedFileSystem Files;
  Expected<Project> Sources = objclayout::loadProject(Request, Files);
  if (Sources) {
    Kept.RequestHash = RequestHash;
    Kept.Sources = *Sources;
    Kept.LoaderSeen.assign(Files.observations().begin(),
                           Files.observations().end());
    HasChanged = true;
  }
  return Sources;
}

void Cache::dropStaleUnits() {
  std::vector<bool> IsStale;
  for (Observation &Seen : Kept.ParserSeen) {
    IsStale.push_back(!stillHolds(Seen));
    if (IsStale.back() && Seen.Kind != Observation::Aspect::Contents)
      return Kept.Units.clear();
  }
  erase_if(Kept.Units, [&](const Manifest::Unit &Unit) {
    return any_of(Unit.Reads, [&](unsigned Index) { return IsStale[Index]; });
  });
}

/// Moves into \p Merged the observations of \p From that \p Units rest on, and
/// renumbers their reads.
static void merge(std::vector<Observation> From,
                  MutableArrayRef<Manifest::Unit> Units,
                  ObservationSet &Merged) {
  if (Units.empty())
    return;
  std::vector<std::optional<unsigned>> Numbers(From.size());
  for (Manifest::Unit &Unit : Units) {
    for (unsigned &Index : Unit.Reads) {
      if (!Numbers[Index])
        Numbers[Index] = Merged.add(From[Index]);
      Index = *Numbers[Index];
    }
  }
  for (Observation &Seen : From)
    if (Seen.Kind != Observation::Aspect::Contents)
      Merged.add(std::move(Seen));
}

std::vector<std::shared_ptr<const UnitFacts>>
Cache::parse(const Project &Sources, ArrayRef<CompileJob> Jobs,
             const ParseOptions &Options) {
  dropStaleUnits();
  std::unordered_map<uint64_t, Manifest::Unit> ByKey;
  for (Manifest::Unit &Unit : Kept.Units)
    ByKey.try_emplace(Unit.Key, std::move(Unit));
  Kept.Units.clear();

  std::vector<uint64_t> Keys = keysOf(Sources, Jobs);
  std::vector<std::shared_ptr<const UnitFacts>> Facts(Jobs.size());
  std::vector<CompileJob> Missing;
  std::vector<size_t> Positions;
  for (auto [Position, Job, Key] : enumerate(Jobs, Keys)) {
    if (auto Hit = ByKey.extract(Key)) {
      Facts[Position] = Kept.Units.emplace_back(std::move(Hit.mapped())).Facts;
    } else {
      Missing.push_back(Job);
      Positions.push_back(Position);
    }
  }

  Counts = {Jobs.size(), Missing.size()};
  if (!Missing.empty()) {
    ParseResult Fresh = parseJobs(Sources, Missing, Options);
    std::vector<Manifest::Unit> Added;
    for (auto [Position, Unit] : zip(Positions, Fresh.Units)) {
      auto Shared = std::make_shared<UnitFacts>(std::move(Unit.Facts));
      Facts[Position] = Shared;
      Counts.Shared += Unit.SharedImports;
      // A timeout may not happen again.
      if (Unit.Finished)
        Added.push_back(
            {Keys[Position], std::move(Shared), std::move(Unit.Reads)});
    }
    ObservationSet Merged;
    merge(std::move(Kept.ParserSeen), Kept.Units, Merged);
    merge(std::move(Fresh.Seen), Added, Merged);
    Kept.ParserSeen = Merged.take();
    std::ranges::move(Added, std::back_inserter(Kept.Units));
    HasChanged = true;
  }
  if (HasChanged && !Path.empty())
    writeManifest(Path, Kept);
  return Facts;
}

} // namespace objclayout
