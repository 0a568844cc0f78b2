#include "frontend/recover/ParseDefects.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace objclayout {

void ParseDefects::add(OpenEndedGuess Next) {
  const auto [Entry, IsNew] =
      Guesses.try_emplace({Next.Guess.Kind, Next.Guess.Subject}, Next);
  OpenEndedGuess &Kept = Entry->second;
  if (IsNew)
    return;
  Kept.Statement = std::min(Kept.Statement, Next.Statement);
  Kept.IsHarmless &= Next.IsHarmless;
  if (Next.Guess.Where < Kept.Guess.Where)
    Kept.Guess = std::move(Next.Guess);
}

void ParseDefects::addStatements(Outline::Range Added) {
  const unsigned First = *Added.begin(), End = First + Added.size();
  if (!Runs.empty() && Runs.back().second == First)
    Runs.back().second = End;
  else
    Runs.emplace_back(First, End);
  StatementCount = std::max(StatementCount, End);
}

size_t ParseDefects::runOf(unsigned Index) const {
  const auto Found = llvm::find_if(Runs, [&](const auto &Run) {
    return Run.first <= Index && Index < Run.second;
  });
  return Found - Runs.begin();
}

static auto entriesIn(const std::map<unsigned, Cause> &ByStatement,
                      std::pair<unsigned, unsigned> Run) {
  return llvm::make_range(ByStatement.lower_bound(Run.first),
                          ByStatement.lower_bound(Run.second));
}

std::vector<const std::pair<const unsigned, Cause> *>
ParseDefects::errors() const {
  std::vector<const std::pair<const unsigned, Cause> *> Own;
  for (const auto &Run : Runs)
    llvm::append_range(Own, llvm::make_pointer_range(entriesIn(Errors, Run)));
  return Own;
}

bool ParseDefects::hasUnknownStarts() const {
  return llvm::any_of(Runs, [&](const auto &Run) {
    return !entriesIn(UnknownStarts, Run).empty();
  });
}

std::optional<Cause> ParseDefects::errorNear(unsigned Index) const {
  HasGuessedCause = true;
  const Cause *Last = nullptr;
  bool IsPast = false;
  for (const auto &Run : Runs) {
    const bool HasIndex = Run.first <= Index && Index < Run.second;
    for (const auto &[At, Why] : entriesIn(Errors, Run)) {
      if (IsPast || (HasIndex && At > Index))
        return Last ? *Last : Why;
      Last = &Why;
    }
    IsPast |= HasIndex;
  }
  return Last ? std::optional(*Last) : std::nullopt;
}

SmallVector<const OpenEndedGuess *> ParseDefects::missingHeaders() const {
  SmallVector<const OpenEndedGuess *> Missing;
  for (const OpenEndedGuess &Each : llvm::make_second_range(Guesses))
    if (Each.Guess.Kind == Assumption::Form::MissingHeader)
      Missing.push_back(&Each);
  return Missing;
}

bool ParseDefects::lacksHeader() const {
  return !llvm::all_of(missingHeaders(),
                       std::mem_fn(&OpenEndedGuess::IsHarmless));
}

bool looksLikeMacro(StringRef Name) {
  return Name.size() > 2 &&
         (Name.starts_with("__") || llvm::none_of(Name, isLowercase));
}

} // namespace objclayout
