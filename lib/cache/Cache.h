// Loading and parsing a project, without repeating work whose inputs have not
// changed.

#ifndef OBJCLAYOUT_CACHE_CACHE_H
#define OBJCLAYOUT_CACHE_CACHE_H

#include "cache/Manifest.h"
#include "files/TrackedFileSystem.h"
#include "frontend/host/Parse.h"

namespace objclayout {

struct ParseCounts {
  size_t Jobs = 0, Parsed = 0, Shared = 0;
};

class Cache {
public:
  /// With no \p Folder nothing is kept. Runs that would evict each other's
  /// units, as shards would, must differ in \p Variant.
  Cache(llvm::StringRef Folder, const ProjectRequest &Request,
        llvm::StringRef Variant);

  llvm::Expected<Project> loadProject();

  /// One unit for each job. Saves the cache if it has changed.
  std::vector<std::shared_ptr<const UnitFacts>>
  parse(const Project &Sources, llvm::ArrayRef<CompileJob> Jobs,
        const ParseOptions &Options);

  ParseCounts Counts;

private:
  bool stillHolds(Observation &Seen);
  void dropStaleUnits();

  const ProjectRequest &Request;
  std::string Path;
  Manifest Kept;
  TrackedFileSystem Disk;
  bool HasChanged = false;
};

} // namespace objclayout

#endif
