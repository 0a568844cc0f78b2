#include "report/Wording.h"
#include "link/SystemSizes.h"
#include "support/Plural.h"
#include "support/Spelling.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

static std::string targetLine(const Report &Shown, unsigned Target) {
  std::array<size_t, 4> Counts{};
  for (const ReportRow &Row : Shown.Rows)
    if (Row.Target == Target)
      ++Counts[static_cast<size_t>(Row.Class->Level)];
  auto [Exact, Estimates, LowerBounds, Unknown] = Counts;
  std::string Text =
      counted(Exact + Estimates + LowerBounds + Unknown, "class") + " on " +
      Shown.Targets[Target].text() + ": " + utostr(Exact) + " exact";
  if (Estimates)
    Text += ", " + counted(Estimates, "estimate");
  if (LowerBounds)
    Text += ", " + counted(LowerBounds, "lower bound");
  if (Unknown)
    Text += ", " + utostr(Unknown) + " unknown";
  return Text + ".";
}

static void addHeapLines(const Report &Shown, std::vector<std::string> &Lines) {
  // A listing has one figure for a name, however many rows have that name.
  struct Named {
    HeapRow Live;
    uint64_t Freeable = 0;
    bool Agrees = false;
  };
  DenseMap<StringRef, Named> ByName;
  for (const ReportRow &Row : Shown.Rows) {
    if (!Row.Live.Count)
      continue;
    Named &Class = ByName[Row.name()];
    Class = {Row.Live, std::max(Class.Freeable, Row.freeableBytes()),
             Class.Agrees || !Row.heapDisagrees()};
  }
  if (ByName.empty())
    return Lines.push_back("The heap listing has none of these classes.");
  uint64_t Count = 0, Bytes = 0, Freeable = 0, Disagreeing = 0;
  for (const Named &Class : make_second_range(ByName)) {
    Count = SaturatingAdd(Count, Class.Live.Count);
    Bytes = SaturatingAdd(Bytes, Class.Live.Bytes);
    Freeable = SaturatingAdd(Freeable, Class.Freeable);
    Disagreeing += !Class.Agrees;
  }
  Lines.push_back("Heap: " + counted(Count, "live instance") + " in " +
                  counted(Bytes, "byte") + ", of which fixes would free " +
                  utostr(Freeable) + ".");
  if (Disagreeing)
    Lines.push_back("The measured allocation disagrees with ours for " +
                    counted(Disagreeing, "class") +
                    ": check that --arch, --os-version and the sources match "
                    "the process.");
}

static std::string omittedLine(ArrayRef<const OmittedClass *> Omitted) {
  SmallVector<StringRef> Names;
  SmallSetVector<StringRef, 4> Subjects;
  for (const OmittedClass *Class : Omitted) {
    Names.push_back(Class->Name);
    Subjects.insert(Class->Guess->Subject);
  }
  return "Not shown: " + counted(Names.size(), "class") + " (" + someOf(Names) +
         ") removed by an #if that turns on a guess about " +
         someOf(Subjects.getArrayRef()) + ".";
}

/// "2 new (A, B)"
static void addCount(SmallVectorImpl<std::string> &Parts, StringRef What,
                     ArrayRef<std::string> Names) {
  if (!Names.empty())
    Parts.push_back(utostr(Names.size()) + " " + What.str() + " (" +
                    someOf(to_vector_of<StringRef>(Names)) + ")");
}

static std::string baselineLine(const Coverage &Covered) {
  if (Covered.BaselineFile.empty())
    return "Growth is not checked: there is no baseline, which "
           "--update-baseline writes.";
  SmallVector<std::string> Parts;
  if (Covered.Recorded) {
    Parts.push_back("Wrote " + Covered.BaselineFile + ": " +
                    counted(*Covered.Recorded, "class") + " recorded");
  } else {
    Parts.push_back(counted(Covered.Compared, "class") + " compared with " +
                    Covered.BaselineFile);
    addCount(Parts, "not compared, for want of a size", Covered.NotCompared);
    addCount(Parts, "new", Covered.Added);
  }
  std::vector<std::string> Renamed;
  Renamed.reserve(Covered.Renamed.size());
  for (const auto &[Old, New] : Covered.Renamed)
    Renamed.push_back(join_items(" to ", Old, New));
  addCount(Parts, "renamed", Renamed);
  addCount(Parts, "gone", Covered.Removed);
  if (Covered.Accepted || Covered.Recorded)
    Parts.push_back(counted(Covered.Accepted, "finding") + " accepted");
  return join(Parts, ", ") + ".";
}

