// Judges a batch of edits by what the compiler made of them, and finds the ones
// to blame.

#ifndef OBJCLAYOUT_FIX_VERDICT_H
#define OBJCLAYOUT_FIX_VERDICT_H

#include "check/Finding.h"
#include "pack/Plan.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <set>

namespace objclayout {

/// The fix for one class.
struct Candidate {
  Builds Class;
  Plan Fix;
  std::vector<Edit> Edits;
};

/// Candidates are named by their index in the batch.
struct Verdict {
  /// With the reason for each.
  std::map<size_t, std::string> Guilty;
  /// One or more of these caused a fault that points to none of them.
  std::set<size_t> Suspects;
  std::string Suspicion;
  /// Whether a class is gone or less certain, most likely for an error.
  bool LosesClass = false;

  bool isClean() const { return Guilty.empty() && Suspicion.empty(); }
  void suspect(llvm::ArrayRef<size_t> Some, const std::string &Reason);
};

using Counterparts = llvm::DenseMap<const ClassLayout *, const ClassLayout *>;

/// For each class of \p Old, itself in \p New, whose inputs are the same files.
Counterparts findCounterparts(const Program &Old, const Program &New);

std::vector<Problem> newErrors(llvm::ArrayRef<Problem> Before,
                               llvm::ArrayRef<Problem> After);

/// Judges the new errors of one job, which read the edits of \p Involved. \p
/// LineAt gives the edited text of an error's line.
void judgeErrors(llvm::ArrayRef<Problem> Errors,
                 llvm::ArrayRef<Candidate> Batch,
                 llvm::ArrayRef<size_t> Involved,
                 llvm::function_ref<llvm::StringRef(const Place &)> LineAt,
                 Verdict &Result);

/// Each edited class must be as small as promised and mean the same, and no
/// class may have grown.
void judgeLayouts(const Program &Old, const Program &New,
                  llvm::ArrayRef<Candidate> Batch, Verdict &Result);

} // namespace objclayout

#endif
