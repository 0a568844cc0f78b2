// The changes to a class, other than a new order, that would shorten its ivars.

#ifndef OBJCLAYOUT_ADVISE_CANDIDATES_H
#define OBJCLAYOUT_ADVISE_CANDIDATES_H

#include "advise/Advice.h"
#include "advise/Uses.h"
#include "pack/Plan.h"

namespace objclayout {

/// One thing that its author could do. Folding is one candidate for each BOOL.
struct CandidateStep {
  AdviceStep::Form Kind = AdviceStep::Form::RemoveUnused;
  /// Narrowing an enum changes every ivar of that type.
  llvm::SmallVector<AssumedChange, 1> Changes;
  uint64_t SavedBits = 0;
};

/// The safest first; within one kind, those that save most.
std::vector<CandidateStep>
findCandidates(const ClassLayout &Class, ProjectText &Project, UseFinder &Uses);

/// Whether it folds an ivar that key-value coding reaches by name. This is too
/// slow to ask of every candidate.
bool isRuledOutByKey(const ClassLayout &Class, const CandidateStep &Step,
                     UseFinder &Uses);

/// \p Chosen in words, with what each step costs.
std::vector<AdviceStep>
describeCandidates(const ClassLayout &Class,
                   llvm::ArrayRef<const CandidateStep *> Chosen,
                   ProjectText &Project);

} // namespace objclayout

#endif
