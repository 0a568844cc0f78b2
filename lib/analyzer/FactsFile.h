// One shard's units, saved for a later run to link with the others.

#ifndef OBJCLAYOUT_ANALYZER_FACTSFILE_H
#define OBJCLAYOUT_ANALYZER_FACTSFILE_H

#include "link/Program.h"

namespace objclayout {

/// Part Index, counted from 1, of Count.
struct Shard {
  unsigned Index = 1, Count = 1;
};

struct FactsFile {
  Shard Part;
  std::vector<LinkInput> Units;
  std::vector<Problem> Problems;
  /// Equal for shards that divide the same list of jobs, and so add up to it.
  uint64_t JobsHash = 0;
  /// Where the project lay; empty if that is not known.
  std::string Checkout;

  /// Rewrites its paths as if it had been made in \p Folder.
  void moveTo(llvm::StringRef Folder);
};

/// Goes by its first bytes, or by the name *.facts.
bool isFactsFile(llvm::StringRef Path);
llvm::Expected<FactsFile> parseFactsFile(llvm::StringRef Bytes,
                                         llvm::StringRef Path);
llvm::Expected<FactsFile> readFactsFile(llvm::StringRef Path);
llvm::Error writeFactsFile(llvm::StringRef Path, const FactsFile &Contents);

} // namespace objclayout

#endif
