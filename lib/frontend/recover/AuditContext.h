// What the audit of one class consults, and the assumptions that it collects.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_AUDITCONTEXT_H
#define OBJCLAYOUT_FRONTEND_RECOVER_AUDITCONTEXT_H

#include "frontend/recover/ParseDefects.h"
#include "frontend/recover/UncertainIfs.h"
#include "llvm/ADT/SetVector.h"

namespace objclayout {

class StandIns;

/// What was recorded about a unit beside its AST.
struct UnitRecord {
  const clang::SourceManager &Sources;
  const Outline &Statements;
  const ParseDefects &Defects;
  const UncertainIfs &Ifs;
  const StandIns &Unknowns;
  const GuessRules &Rules;
};

class AuditContext : public UnitRecord {
public:
  /// \p Subject is the class's @implementation or, failing that, @interface.
  AuditContext(const UnitRecord &Record, const Container *Subject)
      : UnitRecord(Record), Errors(Defects.errors()),
        HasErrors(!Errors.empty() || Defects.hasUnknownStarts()),
        Subject(Subject) {}

  const std::vector<const std::pair<const unsigned, Cause> *> Errors;
  /// Also true for a statement that begins with an unknown name.
  const bool HasErrors;
  /// The layout may depend on the type of a method.
  bool RestsOnMethod = false;

  const Container *subject() const { return Subject; }
  std::optional<Cause> errorIn(unsigned Index) const;

  // These say that the layout rests on something.

  void relyOn(UncertainIfs::List Changers);
  void relyOnStatement(unsigned Index);
  /// The same for the statement around \p Loc. Returns its error, if any.
  std::optional<Cause> relyOnStatementAt(clang::SourceLocation Loc);
  void assume(Assumption Guess) { Guesses.push_back(std::move(Guess)); }

  /// Whether \p If is around the whole class. Had it gone the other way, there
  /// would be no class to be wrong about.
  bool encloses(const UncertainIf &If) const;
  /// Those of the class's own first, then the unit's; no two are the same.
  std::vector<Assumption> assumptions() const;

private:
  const Container *Subject;
  llvm::SetVector<const UncertainIf *> Relied;
  std::vector<Assumption> Guesses;
};

} // namespace objclayout

#endif
