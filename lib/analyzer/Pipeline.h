// From the inputs a user names to a linked program.

#ifndef OBJCLAYOUT_ANALYZER_PIPELINE_H
#define OBJCLAYOUT_ANALYZER_PIPELINE_H

#include "analyzer/FactsFile.h"
#include "frontend/host/Parse.h"
#include "link/Program.h"
#include <functional>

namespace objclayout {

struct AnalysisRequest {
  /// Its Inputs may also name facts files and binaries.
  ProjectRequest Sources;
  std::vector<std::string> LinkedBinaries;
  std::vector<std::string> SuperclassSizeFiles;
  MachineChoice Choice;
  ParseOptions Parsing;
  std::string CacheDir; ///< Empty for no cache.
  Shard Part;
  /// Told how many files there are, were parsed, and shared their imports.
  std::function<void(size_t, size_t, size_t)> OnParsed;
};

struct Analysis {
  Project Sources;
  /// Linked.Inputs begins with one unit for each of Sources.Jobs, in their
  /// order. Linked.Problems has the project's problems too.
  Program Linked;
};

llvm::Expected<Analysis> analyze(const AnalysisRequest &Request);

/// Parses the request's shard and saves it as a facts file. Returns the
/// problems met.
llvm::Expected<std::vector<Problem>> emitFacts(const AnalysisRequest &Request,
                                               llvm::StringRef Path);

} // namespace objclayout

#endif
