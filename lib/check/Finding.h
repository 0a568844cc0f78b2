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
    /// Whether it only retells the class's saving or advice, which a format
    /// may show in full by itself.
    bool IsAdvice = false;
  };
  /// The finding as it reads for one build of the class.
  struct Build {
    const ClassLayout *Class = nullptr;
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
  /// What it is about, if the rule can fire for several things in one class.
  std::string Subject;
  /// Equal for findings that one change would cure; empty if there is none.
  std::string SharedCause;
  /// Every build that it applies to, Class first.
  std::vector<Build> Builds;
  /// Whether the level that the config gives the rule does not apply.
  bool HasOwnLevel = false;

  /// Padding that `fix` would leave alone fails no build, at any level.
  bool fails(std::optional<Severity> FailOn) const {
    return FailOn && Level >= *FailOn &&
           (Kind != Rule::AvoidablePadding || !Fix.empty());
  }
  void fixLevel(Severity Own) {
    Level = Own;
    HasOwnLevel = true;
  }
};

/// A finding at the class's name, with the rule's default level.
Finding findingFor(Rule Kind, const ClassLayout &Class, uint64_t Bytes,
                   const llvm::Twine &Message);

/// Whether a comment on or above the class silences the rule.
bool ignores(const ClassLayout &Class, Rule Kind);

/// Keeps the gravest of the findings that differ only in their build, gives it
/// its fingerprint, and sorts by place.
std::vector<Finding> mergeBuilds(std::vector<Finding> Findings,
                                 const Program &Linked,
                                 const PathShortener &Shorten = {});

} // namespace objclayout

#endif
