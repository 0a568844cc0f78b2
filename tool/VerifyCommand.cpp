#include "Commands.h"
#include "commands/Verify.h"
#include "report/VerificationReport.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runVerify(const Options &Given, Analyzer &Inputs) {
  if (Given.Binaries.empty())
    return createStringError("verify needs --binary FILE");
  Expected<VerifyResult> Result = verifyAgainst(Inputs, Given.Binaries);
  if (!Result)
    return Result.takeError();
  const Verification &Comparison = Result->Comparison;
  const Outcome Status = printProblems(Given, Result->Problems);
  if (Error Failure = writeOutput(Given, [&](raw_ostream &OS) {
        if (Given.OutputFormat == Format::Json)
          writeVerificationJson(Comparison, Result->Problems, Given.Shorten,
                                OS);
        else
          writeVerificationText(Comparison, Given.Shorten, OS);
      }))
    return Failure;
  return std::max(Status,
                  Comparison.passed() ? Outcome::Done : Outcome::Findings);
}

} // namespace objclayout
