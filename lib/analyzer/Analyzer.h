// The one way from the inputs that a user names to laid-out classes. Every
// command asks an Analyzer, as often as it needs to:
//
//   Analyzer Inputs(Request);
//   Analysis Before = Inputs.analyze();      // Loads the project and parses
//   it. Inputs.setText("/app/Card.h", Edited);   // The file on disk is
//   untouched. Analysis After = Inputs.analyze();       // Parses what reads
//   Card.h.
//
// Each answer is what a first run would give if the texts were on disk.

#ifndef OBJCLAYOUT_ANALYZER_ANALYZER_H
#define OBJCLAYOUT_ANALYZER_ANALYZER_H

#include "analyzer/CompiledInputs.h"
#include "cache/Cache.h"
#include "support/Globs.h"
#include "support/PathGlobs.h"
#include "system/SystemClasses.h"
#include <functional>

namespace objclayout {

/// Which classes the user wants to see. The others still serve as superclasses.
struct ClassSelection {
  std::shared_ptr<const Globs> Names; ///< Null for all.
  PathGlobs ExcludedPaths;

  /// By its real path, or by the symbolic link through which it was found.
  bool excludes(const Project &Sources, llvm::StringRef Path) const;
  bool includesName(llvm::StringRef Name) const {
    return !Names || Names->matches(Name);
  }
};

struct AnalysisRequest {
  /// Its Inputs may also name facts files and binaries.
  ProjectRequest Sources;
  std::vector<std::string> LinkedBinaries;
  std::vector<std::string> SuperclassSizeFiles;
  SystemSizeSource SystemSizes = SystemSizeSource::None;
  ClassSelection Selection;
  MachineChoice Choice;
  ParseOptions Parsing;
  std::string CacheDir; ///< Empty for no cache.
  Shard Part;
  /// Called once the sources have been parsed for the first time.
  std::function<void(const ParseCounts &)> OnParsed;

  bool namesInputs() const {
    return !Sources.Inputs.empty() || !Sources.Databases.empty();
  }
};

/// How one analysis differs from the usual one.
struct AnalysisQuery {
  /// If set, the jobs that it turns down are left out.
  std::function<bool(const CompileJob &)> OnlyJobs;
  /// Compile function bodies too, and keep every compiler error.
  bool WithBodies = false;
  /// Fill in UnitFacts::Struct for the struct or typedef of this name.
  std::string StructName;
};

/// Owns all that it points to, and so outlives its Analyzer and later edits.
struct Analysis {
  /// Its Jobs are those that were asked for.
  Project Sources;
  /// Listed has only the selected classes, and Problems has the project's too.
  Program Linked;
  /// One for each of Sources.Jobs.
  std::vector<std::shared_ptr<const ParsedJob>> Parsed;
  /// Whether facts files were given for only some of a run's shards.
  bool LacksShards = false;
};

class Analyzer {
public:
  explicit Analyzer(AnalysisRequest Request);
  Analyzer(const Analyzer &) = delete;
  Analyzer &operator=(const Analyzer &) = delete;

  const AnalysisRequest &request() const { return Request; }

  /// From now on the file with this real path, which need not exist, is read
  /// from memory. Nothing that comes of it is saved in the cache on disk.
  void setText(std::string Path, std::string Text) {
    Texts[std::move(Path)] = std::move(Text);
  }
  /// The same for several files, in place of all that were set before.
  void setTexts(FileTexts NewTexts) { Texts = std::move(NewTexts); }

  llvm::Expected<Analysis> analyze(const AnalysisQuery &Query = {});

  /// The request's shard, unlinked, for a later run to link with the others.
  llvm::Expected<FactsFile> collectFacts();

  /// The real paths of the source and header files that a job read.
  std::vector<llvm::StringRef> filesReadBy(const ParsedJob &Job) const {
    return Store.filesReadBy(Job);
  }
  bool hasRead(llvm::StringRef Path) const { return Store.hasRead(Path); }

private:
  llvm::Expected<FactsFile> gather(const AnalysisQuery &Query, Analysis &Into);
  llvm::Error parseSources(const AnalysisQuery &Query, Analysis &Into);

  AnalysisRequest Request;
  /// Request.Sources, without the inputs that are already compiled.
  ProjectRequest SourceRequest;
  CompiledInputs Compiled;
  Cache Store;
  FileTexts Texts;
  /// See FactsFile::JobsHash.
  uint64_t JobsHash = 0;
  SystemClassFinder FindSystemClass =
      systemClassFinder(Request.SystemSizes, Request.Choice, Request.CacheDir);
};

} // namespace objclayout

#endif
