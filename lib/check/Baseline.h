// The sizes and findings that a team has accepted, and the file that holds
// them.

#ifndef OBJCLAYOUT_CHECK_BASELINE_H
#define OBJCLAYOUT_CHECK_BASELINE_H

#include "check/Finding.h"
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

/// The bytes, in whole words, that a class and its superclasses in the inputs
/// add to the first superclass outside them. Unlike the lower bound itself, it
/// does not depend on how many ivars that one's header happens to show.
uint64_t knownBytes(const ClassLayout &Class);

struct BaselineClass {
  std::string Name;
  /// Relative, or empty. It tells namesakes apart and deleted classes from
  /// those that a run left out.
  std::string File;
  std::string Superclass;
  /// Never Estimate. The figures mean nothing if this is Unknown.
  Certainty Level = Certainty::Unknown;
  uint64_t Allocation = 0, Unaligned = 0, Inherited = 0, OwnBytes = 0;
  std::vector<BaselineIvar> Ivars;
  /// For a lower bound, since version 2.
  std::string HiddenSuperclass;
  std::optional<uint64_t> KnownBytes;
  /// The bytes at stake in each accepted finding, by "RULE" or "RULE SUBJECT".
  std::map<std::string, uint64_t> Accepted;

  void accept(const Finding &What);
  bool accepts(const Finding &What) const;
  /// Whatever its size: padding comes and goes with changes elsewhere, and
  /// growth has its own rule.
  bool acceptsPadding() const;
  /// Whether the class's own ivars or its superclass's name have changed.
  bool isEdited(const ClassLayout &Now) const;
  auto operator<=>(const BaselineClass &) const = default;
};

struct Baseline {
  std::string File;
  /// Where stored paths start if the baseline's own folder does not hold them.
  std::string WorkingDirectory;
  /// Each list is sorted. A class that is built in several ways for one target,
  /// such as Debug and Release, has an entry for each layout.
  std::map<TargetKey, std::vector<BaselineClass>> Targets;
  /// Of the file that it was read from.
  uint64_t Version = 0;

  llvm::ArrayRef<BaselineClass> entriesFor(const Machine &Target) const;
  BaselineClass entryFor(const ClassLayout &Class) const;
  /// What BaselineClass::File holds for the absolute \p Path.
  llvm::StringRef storedPath(llvm::StringRef Path) const;
  /// The reverse; empty if the entry has no file.
  std::string pathOf(const BaselineClass &Entry) const;
};

/// Checks \p Text, the contents of \p File.
llvm::Expected<Baseline> parseBaseline(llvm::StringRef Text,
                                       llvm::StringRef File);

/// JSON with one class on each line.
void writeBaseline(llvm::raw_ostream &OS, const Baseline &Stored);

} // namespace objclayout

#endif
