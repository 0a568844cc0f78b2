#include "Commands.h"
#include "Reporter.h"
#include "fix/Fixer.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runReport(const Options &Given, Analyzer &Inputs) {
  Expected<Reporter> Output = Reporter::create(Given);
  if (!Output)
    return Output.takeError();
  Expected<Analysis> Result = Inputs.analyze();
  if (!Result)
    return Result.takeError();
  Outcome Status = printProblems(Given, Result->Linked.Problems);
  Savings Saved(Result->Linked, editScope(Given.Request, Result->Sources));
  if (Error Failure = Output->write(Result->Linked, Saved))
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
