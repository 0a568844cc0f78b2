#include "support/PathGlobs.h"
#include "support/Path.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>

using namespace llvm;

namespace objclayout {

static std::vector<std::string> componentsOf(StringRef Path) {
  std::vector<std::string> Components;
  for (StringRef Name : split(Path, '/'))
    if (!Name.empty() && Name != ".")
      Components.push_back(Name.str());
  return Components;
}

void PathGlobs::add(ArrayRef<std::string> Texts, StringRef Base) {
  for (StringRef Text : Texts) {
    Pattern Next{componentsOf(Base)};
    while (Text.ends_with(" ") && !Text.ends_with("\\ "))
      Text = Text.drop_back();
    Next.IsNegated = Text.consume_front("!");
    Next.NeedsFolder = Text.consume_back("/");
    Next.IsAnchored = Text.contains('/');
    if (isWithin(Text, Base)) {
      // An absolute path. Its start is no pattern, whatever its characters.
      Text = Text.drop_front(Base.rtrim('/').size());
    } else if (Text.starts_with("/")) {
      // To git it starts at the base. It may also be a path outside the base,
      // but must not then be taken to cover the base itself.
      Pattern Absolute = Next;
      Absolute.Base.clear();
      Absolute.Parts = componentsOf(Text);
      if (!is_contained(Absolute.Parts, "**") &&
          !Absolute.matches(
              ArrayRef(Next.Base).take_front(Absolute.Parts.size())))
        Patterns.push_back(std::move(Absolute));
    }
    while (!Next.Base.empty() && Text.consume_front("../"))
      Next.Base.pop_back();
    Next.Parts = componentsOf(Text);
    if (!Next.Parts.empty() || Next.IsAnchored)
      Patterns.push_back(std::move(Next));
  }
}

static bool matchesName(const std::string &Glob, const std::string &Name) {
  return fnmatch(Glob.c_str(), Name.c_str(), 0) == 0;
}

static bool matchesAll(ArrayRef<std::string> Parts,
                       ArrayRef<std::string> Path) {
  // Reached[I] says whether the parts so far can match the first I components.
  SmallVector<bool> Reached(Path.size() + 1);
  Reached[0] = true;
  for (const std::string &Part : Parts) {
    // A final ** needs one component: "a/**" is what is inside a, not a itself.
    if (Part != "**" || &Part == &Parts.back()) {
      for (size_t I = Path.size(); I > 0; --I)
        Reached[I] = Reached[I - 1] && matchesName(Part, Path[I - 1]);
      Reached[0] = false;
    }
    if (Part == "**")
      for (size_t I = 1; I <= Path.size(); ++I)
        Reached[I] |= Reached[I - 1];
  }
  return Reached.back();
}

bool PathGlobs::Pattern::matches(ArrayRef<std::string> Path) const {
  const size_t Shared = std::ranges::mismatch(Base, Path).in1 - Base.begin();
  if (IsAnchored)
    return Shared == Base.size() && matchesAll(Parts, Path.drop_front(Shared));
  // The names of the base and of the folders above it are not the project's.
  return Path.size() > Shared && matchesName(Parts[0], Path.back());
}

bool PathGlobs::matches(StringRef Path) const {
  if (empty())
    return false;
  const std::vector<std::string> Components = componentsOf(Path);
  for (size_t Count = 1; Count <= Components.size(); ++Count) {
    const auto Last = find_if(reverse(Patterns), [&](const Pattern &Each) {
      return (!Each.NeedsFolder || Count < Components.size()) &&
             Each.matches(ArrayRef(Components).take_front(Count));
    });
    if (Last != Patterns.rend() && !Last->IsNegated)
      return true;
  }
  return false;
}

} // namespace objclayout
