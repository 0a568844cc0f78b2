// The inputs that need no parsing: facts files and Mach-O binaries.

#ifndef OBJCLAYOUT_ANALYZER_COMPILEDINPUTS_H
#define OBJCLAYOUT_ANALYZER_COMPILEDINPUTS_H

#include "analyzer/FactsFile.h"
#include "project/Project.h"
#include "llvm/ADT/StringSet.h"

namespace objclayout {

struct CompiledInputs {
  std::vector<std::string> FactsFiles, Binaries;
  /// These only supply superclasses.
  std::vector<std::string> LinkedBinaries;
  /// What is compiled cannot be retargeted, only chosen from. Empty for all.
  llvm::StringSet<> Archs;
  /// Facts that were made in a copy of the project around this folder are moved
  /// to it.
  std::string WorkingDirectory;
};

/// Removes the facts files and binaries from \p Paths.
CompiledInputs takeCompiledInputs(std::vector<std::string> &Paths);

// These add units to \p Into, and a problem for each file that cannot be read.

/// Returns false if a shard is missing.
bool addFactsFiles(const CompiledInputs &Inputs, FactsFile &Into);
/// Also adds the frameworks that the commands of \p Sources point at.
void addBinaries(const CompiledInputs &Inputs, const Project &Sources,
                 FactsFile &Into);

inline llvm::StringRef archOf(llvm::StringRef Triple) {
  return Triple.split('-').first;
}

} // namespace objclayout

#endif
