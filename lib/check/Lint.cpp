#include "check/Lint.h"
#include "check/Rules.h"
#include "support/Path.h"
#include "support/Spelling.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objclayout {

static bool isOn(const Config &Settings, Rule Kind) {
  const auto Setting = Settings.Rules.find(Kind);
  return Setting == Settings.Rules.end() || Setting->second;
}

static void noteUnknownRules(const ClassFacts &Facts,
                             std::vector<Problem> &Problems) {
  for (const std::string &Name : Facts.IgnoredRules)
    if (Error Failure = parseRule(Name).takeError())
      Problems.push_back({Severity::Note, Facts.Where,
                          "the comment on '" + Facts.Name + "' ignores the " +
                              toString(std::move(Failure))});
}

static void lintPadding(ArrayRef<Builds> Classes, Savings &Saved,
                        LintResult &Result) {
  auto IsPromising = [](const Builds &Class) {
    return any_of(Class, [](auto *Build) { return mayFreeBytes(*Build); });
  };
  for (const Builds &Class : Classes) {
    if (ignores(*Class[0], Rule::AvoidablePadding))
      continue;
    if (!IsPromising(Class))
      Result.HarmlessHoles +=
          Class[0]->Level == Certainty::Exact && Class[0]->HoleBytes;
    for (const ClassLayout *Build : Class)
      checkPadding(*Build, Saved, Result.Findings);
  }
}

static void applySettings(const Config &Settings, Findings &Found) {
  erase_if(Found, [&](const Finding &Next) {
    return !isOn(Settings, Next.Kind) || ignores(*Next.Class, Next.Kind);
  });
  for (Finding &Next : Found) {
    // Short of turning the rule off, nothing excuses a limit that went
    // unchecked.
    const bool IsUnchecked =
        Next.Kind == Rule::UnknownLayout && Next.Level == Severity::Error;
    if (auto It = Settings.Rules.find(Next.Kind);
        It != Settings.Rules.end() && !IsUnchecked)
      Next.Level = *It->second;
  }
}

/// One edit should get one finding. Padding in the class that grew becomes the
/// advice for its growth, and padding that only followed from it is left out.
static void addGrowth(Growth Grown, Findings &Found) {
  DenseMap<const ClassLayout *, Finding *> Blamed;
  for (Finding &Next : Grown.Found)
    Blamed[Next.Class] = &Next;
  erase_if(Found, [&](const Finding &Next) {
    if (Next.Kind != Rule::AvoidablePadding)
      return false;
    Finding *Into = Blamed.lookup(Next.Class);
    if (!Into)
      return Grown.Bystanders.contains(Next.Class);
    if (Into->Level < Next.Level)
      return false;
    Into->Fix = Next.Fix;
    auto &Notes = Into->Notes;
    Notes.insert(Notes.end() - 1, {{}, Next.Message});
    Notes.insert(Notes.end() - 1, Next.Notes.begin(), Next.Notes.end());
    return true;
  });
  std::ranges::move(Grown.Found, std::back_inserter(Found));
}

LintResult lint(const Program &Linked, const Config &Settings,
                const Baseline *Old, Savings &Saved) {
  LintResult Result;
  Findings &Found = Result.Findings;
  const BaselineMatches Entries =
      Old ? matchBaseline(*Old, Linked) : BaselineMatches();
  const std::vector<Builds> Classes = groupBuilds(Linked);
  if (isOn(Settings, Rule::AvoidablePadding))
    lintPadding(Classes, Saved, Result);
  for (const Builds &Class : Classes) {
    noteUnknownRules(*Class[0]->Facts, Result.Problems);
    const Budget *Limit = Settings.budgetFor(Class[0]->Facts->Name);
    for (const ClassLayout *Build : Class) {
      if (Limit)
        checkBudget(*Build, *Limit, Saved, Found);
      checkAlignment(*Build, Found);
      checkUnknown(*Build, Limit, Entries.lookup(Build), Found);
    }
  }
  checkDuplicates(Linked, Found);
  applySettings(Settings, Found);
  if (!Old)
    return Result;

  append_range(Result.Problems, missingTargets(*Old, Linked));
  Result.Accepted = std::erase_if(Found, [&](const Finding &Next) {
    const BaselineClass *Entry = Entries.lookup(Next.Class);
    return Entry && Entry->accepts(Next);
  });
  if (isOn(Settings, Rule::SizeGrowth)) {
    Growth Grown = checkGrowth(Linked, Entries, Settings.Growth);
    applySettings(Settings, Grown.Found);
    // A note must not swallow a warning.
    if (any_of(Grown.Found,
               [](const Finding &F) { return F.Level == Severity::Note; }))
      Grown.Bystanders.clear();
    addGrowth(std::move(Grown), Found);
  }
  return Result;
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

static std::string fingerprintOf(const Finding &Found, bool NeedsFile,
                                 const PathShortener &Shorten) {
  const ClassFacts &Facts = *Found.Class->Facts;
  std::string Key =
      ruleName(Found.Kind).str() + "\n" + Facts.Name + "\n" + Found.Subject;
  if (NeedsFile)
    Key += "\n" + Shorten(Facts.Where.File);
  return utohexstr(xxh3_64bits(Key), /*LowerCase=*/true, /*Width=*/16);
}

std::vector<Finding> mergeBuilds(std::vector<Finding> Findings,
                                 const Program &Linked,
                                 const PathShortener &Shorten) {
  const DenseSet<StringRef> Ambiguous = ambiguousNames(Linked);
  StringMap<SmallVector<Finding *, 1>> Groups;
  for (Finding &Next : Findings) {
    Next.Fingerprint = fingerprintOf(
        Next, Ambiguous.contains(Next.Class->Facts->Name), Shorten);
    Groups[Next.Fingerprint].push_back(&Next);
  }
  std::vector<Finding *> Kept;
  for (const auto &Group : Groups) {
    Finding *Worst = *max_element(Group.second, [](auto *A, auto *B) {
      return std::pair(A->Level, A->Bytes) < std::pair(B->Level, B->Bytes);
    });
    Kept.push_back(Worst);
    if (Linked.Machines.size() < 2)
      continue;
    SmallVector<std::string> Archs;
    for (const Finding *Same : Group.second)
      if (std::string Arch = Same->Class->Target->archName();
          Same->Message == Worst->Message && !is_contained(Archs, Arch))
        Archs.push_back(std::move(Arch));
    Worst->Message += " (on " + join(Archs, ", ") + ")";
  }
  sort(Kept, [](const Finding *A, const Finding *B) {
    return std::tie(A->Where, A->Kind, A->Message) <
           std::tie(B->Where, B->Kind, B->Message);
  });
  std::vector<Finding> Merged;
  Merged.reserve(Kept.size());
  for (Finding *Next : Kept)
    Merged.push_back(std::move(*Next));
  return Merged;
}

std::vector<Problem> unusedBudgets(const Config &Settings,
                                   const Program &Linked) {
  std::vector<Problem> Problems;
  for (const Budget &Limit : Settings.Budgets) {
    if (any_of(Linked.Layouts, [&](const ClassLayout &Class) {
          return Limit.Matcher->matches(Class.Facts->Name);
        }))
      continue;
    const auto Names = map_to_vector(Linked.Listed, [](const ClassLayout *C) {
      return StringRef(C->Facts->Name);
    });
    Problems.push_back({Severity::Note, Limit.Where,
                        "no class matches the budget for '" + Limit.Pattern +
                            "'" + didYouMean(Limit.Pattern, Names)});
  }
  return Problems;
}

} // namespace objclayout
