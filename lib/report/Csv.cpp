#include "report/Wording.h"
#include "report/Writers.h"
#include "support/Escape.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {
namespace {

/// RFC 4180, with a bare line feed after each record.
class CsvWriter {
public:
  explicit CsvWriter(raw_ostream &OS) : OS(OS) {}

  template <typename... Ts> void fields(const Ts &...Values) {
    (field(Values), ...);
  }
  void endRecord() {
    OS << '\n';
    Separator = "";
  }

private:
  raw_ostream &next() { return OS << std::exchange(Separator, ","); }

  void field(StringRef Text) {
    // A spreadsheet would run a field that begins so as a formula.
    StringRef Lead = Text.ltrim(' ').take_front();
    bool IsFormula = !Lead.empty() && StringRef("=+-@").contains(Lead);
    StringRef Quote = Text.find_first_of(",;\"") == StringRef::npos ? "" : "\"";
    next() << Quote << (IsFormula ? "'" : "") << Escaped{Text, Syntax::Csv}
           << Quote;
  }
  void field(uint64_t Number) { next() << Number; }
  void field(std::optional<uint64_t> Number) {
    Number ? field(*Number) : field(StringRef());
  }

  raw_ostream &OS;
  StringRef Separator;
};

} // namespace

static StringRef flagText(Tristate Value) {
  return !Value ? "" : *Value ? "true" : "false";
}

/// "guessed-macro BETA; missing-header Kit/Kit.h"
static std::string assumptionsText(const ClassLayout &Class) {
  return join(map_range(Class.Assumptions,
                        [](const Assumption *Guess) {
                          return Guess->kindName().str() + " " + Guess->Subject;
                        }),
              "; ");
}

static void writeClass(CsvWriter &Csv, const Report &Shown,
                       const ReportRow &Row) {
  const ClassLayout &Class = *Row.Class;
  const TargetKey &Target = Shown.Targets[Row.Target];
  Csv.fields(Row.name(), Class.Facts->Superclass,
             Shown.Shorten(Class.Facts->Where.File),
             ifKnown(Class.Facts->Where.Line), Target.Arch, Target.Platform,
             Target.Runtime, Target.Allocator, certaintyName(Class.Level),
             Class.Why ? Shown.Shorten(Class.Why->text()) : "",
             Class.HiddenSuperclass);
  for (uint64_t Bytes :
       {Class.Slide, Class.Size.Unaligned, Class.Size.Aligned,
        Class.Size.Instance, Class.Size.Calloc, Class.OwnBytes, Row.Waste})
    Csv.fields(Row.ifSized(Bytes));
  if (Shown.showsSaving())
    Csv.fields(Row.ifSized(Row.Saving));
  if (Shown.HasHeap)
    Csv.fields(Row.Live.Count, Row.Live.Bytes, Row.ifSized(Row.freeableBytes()),
               Row.measuredSize(), flagText(Row.heapDisagrees()));
  Csv.fields(Shown.Shorten(assumptionsText(Class)), Row.BytesToSmallerClass);
  Csv.endRecord();
}

static void writeClasses(CsvWriter &Csv, const Report &Shown) {
  Csv.fields("name", "superclass", "file", "line", "arch", "platform",
             "runtime", "allocator", "certainty", "cause", "hiddenSuperclass",
             "slide", "unalignedInstanceSize", "alignedInstanceSize",
             "instanceSize", "callocSize", "ownBytes", "wasteBytes");
  if (Shown.showsSaving())
    Csv.fields("savingBytes");
  if (Shown.HasHeap)
    Csv.fields("instances", "totalBytes", "freeableBytes", "measuredSize",
               "heapDisagrees");
  Csv.fields("assumptions", "bytesToSmallerClass");
  Csv.endRecord();
  for (const ReportRow &Row : Shown.Rows)
    writeClass(Csv, Shown, Row);
}

static void writeFindings(CsvWriter &Csv, const Report &Shown) {
  Csv.fields("rule", "severity", "class", "file", "line", "column", "arch",
             "certainty", "bytes", "message", "fingerprint");
  if (Shown.HasHeap)
    Csv.fields("instances", "bytesAtStake");
  Csv.endRecord();
  for (const ReportedFinding &Reported : *Shown.Findings) {
    const Finding &What = *Reported.What;
    const ReportRow &Row = Reported.Row;
    Csv.fields(ruleName(What.Kind), severityName(What.Level), Row.name(),
               Shown.Shorten(What.Where.File), ifKnown(What.Where.Line),
               ifKnown(What.Where.Column), Shown.Targets[Row.Target].Arch,
               certaintyName(Row.Class->Level), What.Bytes,
               Shown.Shorten(What.Message + notesText(Reported, "; ")),
               What.Fingerprint);
    if (Shown.HasHeap)
      Csv.fields(Row.Live.Count, Reported.bytesAtStake());
    Csv.endRecord();
  }
}

void writeCsv(raw_ostream &OS, const Report &Shown) {
  CsvWriter Csv(OS);
  (Shown.Findings ? writeFindings : writeClasses)(Csv, Shown);
}

} // namespace objclayout
