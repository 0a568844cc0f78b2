#include "frontend/recover/Gaps.h"

namespace objclayout {

Cause MissingHeader::cause() const {
  return {"missing header '" + Name + "'", Where,
          "put it on the header search path"};
}

std::optional<Cause> Gaps::errorNear(unsigned Index) const {
  if (Errors.empty())
    return std::nullopt;
  auto After = Errors.upper_bound(Index);
  return (After == Errors.begin() ? After : std::prev(After))->second;
}

const MissingHeader *Gaps::firstLocalHeader() const {
  auto It = llvm::find_if(
      Headers, [](const MissingHeader &Header) { return Header.isLocal(); });
  return It == Headers.end() ? nullptr : &*It;
}

void Gaps::doubtPacking(Cause Why) {
  Conditionals.emplace_back(Undecided{std::move(Why), 0, 0}).HasLayoutPragma =
      true;
}

} // namespace objclayout
