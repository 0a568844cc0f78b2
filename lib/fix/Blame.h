// Compares a program before and after a batch of edits, and finds the edits to
// blame for any difference that was not planned.

#ifndef OBJCLAYOUT_FIX_BLAME_H
#define OBJCLAYOUT_FIX_BLAME_H

#include "pack/Saving.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <set>

namespace objclayout {

/// The edit to one class.
struct Candidate {
  /// The builds that it shrinks, each with its saving.
  llvm::SmallVector<std::pair<const ClassLayout *, const Saving *>, 1> Results;

  const ClassLayout &owner() const { return *Results[0].first; }
  const Saving &saving() const { return *Results[0].second; }
};

/// Candidates are named by their index in the batch.
struct Blame {
  /// With the reason for each.
  std::map<size_t, std::string> Failed;
  /// One or more of these caused a fault that points to none of them.
  std::set<size_t> Unattributed;
  /// Whether a class is gone or less certain, most likely for an error.
  bool LosesClass = false;

  bool isClean() const { return Failed.empty() && Unattributed.empty(); }
  /// Notes a fault that one or more of \p Some caused.
  void add(llvm::ArrayRef<size_t> Some, const std::string &Reason);
};

/// The errors of \p After that \p Before lacks, on whichever line.
std::vector<Problem> newErrors(llvm::ArrayRef<Problem> Before,
                               llvm::ArrayRef<Problem> After);

/// Blames an error on those of \p Involved that move an ivar which its message
/// or its \p Line names, or else on all of them.
void blameError(const Problem &New, llvm::StringRef Line,
                llvm::ArrayRef<Candidate> Batch,
                llvm::ArrayRef<size_t> Involved, Blame &Result);

/// Each edited class must be as small as planned and mean the same, and no
/// class may have grown.
void blameLayouts(const Program &Old, const Program &New,
                  llvm::ArrayRef<Candidate> Batch, Blame &Result);

/// Finds a class again in another analysis of the same project.
using BuildKey = std::tuple<llvm::StringRef, llvm::StringRef, llvm::StringRef,
                            llvm::StringRef, uint64_t>;
inline BuildKey buildKey(const ClassLayout &Class) {
  const UnitFacts &Unit = *Class.Unit;
  return {Class.Facts->Name, Unit.File, Unit.Triple, Unit.Product,
          Unit.FlagsHash};
}
llvm::DenseMap<BuildKey, const ClassLayout *>
layoutsByKey(const Program &Linked);

} // namespace objclayout

#endif
