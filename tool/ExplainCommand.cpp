#include "Commands.h"
#include "commands/Explain.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runExplain(const Options &Given, Analyzer &Inputs) {
  StringRef Name = Given.Operands.front();
  Name.consume_front("struct ");
  Expected<ExplainResult> Result = explainName(Inputs, Name);
  if (!Result)
    return Result.takeError();
  const Outcome Status = printProblems(Given, Result->Source.Linked.Problems);
  if (Result->Subject.empty())
    return nameNotFound(Name, Result->Source.Linked);
  if (Error Failure = writeOutput(Given, [&](raw_ostream &OS) {
        Given.OutputFormat == Format::Json
            ? writeJson(OS, Result->Subject, Given.Shorten)
            : writeText(OS, Result->Subject, Given.Sections, Given.Shorten);
      }))
    return Failure;
  return Status;
}

} // namespace objclayout
