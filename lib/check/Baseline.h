// The sizes and findings that a team has accepted.

#ifndef OBJCLAYOUT_CHECK_BASELINE_H
#define OBJCLAYOUT_CHECK_BASELINE_H

#include "check/Finding.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace objclayout {

/// A baseline does not tell runtimes apart, as they ask for the same sizes.
TargetKey baselineKey(const Machine &Target);

struct BaselineIvar {
  std::string Name;
  uint64_t Bits = 0;
  bool IsBitField = false;

  auto operator<=>(const BaselineIvar &) const = default;
};

/// The named ivars of a class, in layout order.
std::vector<BaselineIvar> baselineIvars(const ClassFacts &Facts);

struct BaselineClass {
  std::string Name, Superclass;
  /// Relative, or empty. It tells namesakes apart and deleted classes from
  /// those that a run left out.
  std::string File;
  /// The figures mean nothing if this is Unknown.
  Certainty Level = Certainty::Unknown;
  uint64_t Allocation = 0, Unaligned = 0, Inherited = 0, OwnBytes = 0;
  std::vector<BaselineIvar> Ivars;
  /// The bytes at stake in each accepted finding, by "RULE" or "RULE IVAR".
  std::map<std::string, uint64_t> Accepted;

  bool accepts(const Finding &Found) const;
  /// Whether the class's own ivars or its superclass's name have changed.
  bool isEdited(const ClassLayout &Now) const;
};

struct Baseline {
  std::string File;
  /// Where stored paths start if the baseline's own folder does not hold them.
  std::string WorkingDirectory;
  /// Each list is sorted by name and file.
  std::map<TargetKey, std::vector<BaselineClass>> Targets;
};

using BaselineMatches =
    llvm::DenseMap<const ClassLayout *, const BaselineClass *>;

/// The entry of each listed class that has one.
BaselineMatches matchBaseline(const Baseline &Old, const Program &Linked);

/// An error for each target of \p Linked that \p Old was not made for.
std::vector<Problem> missingTargets(const Baseline &Old, const Program &Linked);

/// \p Old with the listed classes as they are now and \p Findings accepted. An
/// entry for another class is dropped only if that class is known to be gone,
/// or if the run lists \p Everything.
Baseline updateBaseline(const Baseline &Old, const Program &Linked,
                        llvm::ArrayRef<Finding> Findings, bool Everything);

/// Checks \p Text, the contents of \p File.
llvm::Expected<Baseline> parseBaseline(llvm::StringRef Text,
                                       llvm::StringRef File);

/// JSON with one class on each line.
void writeBaseline(llvm::raw_ostream &OS, const Baseline &Stored);

} // namespace objclayout

#endif
