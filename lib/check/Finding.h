// One thing that `check` has to say about one class.

#ifndef OBJCLAYOUT_CHECK_FINDING_H
#define OBJCLAYOUT_CHECK_FINDING_H

#include "config/Rule.h"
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

  Rule Kind = Rule::AvoidablePadding;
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

/// A finding at the class's name, with the rule's default level.
Finding findingFor(Rule Kind, const ClassLayout &Class, uint64_t Bytes,
                   const llvm::Twine &Message);

/// Whether a comment on or above the class silences the rule.
bool ignores(const ClassLayout &Class, Rule Kind);

} // namespace objclayout

#endif
