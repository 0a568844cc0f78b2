#include "support/Globs.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

Expected<Globs> Globs::create(ArrayRef<std::string> Patterns) {
  Globs Result;
  for (StringRef Text : Patterns) {
    auto Pattern = GlobPattern::create(Result.Texts.emplace_back(Text),
                                       /*MaxSubPatterns=*/1024);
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

std::vector<std::string> Globs::unmatched(ArrayRef<StringRef> Names) const {
  std::vector<std::string> Unmatched;
  for (const auto [Text, Pattern] : zip_equal(Texts, Patterns))
    if (none_of(Names, [&](StringRef Name) { return Pattern.match(Name); }))
      Unmatched.push_back(Text);
  return Unmatched;
}

} // namespace objclayout
