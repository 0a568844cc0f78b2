// The one file that the cache keeps for a project.

#ifndef OBJCLAYOUT_CACHE_MANIFEST_H
#define OBJCLAYOUT_CACHE_MANIFEST_H

#include "frontend/host/Parse.h"
#include <memory>

namespace objclayout {

/// A job's result, whose Reads are indices into Manifest::ParserSeen.
struct ParsedJob : ParsedUnit {
  /// A hash of the job, all of its setup and what was asked of the parser.
  uint64_t Key = 0;
};

struct Manifest {
  /// The request that Sources answers, and what that answer rests on.
  uint64_t RequestHash = 0;
  Project Sources;
  std::vector<Observation> LoaderSeen;

  std::vector<Observation> ParserSeen;
  /// The observations that matter to every job, since Clang hides which job
  /// needed a look-up that it had cached.
  std::vector<unsigned> LookUps;
  std::vector<std::shared_ptr<const ParsedJob>> Jobs;
};

uint64_t hashOf(const ProjectRequest &Request);
/// For each job, a hash of all that decides how it is parsed.
std::vector<uint64_t> keysOf(const Project &Sources,
                             const ParseOptions &Options);

/// The manifest's name: the same for requests that differ only in which of a
/// database's files they ask about.
std::string manifestName(ProjectRequest Request, llvm::StringRef Variant);

/// Empty if the file is absent or damaged.
Manifest readManifest(llvm::StringRef Path);
/// Writes \p Jobs in place of the manifest's own, and only the observations
/// that they need. A cache that cannot be written is no error: it is only
/// slower.
void writeManifest(llvm::StringRef Path, const Manifest &Contents,
                   llvm::ArrayRef<std::shared_ptr<const ParsedJob>> Jobs);

} // namespace objclayout

#endif
