// The one file that the cache keeps for a project.

#ifndef OBJCLAYOUT_CACHE_MANIFEST_H
#define OBJCLAYOUT_CACHE_MANIFEST_H

#include "facts/Facts.h"
#include "files/Observation.h"
#include "project/Project.h"
#include <memory>

namespace objclayout {

struct Manifest {
  struct Unit {
    /// A hash of the job and all of its setup.
    uint64_t Key = 0;
    std::shared_ptr<UnitFacts> Facts;
    /// Indices into ParserSeen.
    std::vector<unsigned> Reads;
  };

  /// The request that Sources answers, and what that answer rests on.
  uint64_t RequestHash = 0;
  Project Sources;
  std::vector<Observation> LoaderSeen;

  /// A file's contents matter to the units that read it. All else matters to
  /// every unit, since Clang hides which unit needed a look-up it had cached.
  std::vector<Observation> ParserSeen;
  std::vector<Unit> Units;
};

uint64_t hashOf(const ProjectRequest &Request);
/// For each job, a hash of all that decides how it is parsed.
std::vector<uint64_t> keysOf(const Project &Sources,
                             llvm::ArrayRef<CompileJob> Jobs);

/// The manifest's name: the same for requests that differ only in which of a
/// database's files they ask about.
std::string manifestName(ProjectRequest Request, llvm::StringRef Variant);

/// Empty if the file is absent or damaged.
Manifest readManifest(llvm::StringRef Path);
/// A cache that cannot be written is no error: it is only slower.
void writeManifest(llvm::StringRef Path, const Manifest &Contents);

} // namespace objclayout

#endif
