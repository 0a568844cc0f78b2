#include "frontend/recover/AuditContext.h"
#include <set>

using namespace clang;

namespace objclayout {

std::optional<Cause> AuditContext::errorIn(unsigned Index) const {
  const auto Entry = Defects.Errors.find(Index);
  // A redeclaration may lie in a header that only another file imports.
  return Entry == Defects.Errors.end() || !Defects.hasStatement(Index)
             ? std::nullopt
             : std::optional(Entry->second);
}

bool AuditContext::encloses(const UncertainIf &If) const {
  return Subject && If.First <= Subject->Head && Subject->Head < If.End &&
         Subject->End <= If.End;
}

void AuditContext::relyOn(UncertainIfs::List Changers) {
  for (const UncertainIf *If : Changers)
    if (!encloses(*If))
      Relied.insert(If);
}

void AuditContext::relyOnStatement(unsigned Index) {
  RestsOnMethod |= Defects.MethodUses.contains(Index);
  if (Ifs.empty() || Rules.isInSdk(Statements[Index].Begin))
    return;
  // A macro marks only the first of the statements that it expands to.
  const SourceLocation Begin = Statements[Index].Begin;
  for (unsigned End = Index + 1; End && Statements[End - 1].Begin == Begin;
       --End)
    relyOn(Ifs.ofStatement(End - 1));
}

std::optional<Cause> AuditContext::relyOnStatementAt(SourceLocation Loc) {
  if (Ifs.empty() && Defects.Errors.empty() && Defects.MethodUses.empty())
    return std::nullopt;
  const Outline::Range Around = Statements.statementsAt(Loc);
  if (!Around.empty())
    relyOnStatement(*Around.rbegin());
  for (const unsigned Index : Around) {
    if (std::optional<Cause> Why = errorIn(Index))
      return Why;
    if (const auto Clash = Defects.Redeclared.find(Index);
        Clash != Defects.Redeclared.end())
      return Clash->second;
  }
  return std::nullopt;
}

std::vector<Assumption> AuditContext::assumptions() const {
  std::vector<Assumption> All = Guesses;
  for (const UncertainIf *If : Relied)
    llvm::append_range(All, If->Guesses);
  std::ranges::sort(All, {}, [](const Assumption &Guess) {
    return std::tie(Guess.Kind, Guess.Subject, Guess.Where);
  });
  const bool LacksHeader = Defects.lacksHeader();
  for (const OpenEndedGuess &Each : llvm::make_second_range(Defects.Guesses)) {
    // The parser looks past the @end before it hands a class over.
    const bool IsLater = Subject &&
                         Subject->Kind == Container::Form::Implementation &&
                         Subject->End && Each.Statement >= Subject->End;
    // A missing header accounts for the macros that nothing defines.
    const bool IsExplained =
        LacksHeader && Each.Guess.Kind == Assumption::Form::GuessedMacro;
    if (!Each.IsHarmless && !IsLater && !IsExplained)
      All.push_back(Each.Guess);
  }
  std::set<std::pair<Assumption::Form, std::string>> Seen;
  llvm::erase_if(All, [&](const Assumption &Guess) {
    return !Seen.emplace(Guess.Kind, Guess.Subject).second;
  });
  return All;
}

} // namespace objclayout
