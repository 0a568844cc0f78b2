#include "Commands.h"
#include "macho/MachOReader.h"
#include "report/VerificationReport.h"
#include <map>

using namespace llvm;

namespace objclayout {

static Expected<std::vector<UnitFacts>> readBinaries(const Options &Given) {
  if (Given.Binaries.empty())
    return createStringError("verify needs --binary FILE");
  std::vector<UnitFacts> Units;
  for (const std::string &Path : Given.Binaries) {
    Expected<std::vector<UnitFacts>> Read = readBinary(Path);
    if (!Read)
      return Read.takeError();
    std::ranges::move(*Read, std::back_inserter(Units));
  }
  return Units;
}

/// One triple for each architecture and platform that has classes and that
/// --arch allows. Empty if the user chose a target.
static std::vector<std::string> targetsToAdopt(const ProjectRequest &Request,
                                               ArrayRef<UnitFacts> Binaries) {
  auto ChoosesTarget = [](StringRef Flag) {
    return Flag == "-target" || Flag == "-arch" || Flag.starts_with("--target");
  };
  if (!Request.Targets.empty() || any_of(Request.ExtraFlags, ChoosesTarget))
    return {};
  std::map<std::string, std::string> Triples;
  for (const UnitFacts &Unit : Binaries) {
    Machine Built{Triple(Unit.Triple)};
    if (!Unit.Classes.empty() &&
        (Request.Archs.empty() ||
         is_contained(Request.Archs, Built.archName())))
      Triples.emplace(Built.archName() + Built.platformName(), Unit.Triple);
  }
  auto Values = make_second_range(Triples);
  return {Values.begin(), Values.end()};
}

static bool sharesATarget(const Program &Linked,
                          ArrayRef<std::string> Triples) {
  return any_of(Linked.Listed, [&](const ClassLayout *Class) {
    return any_of(Triples, [&](const std::string &Name) {
      Machine Built{Triple(Name)};
      return Built.archName() == Class->Target->archName() &&
             Built.platformName() == Class->Target->platformName();
    });
  });
}

/// A database's own targets are kept if the binary has one of them. Otherwise
/// the sources are compiled as the binary was.
static Expected<Analysis> analyzeAsBuilt(const Options &Given,
                                         ArrayRef<UnitFacts> Binaries) {
  const ProjectRequest &Sources = Given.Request.Sources;
  std::vector<std::string> Triples = targetsToAdopt(Sources, Binaries);
  if (Triples.empty())
    return analyzeInputs(Given);
  if (!Sources.Databases.empty() || Sources.Inputs.empty()) {
    Expected<Analysis> AsGiven = analyzeInputs(Given);
    if (!AsGiven || sharesATarget(AsGiven->Linked, Triples))
      return AsGiven;
  }
  ProjectRequest Retargeted = Sources;
  Retargeted.Archs.clear();
  Retargeted.Targets = std::move(Triples);
  return analyzeInputs(Given, Retargeted);
}

Expected<Outcome> runVerify(const Options &Given) {
  Expected<std::vector<UnitFacts>> Binaries = readBinaries(Given);
  if (!Binaries)
    return Binaries.takeError();
  Expected<Analysis> Sources = analyzeAsBuilt(Given, *Binaries);
  if (!Sources)
    return Sources.takeError();
  Verification Found = verify(Sources->Linked, *Binaries, [&](StringRef Name) {
    return Given.Classes.empty() || Given.Classes.matches(Name);
  });

  std::vector<Problem> Problems = Sources->Linked.Problems;
  for (const UnitFacts &Unit : *Binaries)
    append_range(Problems, Unit.Problems);
  sort(Problems);
  Problems.erase(llvm::unique(Problems), Problems.end());
  Outcome Status = printProblems(Given, Problems);
  if (Error Failure = writeOutput(Given, [&](raw_ostream &OS) {
        if (Given.OutputFormat == Format::Json)
          writeVerificationJson(Found, Problems, Given.Shorten, OS);
        else
          writeVerificationText(Found, Given.Shorten, OS);
      }))
    return Failure;
  return std::max(Status, Found.passed() ? Outcome::Done : Outcome::Findings);
}

} // namespace objclayout
