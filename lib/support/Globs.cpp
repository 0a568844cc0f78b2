#include "support/Globs.h"
#include "support/Path.h"

using namespace llvm;

namespace objclayout {

Expected<Globs> Globs::create(ArrayRef<std::string> Patterns) {
  Globs Result;
  for (StringRef Text : Patterns) {
    Text.consume_front("./");
    auto Pattern = GlobPattern::create(
        Result.Texts.emplace_back(Text.rtrim('/')), /*MaxSubPatterns=*/1024);
    if (!Pattern)
      return createStringError("bad pattern '" + Text +
                               "': " + toString(Pattern.takeError()));
    Result.Patterns.push_back(std::move(*Pattern));
  }
  return Result;
}

bool Globs::matches(StringRef Text) const {
  return any_of(Patterns, [&](const GlobPattern &P) { return P.match(Text); });
}

bool Globs::matchesPath(StringRef Path, StringRef Base) const {
  if (empty())
    return false;
  auto MatchesFolderOrFile = [&](StringRef Rest) {
    for (; !Rest.empty(); Rest = Rest.take_front(Rest.rfind('/'))) {
      if (matches(Rest))
        return true;
      if (!Rest.contains('/'))
        break;
    }
    return false;
  };
  StringRef Rest = relativePath(Path, Base);
  // The leading "./" lets "*/Pods/*" match a folder at the top as well.
  if (MatchesFolderOrFile(("./" + Rest).str()))
    return true;
  for (; !Rest.empty(); Rest = Rest.split('/').second)
    if (MatchesFolderOrFile(Rest))
      return true;
  for (size_t I = 0; I < Patterns.size(); ++I)
    if (Texts[I].starts_with('/') &&
        (Patterns[I].match(Path) || isWithin(Path, Texts[I])))
      return true;
  return false;
}

} // namespace objclayout
