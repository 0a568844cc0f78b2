// One line for each finding, which GitHub Actions or Xcode pins to the source.

#include "report/Wording.h"
#include "report/Writers.h"
#include "support/Escape.h"
#include "support/Plural.h"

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
static std::string certainMessage(const ReportedFinding &Reported) {
  bool IsExact = Reported.Row.Class->Level == Certainty::Exact;
  return findingMessage(Reported) + (IsExact ? " (exact)" : "");
}

/// The runner makes annotations of the first ten commands of each level, so the
/// findings with the most bytes at stake come first.
void writeGitHub(raw_ostream &OS, const Report &Shown) {
  constexpr size_t MostAnnotations = 10;
  auto Findings = to_vector(make_pointer_range(*Shown.Findings));
  erase_if(Findings,
           [&](auto *Reported) { return Shown.hides(*Reported->What); });
  if (!Shown.IsOrderChosen)
    std::ranges::sort(Findings, {}, [](const ReportedFinding *Reported) {
      return std::pair(~Reported->What->Bytes, Reported);
    });

  std::map<Severity, size_t> Counts;
  for (const Problem &Met : Shown.Problems)
    if (Met.Level == Severity::Error) {
      writeCommand(OS, Met.Level, Met.Where, "objc-layout", Met.Message,
                   Shown.Shorten);
      ++Counts[Met.Level];
    }
  for (const ReportedFinding *Reported : Findings)
    ++Counts[Reported->What->Level];
  auto LeftOut = [&] {
    return sum_of(map_range(make_second_range(Counts), [&](size_t Count) {
      return Count - std::min(Count, MostAnnotations);
    }));
  };
  if (LeftOut()) {
    ++Counts[Severity::Note];
    writeCommand(
        OS, Severity::Note, {}, "objc-layout",
        "GitHub shows ten annotations of each level; this step's log has " +
            counted(LeftOut(), "more finding"),
        Shown.Shorten);
  }
  for (const ReportedFinding *Reported : Findings)
    writeCommand(OS, Reported->What->Level, Reported->What->Where,
                 ruleName(Reported->What->Kind),
                 certainMessage(*Reported) + notesText(*Reported, "\n"),
                 Shown.Shorten);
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
  for (const ReportedFinding &Reported : *Shown.Findings) {
    const Finding &What = *Reported.What;
    if (Shown.hides(What))
      continue;
    writeXcodeLead(OS, What.Where, What.Level)
        << Escaped{Shown.Shorten(certainMessage(Reported))} << " ["
        << ruleName(What.Kind) << "]\n";
    for (const Finding::Note &Note : findingNotes(Reported))
      writeXcodeLead(OS, Note.Where.File.empty() ? What.Where : Note.Where,
                     Severity::Note)
          << Escaped{Shown.Shorten(Note.Message)} << '\n';
  }
}

} // namespace objclayout
