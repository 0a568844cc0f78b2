#include "Commands.h"
#include "Reporter.h"
#include "commands/Check.h"
#include "report/Wording.h"
#include "support/Escape.h"
#include "support/Plural.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace objclayout {

/// The inputs' warnings are the same in every run, and whatever they mean for a
/// class is in its certainty. So more than a few are only counted.
static Outcome printCheckProblems(const Options &Given,
                                  const CheckResult &Result) {
  constexpr size_t MostWarnings = 2;
  auto IsAboutInputs = [&](const Problem &Met) {
    return Met.Level != Severity::Error && !is_contained(Result.Problems, Met);
  };
  std::vector<Problem> Problems = Result.Analysed.Linked.Problems;
  if (const size_t Count = count_if(Problems, IsAboutInputs);
      Count > MostWarnings && Given.Detail != Verbosity::Verbose) {
    erase_if(Problems, IsAboutInputs);
    Problems.push_back(
        {Severity::Note,
         {},
         "--verbose shows " + counted(Count, "message") + " about the inputs"});
  }
  return printProblems(Given, Problems);
}

static std::string asidesOf(const Options &Given, const CheckResult &Result) {
  const Coverage &Covered = Result.Covered;
  std::vector<std::string> Lines;
  // The other formats have a summary of their own.
  if (is_contained({Format::Csv, Format::Sarif, Format::GitHub},
                   Given.OutputFormat))
    Lines = coverageLines(Covered);
  if (Given.OutputFormat == Format::Text && Covered.HarmlessHoles &&
      Covered.BaselineFile.empty())
    Lines.push_back("Left alone: " + counted(Covered.HarmlessHoles, "class") +
                    " with holes, where rearranging frees nothing.");
  std::string Text;
  for (const std::string &Line : Lines)
    Text += printable(Given.Shorten(Line)) + '\n';
  return Text;
}

Expected<Outcome> runCheck(const Options &Given, Analyzer &Inputs) {
  Expected<Reporter> Output = Reporter::create(Given);
  if (!Output)
    return Output.takeError();
  CheckRequest Request = Given.Check;
  Request.Heap = Output->heap();
  auto Made = check(Inputs, Given.Settings, Request);
  if (!Made)
    return Made.takeError();
  CheckResult &Result = **Made;
  BuryPointer(std::move(*Made));

  const Outcome Status = printCheckProblems(Given, Result);
  if (Error Failure = Output->write(Result.Analysed.Linked, *Result.Saved,
                                    Result.Findings, &Result.Covered))
    return Failure;
  if (Given.Detail != Verbosity::Quiet)
    printAsides(Given, asidesOf(Given, Result));
  return std::max(Status, Result.HasFailed ? Outcome::Findings : Outcome::Done);
}

} // namespace objclayout
