// One thing that `check` has to say about one class.

#ifndef OBJCLAYOUT_CHECK_FINDING_H
#define OBJCLAYOUT_CHECK_FINDING_H

#include "config/Rule.h"
#include "pack/Saving.h"

namespace objclayout {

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
};

/// A finding at the class's name, with the rule's default level.
Finding findingFor(Rule Kind, const ClassLayout &Class, uint64_t Bytes,
                   const llvm::Twine &Message);

/// Whether a comment on or above the class silences the rule.
bool ignores(const ClassLayout &Class, Rule Kind);

} // namespace objclayout

#endif
