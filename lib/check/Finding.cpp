#include "check/Finding.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objclayout {

Finding findingFor(Rule Kind, const ClassLayout &Class, uint64_t Bytes,
                   const Twine &Message) {
  return {Kind,  ruleInfo(Kind).Default, &Class, Class.Facts->Where,
          Bytes, Message.str()};
}

bool ignores(const ClassLayout &Class, Rule Kind) {
  return is_contained(Class.Facts->IgnoredRules, ruleName(Kind));
}

/// The names that more than one place implements.
static DenseSet<StringRef> ambiguousNames(const Program &Linked) {
  DenseSet<StringRef> Names;
  if (Linked.Listed.empty())
    return Names;
  for (auto [Previous, Class] : zip(Linked.Listed, drop_begin(Linked.Listed)))
    if (Previous->Facts->Name == Class->Facts->Name &&
        Previous->Facts->Where.File != Class->Facts->Where.File)
      Names.insert(Class->Facts->Name);
  return Names;
}

/// The gravest of \p Group, with all of them as its builds.
static Finding merge(ArrayRef<Finding *> Group, const Program &Linked) {
  Finding *Worst = *std::ranges::max_element(Group, {}, [](Finding *Each) {
    return std::pair(Each->Level, Each->Bytes);
  });
  SmallVector<std::string> Archs;
  Worst->Builds = {{Worst->Class, Worst->Message}};
  for (const Finding *Each : Group) {
    if (Each != Worst)
      Worst->Builds.push_back({Each->Class, Each->Message});
    if (std::string Arch = Each->Class->Target->archName();
        Each->Message == Worst->Message && !is_contained(Archs, Arch))
      Archs.push_back(std::move(Arch));
  }
  if (Linked.Machines.size() > 1)
    Worst->Message += " (on " + join(Archs, ", ") + ")";
  return std::move(*Worst);
}

std::vector<Finding> mergeBuilds(std::vector<Finding> Findings,
                                 const Program &Linked,
                                 const PathShortener &Shorten) {
  const DenseSet<StringRef> Ambiguous = ambiguousNames(Linked);
  StringMap<SmallVector<Finding *, 1>> Groups;
  for (Finding &Next : Findings) {
    const ClassFacts &Facts = *Next.Class->Facts;
    std::string Key =
        join_items('\n', ruleName(Next.Kind), Facts.Name, Next.Subject);
    if (Ambiguous.contains(Facts.Name))
      Key += "\n" + Shorten(Facts.Where.File);
    Next.Fingerprint =
        utohexstr(xxh3_64bits(Key), /*LowerCase=*/true, /*Width=*/16);
    Groups[Next.Fingerprint].push_back(&Next);
  }
  std::vector<Finding> Merged;
  Merged.reserve(Groups.size());
  for (const auto &Group : Groups)
    Merged.push_back(merge(Group.second, Linked));
  std::ranges::sort(Merged, {}, [](const Finding &Each) {
    return std::tie(Each.Where, Each.Kind, Each.Message);
  });
  return Merged;
}

} // namespace objclayout
