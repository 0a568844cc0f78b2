// Runs Clang over a project's jobs, in child processes, and returns facts.

#ifndef OBJCLAYOUT_FRONTEND_HOST_PARSE_H
#define OBJCLAYOUT_FRONTEND_HOST_PARSE_H

#include "facts/Facts.h"
#include "files/Observation.h"
#include "project/Project.h"
#include <functional>
#include <map>

namespace objclayout {

struct ParseOptions {
  unsigned Workers = 1;
  /// Parse the imports that files have in common once. Never changes a result.
  bool ShareImports = true;
  /// Parse each file in this process, where a debugger can follow.
  bool InProcess = false;
  /// Compile function bodies too, and fill in ParsedUnit::Errors.
  bool CheckBodies = false;
  /// A file that takes longer is given up.
  unsigned TimeoutSeconds = 60;
  /// Fill in UnitFacts::Struct for the struct or typedef of this name.
  std::string StructName;
  /// Text to read in place of what is on disk, by real path.
  std::map<std::string, std::string> Replacements;
  /// Called with the number of jobs done, and of all.
  std::function<void(size_t, size_t)> OnProgress;
};

struct ParsedUnit {
  UnitFacts Facts;
  /// False if the parser crashed or timed out; Facts.Problems then says so.
  bool Finished = false;
  /// The source and header files it read, as indices into ParseResult::Seen.
  std::vector<unsigned> Reads;
  /// The nameHash of each header that it looked for, found or not. Sorted.
  std::vector<uint32_t> HeaderNames;
  /// Whether __FILE__ or the like may bear on its facts, so that they do not
  /// hold in a copy of the project at another path.
  bool DependsOnPath = false;
  /// Whether it used headers that were parsed for another file.
  bool SharedImports = false;
  /// Why it did not, or had to be parsed again, as a phrase for --stats.
  std::string WhyNotShared;
  /// Every compiler error, if ParseOptions::CheckBodies.
  std::vector<Problem> Errors;
};

struct ParseResult {
  std::vector<ParsedUnit> Units; ///< One for each job, in their order.
  /// All that the parsers learnt from the file system.
  std::vector<Observation> Seen;
};

/// \p Jobs refer to the setups of \p Sources. Forks, so no other thread may
/// run.
ParseResult parseJobs(const Project &Sources, llvm::ArrayRef<CompileJob> Jobs,
                      const ParseOptions &Options);

} // namespace objclayout

#endif
