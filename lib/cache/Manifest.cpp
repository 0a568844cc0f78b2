#include "cache/Manifest.h"
#include "BuildId.inc"
#include "facts/Stored.h"
#include "project/Stored.h"
#include "support/Files.h"
#include "support/HugePages.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objclayout {

template <class Archive> void transfer(Archive &A, Manifest::Unit &Unit) {
  if (!Unit.Facts)
    Unit.Facts = std::make_shared<UnitFacts>();
  A(Unit.Key, *Unit.Facts, Unit.Reads);
}

template <class Archive> void transfer(Archive &A, Manifest &Contents) {
  A(Contents.RequestHash, Contents.Sources, Contents.LoaderSeen,
    Contents.ParserSeen, Contents.Units);
}

uint64_t hashOf(const ProjectRequest &Request) {
  return xxh3_64bits(encode(Request));
}

std::vector<uint64_t> keysOf(const Project &Sources,
                             ArrayRef<CompileJob> Jobs) {
  uint64_t Surroundings =
      xxh3_64bits(encode(Sources.Headers, Sources.Generated, Sources.PathMap));
  auto Setups = map_to_vector(Sources.Setups, [&](const CompileSetup &Setup) {
    return xxh3_64bits(encode(Setup, Surroundings));
  });
  std::vector<uint64_t> Keys;
  for (const CompileJob &Job : Jobs)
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
  if (!Bytes || !decode(*Bytes, Contents))
    return {};
  return Contents;
}

void writeManifest(StringRef Path, const Manifest &Contents) {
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
  consumeError(writeFile(
      Path, [&](raw_ostream &Out) { Out << seal(encode(Contents)); }));
}

} // namespace objclayout
