#include "report/ClassTable.h"
#include "report/Escape.h"
#include "report/SourceLines.h"
#include "report/Wording.h"
#include "report/Writers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace objclayout {

static void writeClasses(raw_ostream &OS, const Report &Shown) {
  ClassTable Made = makeClassTable(Shown);
  Made.Classes.writeText(OS);
  OS << '\n';
  for (auto [Index, Cause] : enumerate(Made.Causes))
    OS << '[' << Index + 1 << "] " << Escaped{Cause} << '\n';
  if (!Made.Causes.empty())
    OS << '\n';
  for (auto [Title, Meaning] : Made.Legend)
    (OS << Toned{Title, Tone::Aside}).indent(11 - displayWidth(Title))
        << Meaning << '\n';
  OS << '\n';
}

/// Appends source text as it is shown, with tabs expanded.
static void appendSource(std::string &Shown, StringRef Source) {
  for (auto [Index, Part] : enumerate(to_vector(split(Source, '\t')))) {
    if (Index)
      Shown.append(8 - displayWidth(Shown) % 8, ' ');
    Shown += printable(Part);
  }
}

static void writeExcerpt(raw_ostream &OS, const Place &Where,
                         SourceLines &Sources) {
  // Generated code may be one line of megabytes, with a finding for each class.
  constexpr size_t Reach = 120;
  std::optional<SourceLines::Halves> Line = Sources.at(Where);
  if (!Line)
    return;
  std::string Shown = Line->Before.size() > Reach ? "..." : "";
  appendSource(Shown, Line->Before.take_back(Reach));
  size_t Caret = displayWidth(Shown);
  appendSource(Shown, Line->After.take_front(Reach));
  std::string Number = utostr(Where.Line);
  size_t Margin = std::max<size_t>(5, Number.size());
  OS << right_justify(Number, Margin) << " | " << Shown
     << (Line->After.size() > Reach ? "...\n" : "\n");
  (OS.indent(Margin) << " | ").indent(Caret) << Toned{"^", Tone::Good} << '\n';
}

static void writeLead(raw_ostream &OS, StringRef Where, Severity Level) {
  static constexpr Tone Tones[] = {Tone::Aside, Tone::Doubtful, Tone::Bad};
  if (!Where.empty())
    OS << Toned{printable(Where) + ": ", Tone::Strong};
  OS << Toned{severityName(Level), Tones[static_cast<size_t>(Level)]} << ": ";
}

static void writeFindings(raw_ostream &OS, const Report &Shown) {
  SourceLines Sources;
  for (const ReportedFinding &Found : *Shown.Findings) {
    const Finding &What = *Found.What;
    writeLead(OS, Shown.Shorten(What.Where), What.Level);
    OS << Toned{printable(Shown.Shorten(findingMessage(Found))), Tone::Strong}
       << " [" << ruleName(What.Kind) << "]\n";
    writeExcerpt(OS, What.Where, Sources);
    for (const Finding::Note &Note : findingNotes(Found)) {
      bool IsPlaced = !Note.Where.File.empty();
      writeLead(OS, Shown.Shorten(IsPlaced ? Note.Where : What.Where),
                Severity::Note);
      OS << Escaped{Shown.Shorten(Note.Message)} << '\n';
      if (IsPlaced && Note.Where != What.Where)
        writeExcerpt(OS, Note.Where, Sources);
    }
    OS << '\n';
  }
  OS << findingCounts(Shown) << ".\n";
}

void writeText(raw_ostream &OS, const Report &Shown) {
  if (Shown.Findings)
    writeFindings(OS, Shown);
  else if (!Shown.Rows.empty())
    writeClasses(OS, Shown);
  for (const std::string &Line : summaryLines(Shown))
    OS << Escaped{Line} << '\n';
}

} // namespace objclayout
