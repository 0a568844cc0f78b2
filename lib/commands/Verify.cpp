#include "commands/Verify.h"
#include "macho/MachOReader.h"
#include <map>

using namespace llvm;

namespace objclayout {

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

/// A build's own targets are kept if the binary has one of them. Otherwise the
/// sources are compiled as the binary was.
static Expected<Analysis> analyzeAsBuilt(Analyzer &Inputs,
                                         ArrayRef<UnitFacts> Binaries) {
  const ProjectRequest &Sources = Inputs.request().Sources;
  std::vector<std::string> Triples = targetsToAdopt(Sources, Binaries);
  if (Triples.empty())
    return Inputs.analyze();
  if (!Sources.Databases.empty() || Sources.Inputs.empty()) {
    Expected<Analysis> AsGiven = Inputs.analyze();
    if (!AsGiven || sharesATarget(AsGiven->Linked, Triples))
      return AsGiven;
  }
  AnalysisRequest Retargeted = Inputs.request();
  Retargeted.Sources.Archs.clear();
  Retargeted.Sources.Targets = std::move(Triples);
  return Analyzer(std::move(Retargeted)).analyze();
}

Expected<VerifyResult> verifyAgainst(Analyzer &Inputs,
                                     ArrayRef<std::string> BinaryPaths) {
  std::vector<UnitFacts> Binaries;
  for (const std::string &Path : BinaryPaths) {
    Expected<std::vector<UnitFacts>> Units = readBinary(Path);
    if (!Units)
      return Units.takeError();
    std::ranges::move(*Units, std::back_inserter(Binaries));
  }
  Expected<Analysis> Sources = analyzeAsBuilt(Inputs, Binaries);
  if (!Sources)
    return Sources.takeError();
  VerifyResult Result{verify(Sources->Linked, Binaries, [&](StringRef Name) {
    return Inputs.request().Selection.includesName(Name);
  })};
  for (const UnitFacts &Unit : Binaries)
    append_range(Result.Problems, Unit.Problems);
  mergeProblems(Result.Problems, Sources->Linked.Problems);
  return Result;
}

} // namespace objclayout