std::vector<std::string> coverageLines(const Coverage &Covered) {
  std::vector<std::string> Lines{baselineLine(Covered)};
  SmallVector<std::string> Parts;
  if (!Covered.Vendored.empty())
    Parts.push_back(
        counted(sum_of(make_second_range(Covered.Vendored)), "vendored class") +
        " in " +
        someOf(to_vector_of<StringRef>(make_first_range(Covered.Vendored))) +
        " (see --vendored)");
  addCount(Parts,
           "with a baseline entry or a budget, but excluded or not reported",
           Covered.LeftOut);
  if (!Covered.OtherTargets.empty() && !Covered.Recorded)
    Parts.push_back("the baseline's classes for " +
                    join(Covered.OtherTargets, " and ") +
                    ", which this run does not build");
  if (!Parts.empty())
    Lines.push_back("Not checked: " + join(Parts, "; ") + ".");
  return Lines;
}

std::vector<std::string> summaryLines(const Report &Shown) {
  std::vector<std::string> Lines;
  if (Shown.Targets.empty())
    Lines.emplace_back("No classes.");
  for (unsigned Target = 0; Target < Shown.Targets.size(); ++Target)
    Lines.push_back(targetLine(Shown, Target));
  if (!Shown.Omitted.empty())
    Lines.push_back(omittedLine(Shown.Omitted));
  if (Shown.HasHeap && !Shown.Targets.empty())
    addHeapLines(Shown, Lines);
  if (Shown.Covered) {
    for (const std::string &Line : coverageLines(*Shown.Covered))
      Lines.push_back(Shown.Shorten(Line));
    return Lines;
  }
  size_t Curable = count_if(Shown.Rows, [](const ReportRow &Row) {
    return Row.Class->Level == Certainty::LowerBound &&
           !Row.Class->HiddenSuperclass.empty();
  });
  if (Curable)
    Lines.push_back("To cure " + counted(Curable, "lower bound") +
                    ", run the code that 'objc-layout snapshot' prints and "
                    "pass its output to --superclass-sizes.");
  return Lines;
}

std::vector<Cause> causesOf(const ClassLayout &Class) {
  std::vector<Cause> Causes;
  if (!isComplete(Class.Level))
    Causes.push_back(*Class.Why);
  // That cause may be the table's least size, which is an assumption too.
  const bool GivesSystemSize =
      Class.System && !Causes.empty() &&
      Causes[0].Reason == systemBoundCause(*Class.System).Reason;
  for (const Assumption *Guess : Class.Assumptions)
    if (!GivesSystemSize || Guess->Kind != Assumption::Form::SystemSize)
      Causes.push_back(Guess->cause());
  return Causes;
}

std::string findingCounts(const Report &Shown) {
  SmallVector<std::string> Parts;
  for (Severity Level : {Severity::Error, Severity::Warning, Severity::Note})
    if (size_t Count = count_if(*Shown.Findings, [&](const auto &Reported) {
          return Reported.What->Level == Level;
        }))
      Parts.push_back(counted(Count, severityName(Level)));
  if (Parts.empty())
    return "No findings";
  std::string Last = Parts.pop_back_val();
  return Parts.empty() ? Last : join(Parts, ", ") + " and " + Last;
}

std::string findingMessage(const ReportedFinding &Reported) {
  const std::string &Message = Reported.What->Message;
  const ClassLayout &Class = *Reported.Row.Class;
  if (Class.Level == Certainty::Exact ||
      Reported.What->Kind == Rule::UnknownLayout)
    return Message;
  std::string Text = Message + " (" + certaintyName(Class.Level).str();
  if (Class.Level == Certainty::Estimate)
    Text += ": " + Class.Why->Reason;
  else if (Reported.Row.isSized() && !Class.HiddenSuperclass.empty())
    Text += ": " + Class.HiddenSuperclass + " hides its ivars";
  return Text + ")";
}

std::vector<Finding::Note> findingNotes(const ReportedFinding &Reported) {
  std::vector<Finding::Note> Notes = Reported.What->Notes;
  const ReportRow &Row = Reported.Row;
  if (!Row.Live.Count)
    return Notes;
  std::string Text = "the heap has " + counted(Row.Live.Count, "instance") +
                     " in " + counted(Row.Live.Bytes, "byte");
  if (Reported.bytesAtStake())
    Text += ", with " + utostr(Reported.bytesAtStake()) + " at stake";
  if (Row.heapDisagrees())
    Text += "; the measured allocation of " + utostr(*Row.measuredSize()) +
            " disagrees with our " + utostr(Row.Class->Size.Calloc);
  Notes.push_back({{}, Text});
  return Notes;
}

std::string notesText(const ReportedFinding &Reported, StringRef Separator) {
  std::string Text;
  for (const Finding::Note &Note : findingNotes(Reported)) {
    bool IsElsewhere =
        !Note.Where.File.empty() && Note.Where != Reported.What->Where;
    Text += Separator.str() +
            (IsElsewhere ? placeText(Note.Where) + ": " : "") +
            "note: " + Note.Message;
  }
  return Text;
}

} // namespace objclayout
