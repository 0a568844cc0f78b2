// Plans the fixes for a program, compiles them in memory, and keeps those that
// hold. It goes on until nothing is left to fix. No file is written.

#ifndef OBJCLAYOUT_FIX_FIXER_H
#define OBJCLAYOUT_FIX_FIXER_H

#include "fix/Revision.h"
#include "fix/SourceTree.h"
#include "frontend/host/Parse.h"

namespace objclayout {

struct FixResult {
  Revisions Files;
  /// The program after the edits, if there are any.
  std::optional<Program> Fixed;
  /// For each listed class, its layout after the edits.
  llvm::DenseMap<const ClassLayout *, const ClassLayout *> After;
  /// A note for each class that could be smaller and was left as it is.
  std::vector<Problem> Problems;
};

/// Fixes the listed classes of \p Linked, whose first inputs are the units of
/// the jobs of \p Sources.
llvm::Expected<FixResult> fixProgram(const Project &Sources,
                                     const Program &Linked, EditScope Scope,
                                     const ParseOptions &Parsing);

} // namespace objclayout

#endif
