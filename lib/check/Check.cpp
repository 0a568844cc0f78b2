#include "check/Check.h"
#include "check/Rules.h"

using namespace llvm;

namespace objclayout {

static bool isOn(const Config &Settings, Rule Kind) {
  const auto Setting = Settings.Rules.find(Kind);
  return Setting == Settings.Rules.end() || Setting->second;
}

static void applySettings(const Config &Settings, FindingList &Findings) {
  erase_if(Findings, [&](const Finding &Next) {
    return !isOn(Settings, Next.Kind) || ignores(*Next.Class, Next.Kind);
  });
  for (Finding &Next : Findings)
    if (auto Setting = Settings.Rules.find(Next.Kind);
        Setting != Settings.Rules.end() && !Next.HasOwnLevel)
      Next.Level = *Setting->second;
}

/// A budget by name follows its class through a rename.
static const Budget *budgetFor(const ClassLayout &Class,
                               const BaselineClass *Entry,
                               const Config &Settings) {
  const std::string &Name = Class.Facts->Name;
  const bool KeepsOldBudget = Entry && !Settings.hasBudgetByName(Name) &&
                              Settings.hasBudgetByName(Entry->Name);
  return Settings.budgetFor(KeepsOldBudget ? Entry->Name : Name);
}

/// All but growth. With \p SkipsAcceptedPadding no saving is worked out only to
/// be hidden, which spares a green run from reading any source.
static FindingList classFindings(const Program &Linked, const Inventory &Taken,
                                 const Config &Settings, Advisor &Advised,
                                 bool SkipsAcceptedPadding) {
  FindingList Findings;
  for (const ClassLayout *Class : Taken.Classes) {
    const BaselineClass *Entry = Taken.Entries.lookup(Class);
    const Budget *Limit = budgetFor(*Class, Entry, Settings);
    checkUnknown(*Class, Limit, Entry, Findings);
    checkAlignment(*Class, Findings);
    if (Class->Level == Certainty::Unknown)
      continue;
    if (Limit)
      checkBudget(*Class, *Limit, Advised, Findings);
    if (isOn(Settings, Rule::AvoidablePadding) &&
        !(SkipsAcceptedPadding && Entry && Entry->acceptsPadding()))
      checkPadding(*Class, Advised, Findings);
  }
  checkDuplicates(Linked, Taken.Classes, Findings);
  applySettings(Settings, Findings);
  return Findings;
}

std::vector<Finding> findingsToAccept(const Program &Linked,
                                      const Inventory &Taken,
                                      const Config &Settings,
                                      Advisor &Advised) {
  return classFindings(Linked, Taken, Settings, Advised,
                       /*SkipsAcceptedPadding=*/false);
}

/// One edit should get one finding. Padding in the class that grew becomes the
/// advice for its growth, and padding that only followed from it is left out,
/// unless the growth is the lesser finding.
static void addGrowth(Growth Grown, FindingList &Findings) {
  DenseMap<const ClassLayout *, Finding *> ByClass;
  for (Finding &Next : Grown.Findings)
    ByClass[Next.Class] = &Next;
  erase_if(Findings, [&](const Finding &Next) {
    if (Next.Kind != Rule::AvoidablePadding)
      return false;
    const ClassLayout *Cause = Grown.UnchangedSubclasses.lookup(Next.Class);
    Finding *Into = ByClass.lookup(Cause ? Cause : Next.Class);
    if (!Into || Into->Level < Next.Level)
      return false;
    if (!Cause) {
      Into->Fix = Next.Fix;
      auto &Notes = Into->Notes;
      Notes.insert(Notes.end() - 1, {{}, Next.Message, /*IsAdvice=*/true});
      Notes.insert(Notes.end() - 1, Next.Notes.begin(), Next.Notes.end());
    }
    return true;
  });
  std::ranges::move(Grown.Findings, std::back_inserter(Findings));
}

std::vector<Finding> applyRules(const Program &Linked, const Inventory &Taken,
                                const Config &Settings, Advisor &Advised) {
  FindingList Findings = classFindings(Linked, Taken, Settings, Advised,
                                       /*SkipsAcceptedPadding=*/true);
  erase_if(Findings, [&](const Finding &Next) {
    const BaselineClass *Entry = Taken.Entries.lookup(Next.Class);
    return Entry && Entry->accepts(Next);
  });
  Growth Grown = checkGrowth(Linked, Taken, Settings);
  applySettings(Settings, Grown.Findings);
  addGrowth(std::move(Grown), Findings);
  return Findings;
}

} // namespace objclayout
