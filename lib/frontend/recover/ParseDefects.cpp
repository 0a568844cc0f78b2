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

std::optional<Cause> ParseDefects::errorNear(unsigned Index) const {
  if (Errors.empty())
    return std::nullopt;
  auto After = Errors.upper_bound(Index);
  return (After == Errors.begin() ? After : std::prev(After))->second;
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
