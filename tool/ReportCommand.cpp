#include "Commands.h"
#include "Reporter.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runReport(const Options &Given) {
  Expected<Reporter> Output = Reporter::create(Given);
  if (!Output)
    return Output.takeError();
  Expected<Analysis> Result = analyzeInputs(Given);
  if (!Result)
    return Result.takeError();
  Outcome Status = printProblems(Given, Result->Linked.Problems);
  if (Error Failure = Output->write(Result->Linked))
    return Failure;
  return Status;
}

} // namespace objclayout
