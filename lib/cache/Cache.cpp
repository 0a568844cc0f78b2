#include "cache/Cache.h"
#include "cache/JobKeys.h"
#include "cache/OtherCheckout.h"
#include "files/ObservationSet.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace objclayout {

using Aspect = Observation::Aspect;

Cache::Cache(StringRef Folder, const ProjectRequest &Request, StringRef Variant)
    : Request(Request), Folder(Folder) {
  if (Folder.empty())
    return;
  Path = (Folder + "/" + manifestName(Request, Variant)).str();
  Kept = readManifest(Path);
}

void Cache::dropJobsThatLookedFor(const DenseSet<uint64_t> &Names) {
  erase_if(Kept.Jobs, [&](const auto &Job) { return Job->lookedFor(Names); });
}

void Cache::replaceProject(const Project &Sources) {
  const std::string Checkout = checkoutOf(Sources);
  if (Kept.ParserSeen.empty() && !Folder.empty()) {
    Kept = readSimilarManifest(Folder, jobKeys(Sources, Checkout, {}));
    moveManifest(Kept, Checkout);
  }
  if (!Kept.Jobs.empty())
    dropJobsThatLookedFor(changedHeaderNames(Kept.Sources, Sources));
  Kept.Sources = Sources;
  Kept.Checkout = Checkout;
}

Expected<Project> Cache::loadProject(const FileTexts &Texts) {
  OwnFiles.emplace().replace(Texts);
  // A recording may have looked at most of the files already.
  Recording *Log = Recording::current();
  Files = Log && Texts.empty() ? &Log->files() : &*OwnFiles;
  const uint64_t RequestHash = hashOf(Request);
  if (Kept.RequestHash == RequestHash &&
      all_of(Kept.LoaderSeen, [&](Observation &Seen) {
        return Files->stillHolds(Seen, HasChanged);
      }))
    return Kept.Sources;

  TrackedFileSystem LoaderFiles;
  LoaderFiles.replace(Texts);
  Expected<Project> Sources = objclayout::loadProject(Request, LoaderFiles);
  if (Sources) {
    replaceProject(*Sources);
    Kept.RequestHash = RequestHash;
    Kept.LoaderSeen.assign(LoaderFiles.observations().begin(),
                           LoaderFiles.observations().end());
    HasChanged = true;
  }
  return Sources;
}

DenseMap<uint64_t, std::shared_ptr<const ParsedJob>> Cache::validJobs() {
  BitVector Holds(Kept.ParserSeen.size());
  for (auto [Index, Seen] : enumerate(Kept.ParserSeen))
    Holds[Index] = Files->stillHolds(Seen, HasChanged);
  auto AllHold = [&](ArrayRef<unsigned> Indices) {
    return all_of(Indices, [&](unsigned Index) { return Holds[Index]; });
  };
  DenseSet<uint64_t> ChangedNames;
  erase_if(Kept.LookUps, [&](unsigned Index) {
    const Observation &Seen = Kept.ParserSeen[Index];
    if (Holds[Index] || !Seen.IsByName)
      return false;
    ChangedNames.insert(nameHash(Seen.Path));
    return true;
  });
  dropJobsThatLookedFor(ChangedNames);
  if (!AllHold(Kept.LookUps)) {
    Kept.LookUps.clear();
    Kept.Jobs.clear();
  }
  DenseMap<uint64_t, std::shared_ptr<const ParsedJob>> Valid;
  for (const std::shared_ptr<ParsedJob> &Job : Kept.Jobs)
    if (AllHold(Job->Reads))
      Valid.try_emplace(Job->Key, Job);
  return Valid;
}

std::vector<std::shared_ptr<const ParsedJob>>
Cache::parse(const Project &Sources, const ParseOptions &Options,
             ParseCounts &Counts) {
  const auto Valid = validJobs();
  const std::vector<uint64_t> Keys = jobKeys(Sources, Kept.Checkout, Options);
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

  const auto FlagsHashes =
      map_to_vector(Sources.Setups, [&](const CompileSetup &Setup) {
        return flagsHash(Setup, Kept.Checkout);
      });
  for (auto [Position, Unit] : zip_equal(Positions, Fresh.Units)) {
    Unit.Facts.FlagsHash = FlagsHashes[Sources.Jobs[Position].Setup];
    Counts.Shared += Unit.SharedImports;
    if (!Unit.WhyNotShared.empty())
      ++Counts.WhyNotShared[Unit.WhyNotShared];
    for (unsigned &Index : Unit.Reads)
      Index = Numbers[Index];

    auto Job =
        std::make_shared<ParsedJob>(ParsedJob{std::move(Unit), Keys[Position]});
    Results[Position] = Job;
    // A timeout may not happen again.
    if (Job->Finished)
      Kept.Jobs.push_back(std::move(Job));
  }
  HasChanged = true;
  return Results;
}

void Cache::save(ArrayRef<std::shared_ptr<const ParsedJob>> Jobs) {
  if (Path.empty() || !std::exchange(HasChanged, false))
    return;
  writeManifest(Path, Kept, Jobs);
}

void Cache::addObservations(ArrayRef<std::shared_ptr<const ParsedJob>> Jobs,
                            const FileTexts &Texts, Recording &To) const {
  auto Add = [&](const Observation &Seen) {
    if (Seen.Kind != Aspect::Contents || !Texts.contains(Seen.Path))
      To.add(Seen);
  };
  for_each(Kept.LoaderSeen, Add);
  BitVector IsNeeded(Kept.ParserSeen.size());
  for (unsigned Index : Kept.LookUps)
    IsNeeded.set(Index);
  for (const auto &Job : Jobs) {
    To.IsRepeatable &= Job->Finished;
    for (unsigned Index : Job->Reads)
      IsNeeded.set(Index);
  }
  for (unsigned Index : IsNeeded.set_bits())
    Add(Kept.ParserSeen[Index]);
}

bool Cache::hasRead(StringRef File) const {
  auto IsOfFile = [&](const Observation &Seen) {
    return Seen.Kind == Observation::Aspect::Contents && Seen.Path == File;
  };
  // The loader opens any JSON file to see whether it is part of a database.
  return any_of(Kept.ParserSeen, IsOfFile) ||
         (!File.ends_with(".json") && any_of(Kept.LoaderSeen, IsOfFile));
}

std::vector<StringRef> Cache::filesReadBy(const ParsedJob &Job) const {
  std::vector<StringRef> Paths;
  for (unsigned Index : Job.Reads)
    if (Kept.ParserSeen[Index].Kind == Aspect::Contents)
      Paths.push_back(Kept.ParserSeen[Index].Path);
  return Paths;
}

} // namespace objclayout
