// Makes the edits that lib/savings finds, in memory, and keeps those that the
// compiler bears out. No file is written.

#ifndef OBJCLAYOUT_FIX_FIXER_H
#define OBJCLAYOUT_FIX_FIXER_H

#include "fix/Prover.h"

namespace objclayout {

struct FixResult {
  /// One build of a class that has become smaller.
  struct Gain {
    /// Of the analysis before the edits.
    const ClassLayout *Class = nullptr;
    Sizes After;
    uint64_t Bytes = 0;
    /// False if it gains only through a superclass.
    bool IsEdited = false;
  };

  Revisions Files;
  /// In the order of Program::Listed.
  std::vector<Gain> Gains;
  /// Each class that could be smaller and was left alone, with the reason. The
  /// largest savings come first.
  std::vector<Problem> LeftAlone;
};

/// What the request lets `fix` edit, for a Savings. Both must outlive it.
EditScope editScope(const AnalysisRequest &Request, const Project &Sources);

/// Fixes the listed classes of \p Whole, which \p Inputs gave. Superclasses go
/// first, and it goes on until nothing is left.
llvm::Expected<FixResult> fixClasses(Analyzer &Inputs, const Analysis &Whole,
                                     const StepReporter &OnStep);

/// Compiles the edit of each of \p Classes as `fix` would. Afterwards \p Saved
/// has only those that hold; pointers to the savings of the others end here.
llvm::Error proveSavings(Analyzer &Inputs, const Analysis &Whole,
                         llvm::ArrayRef<const ClassLayout *> Classes,
                         Savings &Saved);

} // namespace objclayout

#endif
