#include "cache/Manifest.h"
#include "BuildId.inc"
#include "facts/Stored.h"
#include "project/Stored.h"
#include "support/Files.h"
#include "support/HugePages.h"

#include "llvm/ADT/SetVector.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objclayout {

/// A file begins with the keys of some of its jobs, so that a run can tell
/// whether it is worth reading.
using KeySample = std::array<uint64_t, 32>;

static void transfer(ArchiveReader &In, std::shared_ptr<ParsedJob> &Job) {
  Job = std::make_shared<ParsedJob>();
  In(Job->Key, Job->Facts, Job->Reads, Job->HeaderNames, Job->DependsOnPath);
  Job->Finished = true;
}

static std::string
encodeManifest(const Manifest &Contents,
               ArrayRef<std::shared_ptr<const ParsedJob>> Jobs) {
  SetVector<unsigned> Needed;
  std::vector<unsigned> NewIndices(Contents.ParserSeen.size());
  auto Renumbered = [&](std::vector<unsigned> Indices) {
    for (unsigned &Index : Indices) {
      if (Needed.insert(Index))
        NewIndices[Index] = Needed.size() - 1;
      Index = NewIndices[Index];
    }
    sort(Indices);
    Indices.erase(unique(Indices), Indices.end());
    return Indices;
  };
  auto Finished = to_vector(
      make_filter_range(Jobs, [](const auto &Job) { return Job->Finished; }));

  ArchiveWriter Out;
  Out(Contents.RequestHash, Contents.Sources, Contents.LoaderSeen,
      Contents.Checkout, Renumbered(Contents.LookUps), Finished.size());
  for (const auto &Job : Finished)
    Out(Job->Key, Job->Facts, Renumbered(Job->Reads), Job->HeaderNames,
        Job->DependsOnPath);
  Out(Needed.size());
  for (unsigned Index : Needed)
    Out(Contents.ParserSeen[Index]);
  return Out.take();
}

uint64_t hashOf(const ProjectRequest &Request) {
  return xxh3_64bits(encode(Request));
}

/// pruneCache sees only names that begin "llvmcache-". The rest sets apart what
/// different builds of this program wrote.
static std::string namePrefix() {
  return "llvmcache-" + StringRef(OBJCLAYOUT_BUILD_ID).take_front(16).str() +
         "-";
}

std::string manifestName(ProjectRequest Request, StringRef Variant) {
  if (!Request.Databases.empty())
    Request.Inputs.clear();
  return namePrefix() + utohexstr(xxh3_64bits(encode(Request, Variant.str())));
}

Manifest readManifest(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  std::optional<StringRef> Bytes =
      Buffer ? unseal((*Buffer)->getBuffer().substr(sizeof(KeySample)))
             : std::nullopt;
  // Decoded facts take about four times the space.
  expectAllocations(Bytes ? 4 * Bytes->size() : 0);
  Manifest Contents;
  if (!Bytes || !decode(*Bytes, Contents.RequestHash, Contents.Sources,
                        Contents.LoaderSeen, Contents.Checkout,
                        Contents.LookUps, Contents.Jobs, Contents.ParserSeen))
    return {};
  return Contents;
}

Manifest readSimilarManifest(StringRef Folder, std::vector<uint64_t> Keys) {
  const std::string Prefix = namePrefix();
  std::vector<std::pair<sys::TimePoint<>, std::string>> Recent;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    if (sys::path::filename(It->path()).starts_with(Prefix))
      if (const auto Status = It->status())
        Recent.emplace_back(Status->getLastModificationTime(), It->path());
  sort(Recent, std::greater());

  constexpr size_t MaxTried = 64;
  sort(Keys);
  StringRef Best;
  size_t MostShared = 0;
  for (const std::string &Path :
       make_second_range(ArrayRef(Recent).take_front(MaxTried))) {
    const auto Start = MemoryBuffer::getFileSlice(Path, sizeof(KeySample), 0);
    if (!Start)
      continue;
    KeySample Sample;
    std::memcpy(Sample.data(), (*Start)->getBufferStart(), sizeof(Sample));
    const size_t Shared = count_if(
        Sample, [&](uint64_t Key) { return binary_search(Keys, Key); });
    if (Shared > std::exchange(MostShared, std::max(MostShared, Shared)))
      Best = Path;
  }
  return Best.empty() ? Manifest() : readManifest(Best);
}

void writeManifest(StringRef Path, const Manifest &Contents,
                   ArrayRef<std::shared_ptr<const ParsedJob>> Jobs) {
  StringRef Folder = sys::path::parent_path(Path);
  if (sys::fs::create_directories(Folder))
    return;
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::minutes(1);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = 512 << 20;
  Policy.MaxSizeFiles = 1000;
  Policy.MaxSizePercentageOfAvailableSpace = 0;
  pruneCache(Folder, Policy);
  KeySample Sample{};
  for (auto [Index, Key] : enumerate(Sample))
    Key = Jobs.empty() ? 0 : Jobs[Index * Jobs.size() / Sample.size()]->Key;
  consumeError(writeFile(Path, [&](raw_ostream &Out) {
    Out.write(reinterpret_cast<const char *>(Sample.data()), sizeof(Sample));
    Out << seal(encodeManifest(Contents, Jobs));
  }));
}

} // namespace objclayout
