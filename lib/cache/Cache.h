// Loading and parsing a project, without repeating work whose inputs have not
// changed.
//
// Each result is kept with what was learnt from the file system on the way to
// it, such as "Card.h has this hash" or "there is no Pods/Card.h". A result is
// used again if all of that still holds. A text in memory is simply a file with
// another hash, so trial edits need no rules of their own. A project that is
// new to the cache starts from the results of a copy at another path.

#ifndef OBJCLAYOUT_CACHE_CACHE_H
#define OBJCLAYOUT_CACHE_CACHE_H

#include "cache/Manifest.h"
#include "files/Recording.h"
#include "frontend/host/Parse.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace objclayout {

struct ParseCounts {
  size_t Jobs = 0, Parsed = 0, Shared = 0;
  /// How many files had each ParsedUnit::WhyNotShared.
  std::map<std::string, size_t> WhyNotShared;
};

class Cache {
public:
  /// With no \p Folder nothing is kept on disk. Runs that would evict each
  /// other's units, as shards would, must differ in \p Variant.
  Cache(llvm::StringRef Folder, const ProjectRequest &Request,
        llvm::StringRef Variant);

  /// Takes a new look at the files, with \p Texts in place of some.
  llvm::Expected<Project> loadProject(const FileTexts &Texts);

  /// One result for each job, for the files as loadProject() last saw them.
  std::vector<std::shared_ptr<const ParsedJob>>
  parse(const Project &Sources, const ParseOptions &Options,
        ParseCounts &Counts);

  /// Keeps the project and \p Jobs for later runs, if anything has changed.
  void save(llvm::ArrayRef<std::shared_ptr<const ParsedJob>> Jobs);

  /// Adds what the project and \p Jobs rest on, but for the \p Texts that stood
  /// in for files.
  void addObservations(llvm::ArrayRef<std::shared_ptr<const ParsedJob>> Jobs,
                       const FileTexts &Texts, Recording &To) const;

  const std::string &checkout() const { return Kept.Checkout; }
  /// Whether the project or a parse rests on the contents of this real path.
  bool hasRead(llvm::StringRef File) const;
  std::vector<llvm::StringRef> filesReadBy(const ParsedJob &Job) const;

private:
  void replaceProject(const Project &Sources);
  void dropJobsThatLookedFor(const llvm::DenseSet<uint64_t> &Names);
  /// By key, the jobs whose observations all hold.
  llvm::DenseMap<uint64_t, std::shared_ptr<const ParsedJob>> validJobs();

  const ProjectRequest &Request;
  std::string Folder, Path;
  /// In memory it also keeps the results for earlier texts, since a trial edit
  /// is often taken back.
  Manifest Kept;
  std::optional<TrackedFileSystem> OwnFiles;
  /// The view that loadProject() last took.
  TrackedFileSystem *Files = nullptr;
  bool HasChanged = false;
};

} // namespace objclayout

#endif
