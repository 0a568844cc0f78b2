#include "frontend/recover/Evidence.h"

namespace objclayout {

bool Evidence::matters(const Undecided &Conditional) const {
  return !Subject || Subject->Head < Conditional.First ||
         Subject->End > Conditional.End ||
         llvm::count(Conditional.Implementations, Subject->Name) > 1;
}

std::optional<Cause> Evidence::errorIn(unsigned Index) const {
  auto It = Found.Errors.find(Index);
  return It == Found.Errors.end() ? std::nullopt : std::optional(It->second);
}

std::optional<Cause> Evidence::undecidedIn(unsigned Index) const {
  for (const Dependent &Stretch : Found.Dependents)
    if (Stretch.First <= Index && Index < Stretch.End && matters(*Stretch.On) &&
        !Sources.isInSystemHeader(Shape[Index].Begin))
      return Stretch.On->Why;
  return std::nullopt;
}

std::optional<Cause> Evidence::flawIn(unsigned Index) const {
  std::optional<Cause> Why = undecidedIn(Index);
  return Why ? Why : errorIn(Index);
}

std::optional<Cause> Evidence::flawAt(clang::SourceLocation Loc) const {
  if (Found.empty())
    return std::nullopt;
  for (unsigned Index : Shape.statementsAt(Loc))
    if (std::optional<Cause> Why = flawIn(Index))
      return Why;
  return std::nullopt;
}

} // namespace objclayout
