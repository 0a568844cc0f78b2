#include "Commands.h"
#include "Reporter.h"
#include "fix/Fixer.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runReport(const Options &Given, Analyzer &Inputs) {
  Expected<Reporter> Output = Reporter::create(Given);
  if (!Output)
    return Output.takeError();
  // Freeing these piece by piece would only delay the exit.
  Analysis &Result = *new Analysis;
  BuryPointer(&Result);
  if (Error Failure = Inputs.analyze().moveInto(Result))
    return Failure;
  Outcome Status = printProblems(Given, Result.Linked.Problems);
  Savings &Saved =
      *new Savings(Result.Linked, editScope(Given.Request, Result.Sources));
  BuryPointer(&Saved);
  if (Error Failure = Output->write(Result.Linked, Saved))
    return Failure;
  return Status;
}

Expected<Outcome> runEmitFacts(const Options &Given, Analyzer &Inputs) {
  Expected<FactsFile> Facts = Inputs.collectFacts();
  if (!Facts)
    return Facts.takeError();
  if (Error Failure = checkOutput(Given, Given.FactsFile))
    return Failure;
  if (Error Failure = writeFactsFile(Given.FactsFile, *Facts))
    return Failure;
  std::vector<Problem> Problems;
  for (const LinkInput &Input : Facts->Units)
    append_range(Problems, Input.Unit->Problems);
  mergeProblems(Problems, Facts->Problems);
  return printProblems(Given, Problems);
}

} // namespace objclayout
