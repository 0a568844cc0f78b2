#include "report/ClassTable.h"
#include "report/Wording.h"
#include "report/Writers.h"
#include "support/Escape.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

static void writeClassTable(raw_ostream &OS, const Report &Shown) {
  ClassTable Made = makeClassTable(Shown);
  Made.Classes.writeMarkdown(OS);
  OS << '\n';
  for (auto [Index, Cause] : enumerate(Made.Causes))
    OS << "\\[" << Index + 1 << "\\] " << markdownProse(Cause) << "\n\n";
  for (auto [Title, Meaning] : Made.Legend)
    OS << "- **" << Title << "**: " << markdownProse(Meaning) << '\n';
  OS << '\n';
}

static void writeFindings(raw_ostream &OS, const Report &Shown) {
  Table Findings;
  Findings.addColumn("Severity", Table::Content::Prose);
  for (StringRef Title : {"Rule", "Class", "Place"})
    Findings.addColumn(Title, Table::Content::Code);
  Findings.addColumn("Bytes", Table::Content::Number);
  Findings.addColumn("Certainty", Table::Content::Prose);
  Findings.addColumn("Message", Table::Content::Prose);
  for (const ReportedFinding &Reported : *Shown.Findings) {
    const Finding &What = *Reported.What;
    Findings.addCell(severityName(What.Level));
    Findings.addCell(ruleName(What.Kind));
    Findings.addCell(Reported.Row.name());
    Findings.addCell(Shown.Shorten(fileAndLine(What.Where)));
    Findings.addCell(utostr(What.Bytes));
    Findings.addCell(certaintyName(What.Class->Level));
    Findings.addCell(
        Shown.Shorten(findingMessage(Reported) + notesText(Reported, "; ")));
  }
  Findings.writeMarkdown(OS);
  OS << '\n';
}

void writeMarkdown(raw_ostream &OS, const Report &Shown) {
  if (Shown.Findings) {
    OS << "### objc-layout: " << findingCounts(Shown) << "\n\n";
    if (!Shown.Findings->empty())
      writeFindings(OS, Shown);
  } else if (!Shown.Rows.empty()) {
    writeClassTable(OS, Shown);
  }
  // A figure that is missing must not pass for a figure that is fine.
  for (const Problem &Met : Shown.Problems)
    if (Met.Level == Severity::Error)
      OS << "**Error** " << markdownCode(Shown.Shorten(Met.Where)) << ": "
         << markdownProse(Shown.Shorten(Met.Message)) << "\n\n";
  interleave(
      summaryLines(Shown), OS,
      [&](StringRef Line) { OS << markdownProse(Line) << '\n'; }, "\n");
}

} // namespace objclayout
