// `explain NAME`: finds what the name stands for, in the inputs or the SDK.

#ifndef OBJCLAYOUT_COMMANDS_EXPLAIN_H
#define OBJCLAYOUT_COMMANDS_EXPLAIN_H

#include "analyzer/Analyzer.h"
#include "explain/Explanation.h"

namespace objclayout {

struct ExplainResult {
  /// What Subject points into.
  Analysis Source;
  /// Empty if nothing has the name.
  Explanation Subject;
};

/// Tries the inputs' classes, then their structs, then the SDK.
llvm::Expected<ExplainResult> explainName(Analyzer &Inputs,
                                          llvm::StringRef Name);

/// Says that nothing has the name, and which name is nearest.
llvm::Error nameNotFound(llvm::StringRef Name, const Program &Linked);

} // namespace objclayout

#endif
