#include "Commands.h"
#include "report/ChangeWriters.h"
#include "support/Escape.h"
#include "support/Files.h"

using namespace llvm;

namespace objclayout {

static Expected<SavedReport> readReport(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  return parseReport(*Text, Path);
}

Expected<Outcome> runDiff(const Options &Given) {
  Expected<SavedReport> Old = readReport(Given.Operands[0]);
  if (!Old)
    return Old.takeError();
  Expected<SavedReport> New = readReport(Given.Operands[1]);
  if (!New)
    return New.takeError();
  Expected<Changes> Found = compareReports(*Old, *New);
  if (!Found)
    return Found.takeError();

  std::vector<Problem> Warnings;
  for (const std::string &Warning : Found->Warnings)
    Warnings.push_back({Severity::Warning, {}, printable(Warning)});
  Outcome Status = printProblems(Given, Warnings);
  if (Error Failure = writeOutput(Given, [&](raw_ostream &OS) {
        if (Given.OutputFormat == Format::Json)
          writeChangesAsJson(OS, *Found);
        else if (Given.OutputFormat == Format::Markdown)
          writeChangesAsMarkdown(OS, *Found);
        else
          writeChangesAsText(OS, *Found, Given.Width);
      }))
    return Failure;
  return Status;
}

} // namespace objclayout
