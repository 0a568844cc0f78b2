#include "cache/Manifest.h"
#include "BuildId.inc"
#include "facts/Stored.h"
#include "project/Stored.h"
#include "support/Files.h"
#include "support/HugePages.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objclayout {

static void transfer(ArchiveReader &In,
                     std::shared_ptr<const ParsedJob> &Stored) {
  auto Job = std::make_shared<ParsedJob>();
  In(Job->Key, Job->Facts, Job->Reads);
  Job->Finished = true;
  Stored = std::move(Job);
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
      Renumbered(Contents.LookUps), Finished.size());
  for (const auto &Job : Finished)
    Out(Job->Key, Job->Facts, Renumbered(Job->Reads));
  Out(Needed.size());
  for (unsigned Index : Needed)
    Out(Contents.ParserSeen[Index]);
  return Out.take();
}

uint64_t hashOf(const ProjectRequest &Request) {
  return xxh3_64bits(encode(Request));
}

std::vector<uint64_t> keysOf(const Project &Sources,
                             const ParseOptions &Options) {
  uint64_t Surroundings =
      xxh3_64bits(encode(Sources.Headers, Sources.PathMap, Sources.Generated,
                         Options.CheckBodies, Options.StructName));
  auto Setups = map_to_vector(Sources.Setups, [&](const CompileSetup &Setup) {
    return xxh3_64bits(encode(Setup, Surroundings));
  });
  std::vector<uint64_t> Keys;
  for (const CompileJob &Job : Sources.Jobs)
    Keys.push_back(
        xxh3_64bits(encode(Job.File, Job.Product, Setups[Job.Setup])));
  return Keys;
}

std::string manifestName(ProjectRequest Request, StringRef Variant) {
  if (!Request.Databases.empty())
    Request.Inputs.clear();
  // pruneCache sees only names with this prefix.
  return "llvmcache-" +
         utohexstr(xxh3_64bits(
             encode(std::string(OBJCLAYOUT_BUILD_ID), Request, Variant.str())));
}

Manifest readManifest(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  std::optional<StringRef> Bytes =
      Buffer ? unseal((*Buffer)->getBuffer()) : std::nullopt;
  // Decoded facts take about four times the space.
  expectAllocations(Bytes ? 4 * Bytes->size() : 0);
  Manifest Contents;
  if (!Bytes || !decode(*Bytes, Contents.RequestHash, Contents.Sources,
                        Contents.LoaderSeen, Contents.LookUps, Contents.Jobs,
                        Contents.ParserSeen))
    return {};
  return Contents;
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
  consumeError(writeFile(Path, [&](raw_ostream &Out) {
    Out << seal(encodeManifest(Contents, Jobs));
  }));
}

} // namespace objclayout
