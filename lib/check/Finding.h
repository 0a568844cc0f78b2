// One thing that `check` has to say about one class.

#ifndef OBJCLAYOUT_CHECK_FINDING_H
#define OBJCLAYOUT_CHECK_FINDING_H

#include "link/Program.h"

namespace objclayout {

struct Plan;

/// Replaces the bytes [Offset, Offset + Length) of a file.
struct Edit {
  Place Begin, End; ///< The same range as lines and columns.
  uint64_t Offset = 0;
  uint64_t Length = 0;
  std::string Text;
};

struct Finding {
  /// A further place that helps to understand the finding, or advice.
  struct Note {
    Place Where;
    std::string Message;
  };

  std::string Rule; ///< "avoidable-padding"
  Severity Level = Severity::Warning;
  const ClassLayout *Class = nullptr;
  Place Where;
  /// What is at stake per instance: saved, over budget or grown.
  uint64_t Bytes = 0;
  std::string Message;
  std::vector<Note> Notes;
  /// Stays the same when lines move or the checkout does.
  std::string Fingerprint;
  std::vector<Edit> Fix;
  /// The ivar it is about, if the rule can fire for several in one class.
  std::string Subject;
  /// The moves that would lower the allocation, from which Fix is made.
  std::shared_ptr<const Plan> Remedy;
};

namespace rules {
inline constexpr llvm::StringRef AvoidablePadding = "avoidable-padding";
inline constexpr llvm::StringRef SizeBudget = "size-budget";
inline constexpr llvm::StringRef SizeGrowth = "size-growth";
inline constexpr llvm::StringRef OverAlignedIvar = "over-aligned-ivar";
inline constexpr llvm::StringRef DuplicateClass = "duplicate-class";
inline constexpr llvm::StringRef UnknownLayout = "unknown-layout";
} // namespace rules

struct RuleInfo {
  llvm::StringRef Name;
  llvm::StringRef Summary;
  Severity Default;
};

llvm::ArrayRef<RuleInfo> allRules();

/// A finding at the class's name, with the rule's default level.
Finding findingFor(llvm::StringRef Rule, const ClassLayout &Class,
                   uint64_t Bytes, const llvm::Twine &Message);

/// Whether a comment on or above the class silences the rule.
bool ignores(const ClassLayout &Class, llvm::StringRef Rule);

} // namespace objclayout

#endif
