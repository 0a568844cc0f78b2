// The findings of `check` for a terminal. A warning or an error looks like a
// compiler's. A note that fails nothing is one line, and only the first few are
// shown, so that a green run stays short.

#include "report/SourceLines.h"
#include "report/Table.h"
#include "report/Wording.h"
#include "report/Writers.h"
#include "support/Escape.h"
#include "support/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr size_t MaxBriefNotes = 3;

/// Findings of one level that share their cause; the first speaks for all.
struct FindingGroup {
  const ReportedFinding *First;
  SmallVector<StringRef, 0> OtherClasses;
};

class FindingsWriter {
public:
  FindingsWriter(raw_ostream &OS, const Report &Shown) : OS(OS), Shown(Shown) {}
  void write();

private:
  bool isBrief(const Finding &What) const {
    return Shown.Detail != Verbosity::Verbose && What.Level == Severity::Note &&
           !Shown.fails(What);
  }
  std::vector<FindingGroup> groupFindings() const;
  void writeLead(const Place &Where, Severity Level);
  void writeExcerpt(const Place &Where);
  void writeHeadline(const FindingGroup &Group);
  void writeDetails(const ReportedFinding &Reported);

  raw_ostream &OS;
  const Report &Shown;
  SourceLines Sources;
};

} // namespace

std::vector<FindingGroup> FindingsWriter::groupFindings() const {
  std::vector<FindingGroup> Groups;
  std::map<std::pair<Severity, StringRef>, size_t> ByCause;
  for (const ReportedFinding &Reported : *Shown.Findings) {
    const Finding &What = *Reported.What;
    if (Shown.hides(What))
      continue;
    size_t Index = Groups.size();
    if (!What.SharedCause.empty() && Shown.Detail != Verbosity::Verbose)
      Index = ByCause.try_emplace({What.Level, What.SharedCause}, Index)
                  .first->second;
    if (Index == Groups.size())
      Groups.push_back({&Reported});
    else
      Groups[Index].OtherClasses.push_back(What.Class->Facts->Name);
  }
  return Groups;
}

/// Appends source text as it is shown, with tabs expanded.
static void appendSource(std::string &Text, StringRef Source) {
  for (auto [Index, Part] : enumerate(to_vector(split(Source, '\t')))) {
    if (Index)
      Text.append(8 - displayWidth(Text) % 8, ' ');
    Text += printable(Part);
  }
}

void FindingsWriter::writeExcerpt(const Place &Where) {
  // Generated code may be one line of megabytes, with a finding for each class.
  constexpr size_t MostBytes = 120;
  std::optional<SourceLines::Halves> Line = Sources.at(Where);
  if (!Line)
    return;
  std::string Text = Line->Before.size() > MostBytes ? "..." : "";
  appendSource(Text, Line->Before.take_back(MostBytes));
  size_t Caret = displayWidth(Text);
  appendSource(Text, Line->After.take_front(MostBytes));
  std::string Number = utostr(Where.Line);
  size_t Margin = std::max<size_t>(5, Number.size());
  OS << right_justify(Number, Margin) << " | " << Text
     << (Line->After.size() > MostBytes ? "...\n" : "\n");
  (OS.indent(Margin) << " | ").indent(Caret) << Toned{"^", Tone::Good} << '\n';
}

void FindingsWriter::writeLead(const Place &Where, Severity Level) {
  if (!Where.File.empty())
    OS << Toned{printable(Shown.Shorten(Where)) + ": ", Tone::Strong};
  const Tone As = Level == Severity::Error     ? Tone::Bad
                  : Level == Severity::Warning ? Tone::Doubtful
                                               : Tone::Aside;
  OS << Toned{severityName(Level), As} << ": ";
}

void FindingsWriter::writeHeadline(const FindingGroup &Group) {
  const Finding &What = *Group.First->What;
  std::string Text = Shown.Shorten(findingMessage(*Group.First));
  if (!Group.OtherClasses.empty())
    Text += "; the same goes for " + someOf(Group.OtherClasses);
  writeLead(What.Where, What.Level);
  OS << Toned{printable(Text), isBrief(What) ? Tone::Plain : Tone::Strong}
     << " [" << ruleName(What.Kind) << "]\n";
}

void FindingsWriter::writeDetails(const ReportedFinding &Reported) {
  const Place &Where = Reported.What->Where;
  writeExcerpt(Where);
  for (const Finding::Note &Note : findingNotes(Reported)) {
    const bool IsPlaced = !Note.Where.File.empty();
    writeLead(IsPlaced ? Note.Where : Where, Severity::Note);
    OS << Escaped{Shown.Shorten(Note.Message)} << '\n';
    if (IsPlaced && Note.Where != Where)
      writeExcerpt(Note.Where);
  }
  OS << '\n';
}

void FindingsWriter::write() {
  const std::vector<FindingGroup> Groups = groupFindings();
  SmallVector<const FindingGroup *> Brief;
  for (const FindingGroup &Group : Groups) {
    if (isBrief(*Group.First->What)) {
      Brief.push_back(&Group);
      continue;
    }
    writeHeadline(Group);
    writeDetails(*Group.First);
  }
  if (Shown.Detail == Verbosity::Quiet)
    return;
  // Growth is what the change in hand did; other notes were there before it.
  std::ranges::sort(Brief, {}, [](const FindingGroup *Group) {
    return std::pair(Group->First->What->Kind != Rule::SizeGrowth, Group);
  });
  for (const FindingGroup *Group : ArrayRef(Brief).take_front(MaxBriefNotes))
    writeHeadline(*Group);
  OS << findingCounts(Shown)
     << (Brief.empty() ? ".\n" : "; --verbose shows all notes in full.\n");
}

void writeFindingsText(raw_ostream &OS, const Report &Shown) {
  FindingsWriter(OS, Shown).write();
}

} // namespace objclayout
