// The one file that the cache keeps for a project.

#ifndef OBJCLAYOUT_CACHE_MANIFEST_H
#define OBJCLAYOUT_CACHE_MANIFEST_H

#include "frontend/host/Parse.h"
#include "llvm/ADT/DenseSet.h"
#include <memory>

namespace objclayout {

/// A job's result, whose Reads are indices into Manifest::ParserSeen.
struct ParsedJob : ParsedUnit {
  /// See JobKeys.
  uint64_t Key = 0;

  /// Whether it may have looked for a header with one of these name hashes.
  bool lookedFor(const llvm::DenseSet<uint64_t> &Names) const {
    return !Names.empty() && (HeaderNames.empty() ||
                              llvm::any_of(HeaderNames, [&](uint64_t Name) {
                                return Names.contains(Name);
                              }));
  }
};

using ParsedJobs = std::vector<std::shared_ptr<ParsedJob>>;

struct Manifest {
  /// The request that Sources answers, and what that answer rests on.
  uint64_t RequestHash = 0;
  Project Sources;
  std::vector<Observation> LoaderSeen;
  /// The folder that moves when the project is copied.
  std::string Checkout;

  std::vector<Observation> ParserSeen;
  /// The observations that are no job's own, since Clang hides which job needed
  /// a look-up that it had cached. See Observation::IsByName.
  std::vector<unsigned> LookUps;
  ParsedJobs Jobs;
};

uint64_t hashOf(const ProjectRequest &Request);

/// The manifest's name: the same for requests that differ only in which of a
/// database's files they ask about.
std::string manifestName(ProjectRequest Request, llvm::StringRef Variant);

/// Empty if the file is absent or damaged.
Manifest readManifest(llvm::StringRef Path);

/// The recent manifest in \p Folder that seems to have most of the jobs with
/// these \p Keys. Empty if none has any.
Manifest readSimilarManifest(llvm::StringRef Folder,
                             std::vector<uint64_t> Keys);

/// Writes \p Jobs in place of the manifest's own, and only the observations
/// that they need. A cache that cannot be written is no error: it is only
/// slower.
void writeManifest(llvm::StringRef Path, const Manifest &Contents,
                   llvm::ArrayRef<std::shared_ptr<const ParsedJob>> Jobs);

} // namespace objclayout

#endif
