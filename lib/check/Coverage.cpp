#include "check/Coverage.h"
#include "check/Rules.h"
#include "support/Spelling.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

static void countComparisons(const Inventory &Taken, Coverage &Result) {
  DenseSet<StringRef> Compared;
  DenseSet<std::pair<StringRef, StringRef>> Accepted;
  std::set<std::string> NotCompared, Added;
  for (const ClassLayout *Class : Taken.Classes) {
    const std::string &Name = Class->Facts->Name;
    const BaselineClass *Entry = Taken.Entries.lookup(Class);
    if (!Entry) {
      Added.insert(Name);
      continue;
    }
    if (canCompare(*Class, *Entry))
      Compared.insert(Name);
    else
      NotCompared.insert(Name);
    if (Entry->Name != Name)
      Result.Renamed[Entry->Name] = Name;
    for (const std::string &Key : make_first_range(Entry->Accepted))
      Accepted.insert({Name, Key});
  }
  Result.Compared = Compared.size();
  Result.Accepted = Accepted.size();
  append_range(Result.NotCompared, NotCompared);
  append_range(Result.Added, Added);
  append_range(Result.Removed, Taken.Removed);
}

Coverage coverageOf(const Program &Linked, const Inventory &Taken,
                    const Baseline *Old) {
  Coverage Result{.Vendored = Taken.Vendored};
  append_range(Result.LeftOut, Taken.LeftOut);
  DenseSet<StringRef> Harmless;
  for (const ClassLayout *Class : Taken.Classes)
    if (isComplete(Class->Level) && Class->HoleBytes && !mayFreeBytes(*Class))
      Harmless.insert(Class->Facts->Name);
  Result.HarmlessHoles = Harmless.size();
  if (!Old)
    return Result;
  Result.BaselineFile = Old->File;
  countComparisons(Taken, Result);
  for (const TargetKey &Recorded : make_first_range(Old->Targets))
    if (none_of(Linked.Machines, [&](const Machine &Target) {
          return baselineKey(Target) == Recorded;
        }))
      Result.OtherTargets.push_back(Recorded.brief());
  return Result;
}

/// "arm64 ios with the xzone allocator"
static std::string describe(const TargetKey &Target) {
  const std::string Text =
      Target.brief() + " with the " + Target.Allocator + " allocator";
  return Target.ExtraBytes
             ? Text + " and " + utostr(Target.ExtraBytes) + " extra bytes"
             : Text;
}

std::vector<Problem> baselineMisfits(const Baseline &Old,
                                     const Inventory &Taken) {
  const auto Recorded = map_to_vector(make_first_range(Old.Targets), describe);
  std::vector<Problem> Problems;
  DenseSet<const Machine *> Seen;
  for (const ClassLayout *Class : Taken.Classes)
    if (Seen.insert(Class->Target).second &&
        Old.entriesFor(*Class->Target).empty())
      Problems.push_back(
          {Severity::Error,
           {Old.File},
           "the baseline was made for " +
               (Recorded.empty() ? "no target" : join(Recorded, " and ")) +
               ", so it was not compared with " +
               describe(baselineKey(*Class->Target)) +
               "; choose its target, or add this one with --update-baseline"});
  if (Problems.empty() && !Seen.empty() && Taken.Entries.empty() &&
      all_of(Old.entriesFor(*Taken.Classes[0]->Target),
             [&](auto &Entry) { return Taken.Removed.contains(Entry.Name); }))
    Problems.push_back(
        {Severity::Error,
         {Old.File},
         "none of the baseline's classes is in these sources, so nothing was "
         "compared; choose the right one with --baseline, or replace its "
         "classes with --update-baseline"});
  return Problems;
}

std::vector<Problem> misspeltRules(const Inventory &Taken) {
  std::vector<Problem> Problems;
  for (const ClassLayout *Class : Taken.Classes)
    for (const std::string &Name : Class->Facts->IgnoredRules)
      if (Error Failure = parseRule(Name).takeError())
        Problems.push_back({Severity::Note, Class->Facts->Where,
                            "the comment on '" + Class->Facts->Name +
                                "' ignores the " +
                                toString(std::move(Failure))});
  return Problems;
}

std::vector<Problem> unusedBudgets(const Inventory &Taken) {
  std::vector<Problem> Problems;
  for (const Budget *Limit : Taken.UnusedBudgets) {
    SmallVector<StringRef> Names;
    std::string Hint;
    for (const ClassLayout *Class : Taken.Classes) {
      Names.push_back(Class->Facts->Name);
      if (const BaselineClass *Entry = Taken.Entries.lookup(Class);
          Entry && Entry->Name == Limit->Pattern)
        Hint = "; it was renamed to '" + Class->Facts->Name + "'";
    }
    Problems.push_back(
        {Severity::Warning, Limit->Where,
         "no class matches the budget for '" + Limit->Pattern + "'" +
             (Hint.empty() ? didYouMean(Limit->Pattern, Names) : Hint)});
  }
  return Problems;
}

} // namespace objclayout
