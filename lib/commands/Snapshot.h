// `snapshot --run`: measures system classes on this Mac, for each target.

#ifndef OBJCLAYOUT_COMMANDS_SNAPSHOT_H
#define OBJCLAYOUT_COMMANDS_SNAPSHOT_H

#include "analyzer/Analyzer.h"

namespace objclayout {

struct TakenSnapshots {
  std::string Text; ///< What the programs printed, one after another.
  /// An error for each target that could not be measured.
  std::vector<Problem> Problems;
};

/// Measures for the targets of \p Linked, or if that has none, for those that
/// \p Request names.
llvm::Expected<TakenSnapshots> takeSnapshots(const AnalysisRequest &Request,
                                             const Program &Linked);

} // namespace objclayout

#endif
