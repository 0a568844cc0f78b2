// Asks whether a gap touches some place, on behalf of one class.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_EVIDENCE_H
#define OBJCLAYOUT_FRONTEND_RECOVER_EVIDENCE_H

#include "frontend/recover/Gaps.h"

namespace objclayout {

class StandIns;

/// What was recorded about a unit beside its AST.
struct UnitRecord {
  const clang::SourceManager &Sources;
  const Outline &Shape;
  const Gaps &Found;
  const StandIns &Assumed;
  bool UsesBuiltinSdk;
};

class Evidence : public UnitRecord {
public:
  /// \p Subject is the class's @implementation or, failing that, @interface.
  Evidence(const UnitRecord &Record, const Container *Subject)
      : UnitRecord(Record), Subject(Subject) {}

  const Container *subject() const { return Subject; }
  /// False for a conditional around the whole class: if it went the other way
  /// there would be no class to be wrong about.
  bool matters(const Undecided &Conditional) const;
  std::optional<Cause> errorIn(unsigned Index) const;
  std::optional<Cause> undecidedIn(unsigned Index) const;
  /// Either of the two.
  std::optional<Cause> flawIn(unsigned Index) const;
  std::optional<Cause> flawAt(clang::SourceLocation Loc) const;

private:
  const Container *Subject;
};

} // namespace objclayout

#endif
