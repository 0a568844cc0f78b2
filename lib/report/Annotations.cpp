// One line for each finding, which GitHub Actions or Xcode pins to the source.

#include "report/Escape.h"
#include "report/Wording.h"
#include "report/Writers.h"

using namespace llvm;

namespace objclayout {

static void writeCommand(raw_ostream &OS, Severity Level, const Place &Where,
                         StringRef Title, StringRef Message,
                         const PathShortener &Shorten) {
  OS << "::" << (Level == Severity::Note ? "notice" : severityName(Level))
     << ' ';
  if (!Where.File.empty())
    OS << "file=" << Escaped{Shorten(Where.File), Syntax::GitHubProperty}
       << ',';
  if (Where.Line)
    OS << "line=" << Where.Line << ',';
  if (Where.Line && Where.Column)
    OS << "col=" << Where.Column << ',';
  OS << "title=" << Escaped{Title, Syntax::GitHubProperty}
     << "::" << Escaped{Shorten(Message), Syntax::GitHubMessage} << '\n';
}

/// The message with the certainty even if it is exact: no summary follows.
static std::string certainMessage(const ReportedFinding &Found) {
  bool IsExact = Found.Row && Found.Row->Class->Level == Certainty::Exact;
  return findingMessage(Found) + (IsExact ? " (exact)" : "");
}

void writeGitHub(raw_ostream &OS, const Report &Shown) {
  for (const Problem &Met : Shown.Problems)
    if (Met.Level == Severity::Error)
      writeCommand(OS, Met.Level, Met.Where, "objc-layout", Met.Message,
                   Shown.Shorten);
  for (const ReportedFinding &Found : *Shown.Findings)
    writeCommand(OS, Found.What->Level, Found.What->Where,
                 ruleName(Found.What->Kind),
                 certainMessage(Found) + notesText(Found, "\n"), Shown.Shorten);
}

/// Xcode finds a file only by its absolute path.
static raw_ostream &writeXcodeLead(raw_ostream &OS, const Place &Where,
                                   Severity Level) {
  if (!Where.File.empty())
    OS << Escaped{Where.File} << ':' << std::max(Where.Line, 1U) << ':'
       << std::max(Where.Column, 1U) << ": ";
  return OS << severityName(Level) << ": ";
}

void writeXcode(raw_ostream &OS, const Report &Shown) {
  for (const ReportedFinding &Found : *Shown.Findings) {
    const Finding &What = *Found.What;
    writeXcodeLead(OS, What.Where, What.Level)
        << Escaped{Shown.Shorten(certainMessage(Found))} << " ["
        << ruleName(What.Kind) << "]\n";
    for (const Finding::Note &Note : findingNotes(Found))
      writeXcodeLead(OS, Note.Where.File.empty() ? What.Where : Note.Where,
                     Severity::Note)
          << Escaped{Shown.Shorten(Note.Message)} << '\n';
  }
}

} // namespace objclayout
