#include "cache/Cache.h"
#include "files/ObservationSet.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace objclayout {

using Aspect = Observation::Aspect;

Cache::Cache(StringRef Folder, const ProjectRequest &Request, StringRef Variant)
    : Request(Request) {
  if (Folder.empty())
    return;
  Path = (Folder + "/" + manifestName(Request, Variant)).str();
  Kept = readManifest(Path);
}

/// Takes on the file's new stamp, so that it is read only once more.
bool Cache::stillHolds(Observation &Seen) {
  Observation Now = Files->repeat(Seen);
  if (Now.Hash != Seen.Hash)
    return false;
  HasChanged |= std::exchange(Seen.Stamp, Now.Stamp) != Now.Stamp;
  return true;
}

Expected<Project> Cache::loadProject(const FileTexts &Texts) {
  Files.emplace().replace(Texts);
  const uint64_t RequestHash = hashOf(Request);
  if (Kept.RequestHash == RequestHash &&
      all_of(Kept.LoaderSeen,
             [&](Observation &Seen) { return stillHolds(Seen); }))
    return Kept.Sources;

  TrackedFileSystem LoaderFiles;
  LoaderFiles.replace(Texts);
  Expected<Project> Sources = objclayout::loadProject(Request, LoaderFiles);
  if (Sources) {
    Kept.RequestHash = RequestHash;
    Kept.Sources = *Sources;
    Kept.LoaderSeen.assign(LoaderFiles.observations().begin(),
                           LoaderFiles.observations().end());
    HasChanged = true;
  }
  return Sources;
}

DenseMap<uint64_t, std::shared_ptr<const ParsedJob>> Cache::validJobs() {
  BitVector Holds(Kept.ParserSeen.size());
  for (auto [Index, Seen] : enumerate(Kept.ParserSeen))
    Holds[Index] = stillHolds(Seen);
  auto AllHold = [&](ArrayRef<unsigned> Indices) {
    return all_of(Indices, [&](unsigned Index) { return Holds[Index]; });
  };
  if (!AllHold(Kept.LookUps)) {
    Kept.LookUps.clear();
    Kept.Jobs.clear();
  }
  DenseMap<uint64_t, std::shared_ptr<const ParsedJob>> Valid;
  for (const std::shared_ptr<const ParsedJob> &Job : Kept.Jobs)
    if (AllHold(Job->Reads))
      Valid.try_emplace(Job->Key, Job);
  return Valid;
}

std::vector<std::shared_ptr<const ParsedJob>>
Cache::parse(const Project &Sources, const ParseOptions &Options,
             ParseCounts &Counts) {
  const auto Valid = validJobs();
  const std::vector<uint64_t> Keys = keysOf(Sources, Options);
  std::vector<std::shared_ptr<const ParsedJob>> Results;
  std::vector<CompileJob> Missing;
  std::vector<size_t> Positions;
  for (auto [Position, Job, Key] : enumerate(Sources.Jobs, Keys)) {
    if (Results.emplace_back(Valid.lookup(Key)))
      continue;
    Missing.push_back(Job);
    Positions.push_back(Position);
  }
  Counts = {Results.size(), Missing.size()};
  if (Missing.empty())
    return Results;

  ParseResult Fresh = parseJobs(Sources, Missing, Options);
  // The old observations go in first, and so keep their numbers.
  ObservationSet All;
  for (Observation &Seen : Kept.ParserSeen)
    All.add(std::move(Seen));
  std::vector<unsigned> Numbers;
  for (Observation &Seen : Fresh.Seen) {
    const bool IsLookUp = Seen.Kind != Aspect::Contents;
    Numbers.push_back(All.add(std::move(Seen)));
    if (IsLookUp)
      Kept.LookUps.push_back(Numbers.back());
  }
  Kept.ParserSeen = All.take();

  for (auto [Position, Unit] : zip_equal(Positions, Fresh.Units)) {
    Counts.Shared += Unit.SharedImports;
    for (unsigned &Index : Unit.Reads)
      Index = Numbers[Index];
    Results[Position] =
        std::make_shared<ParsedJob>(ParsedJob{std::move(Unit), Keys[Position]});
    // A timeout may not happen again.
    if (Results[Position]->Finished)
      Kept.Jobs.push_back(Results[Position]);
  }
  HasChanged = true;
  return Results;
}

void Cache::save(ArrayRef<std::shared_ptr<const ParsedJob>> Jobs) {
  if (Path.empty() || !std::exchange(HasChanged, false))
    return;
  writeManifest(Path, Kept, Jobs);
}

std::vector<StringRef> Cache::filesReadBy(const ParsedJob &Job) const {
  std::vector<StringRef> Paths;
  for (unsigned Index : Job.Reads)
    if (Kept.ParserSeen[Index].Kind == Aspect::Contents)
      Paths.push_back(Kept.ParserSeen[Index].Path);
  return Paths;
}

} // namespace objclayout
