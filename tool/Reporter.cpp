#include "Reporter.h"
#include "Commands.h"
#include "report/AdviceWriters.h"
#include "report/Writers.h"

using namespace llvm;

namespace objclayout {

Expected<Reporter> Reporter::create(const Options &Given) {
  Reporter Result(Given);
  Result.Request.Shorten = Given.Shorten;
  Result.Request.WantsSavings = Given.OutputFormat == Format::Html;
  Result.Request.WantsAdvice =
      Given.Run == Command::Advise || Given.OutputFormat == Format::Html;
  if (!Given.SortKey.empty())
    if (Error Failure = parseSortKey(Given.SortKey, !Given.HeapFile.empty())
                            .moveInto(Result.Request.Order))
      return Failure;
  if (!Given.HeapFile.empty())
    if (Error Failure =
            readHeapListing(Given.HeapFile).moveInto(Result.Request.Heap))
      return Failure;
  return Result;
}

static void writeAs(Format Chosen, raw_ostream &OS, const Report &Shown) {
  switch (Chosen) {
  case Format::Text:
    return Shown.Ranked ? writeAdviceText(OS, Shown) : writeText(OS, Shown);
  case Format::Json:
    return writeJson(OS, Shown);
  case Format::Csv:
    return writeCsv(OS, Shown);
  case Format::Markdown:
    return Shown.Ranked ? writeAdviceMarkdown(OS, Shown)
                        : writeMarkdown(OS, Shown);
  case Format::Html:
    return writeHtml(OS, Shown);
  case Format::Sarif:
    return writeSarif(OS, Shown, OBJCLAYOUT_VERSION);
  case Format::GitHub:
    return writeGitHub(OS, Shown);
  case Format::Xcode:
    return writeXcode(OS, Shown);
  }
}

Error Reporter::write(const Program &Linked, Savings &Saved,
                      std::optional<ArrayRef<Finding>> Findings,
                      const Coverage *Covered) const {
  Report Shown = makeReport(Linked, Saved, Findings, Request);
  Shown.Covered = Covered;
  Shown.FailOn = Given->Check.FailOn;
  Shown.Detail = Given->Detail;
  Shown.Width = Given->Width;
  return writeOutput(*Given, [&](raw_ostream &OS) {
    writeAs(Given->OutputFormat, OS, Shown);
  });
}

} // namespace objclayout
