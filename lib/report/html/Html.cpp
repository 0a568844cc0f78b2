// Fills the page in this folder with a report's data, for its scripts to draw.

#include "link/ByteMap.h"
#include "link/Placement.h"
#include "link/SystemSizes.h"
#include "report/AdviceWriters.h"
#include "report/Wording.h"
#include "report/Writers.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

static constexpr StringLiteral Page =
#include "HtmlPage.inc"
    ;

namespace {

/// Passes JSON on without a '<', which could end the script element around it.
class ScriptStream : public raw_ostream {
public:
  explicit ScriptStream(raw_ostream &Into) : Into(Into) {}
  ~ScriptStream() override { flush(); }

private:
  void write_impl(const char *Bytes, size_t Size) override {
    interleave(split(StringRef(Bytes, Size), '<'), Into, "\\u003c");
  }
  uint64_t current_pos() const override { return Into.tell(); }

  raw_ostream &Into;
};

} // namespace

/// Arrays, since keys would be most of the file. See readSpan in model.js.
static void writeSpans(JsonStream &Json, ArrayRef<Span> Spans, bool InDetail) {
  for (const Span &Each : Spans)
    Json.array([&] {
      Json.value(spanKindName(Each.Kind));
      Json.value(Each.Offset);
      Json.value(Each.Size);
      Json.value(text(Each.Label));
      if (!InDetail)
        return;
      Json.value(text(Each.Type));
      if (!Each.Note.empty() || !Each.Parts.empty())
        Json.value(text(Each.Note));
      if (!Each.Parts.empty())
        Json.array([&] { writeSpans(Json, Each.Parts, InDetail); });
    });
}

static void writeLayout(JsonStream &Json, const ClassLayout &Class,
                        bool InDetail) {
  Json.attribute("unaligned", Class.Size.Unaligned);
  Json.attribute("aligned", Class.Size.Aligned);
  Json.attribute("instance", Class.Size.Instance);
  Json.attribute("calloc", Class.Size.Calloc);
  Json.attributeArray("spans", [&] {
    writeSpans(Json, byteMap(Class, Inheritance::Folded), InDetail);
  });
}

static void writeFix(JsonStream &Json, const ReportRow &Row,
                     const PathShortener &Shorten) {
  if (!Row.WhyNoEdits.empty())
    Json.attribute("obstacle", text(Shorten(Row.WhyNoEdits)));
  const Saving *Best = Row.Fix;
  if (!Best)
    return;
  // A saving knows no system sizes, and both maps must start at the same one.
  ClassLayout Fixed = *Row.Class;
  Fixed.Facts = &Best->Facts;
  Fixed.Slide = Fixed.System
                    ? slideFor(Best->Facts.InstanceStart,
                               slideAlignment(Best->Facts), Fixed.InheritedSize)
                    : Best->Slide;
  measure(Fixed);
  Json.attribute("saving", Best->Bytes);

  writeStrings(Json, "steps",
               map_range(Best->Steps, [&](const Saving::Step &Step) {
                 return Shorten(Step.Text);
               }));
  Json.attributeObject("fixed",
                       [&] { writeLayout(Json, Fixed, /*InDetail=*/false); });
}

static void writeCertainty(JsonStream &Json, const ClassLayout &Class,
                           const PathShortener &Shorten) {
  Json.attribute("certainty", certaintyName(Class.Level));
  if (const std::vector<Cause> Causes = causesOf(Class); !Causes.empty())
    writeStrings(Json, "causes", map_range(Causes, [&](const Cause &Why) {
                   return Shorten(Why.text());
                 }));
  if (const std::string &Hidden = Class.withoutSystemSizes().HiddenSuperclass;
      !Hidden.empty())
    Json.attribute("hiddenSuperclass", text(Hidden));
  if (Class.System ? Class.System->Level != Certainty::Exact
                   : !Class.HiddenSuperclass.empty())
    Json.attribute("uncertainFrom", Class.Target->pointerSize() + 1);
  if (std::optional<SizeRange> Range = sizeRangeOf(Class))
    Json.attribute("range", {Range->Least.Calloc, Range->Most.Calloc});
}

static void writeRow(JsonStream &Json, const ReportRow &Row,
                     const PathShortener &Shorten) {
  const ClassLayout &Class = *Row.Class;
  Json.attribute("name", text(Row.name()));
  Json.attribute("superclass", text(Class.Facts->Superclass));
  Json.attribute("place", text(Shorten(fileAndLine(Class.Facts->Where))));
  Json.attribute("target", Row.Target);
  writeCertainty(Json, Class, Shorten);
  if (Row.Live.Count) {
    Json.attribute("instances", Row.Live.Count);
    Json.attribute("total", Row.Live.Bytes);
    Json.attribute("freeable", Row.freeableBytes());
    Json.attribute("measured", Row.measuredSize());
    Json.attribute("disagrees", Row.heapDisagrees());
  }
  if (!Row.isSized())
    return;
  Json.attribute("own", Class.OwnBytes);
  Json.attribute("waste", Row.Waste);
  if (Row.BytesToSmallerClass)
    Json.attribute("toSmaller", *Row.BytesToSmallerClass);
  writeLayout(Json, Class, /*InDetail=*/true);
}

/// The row of each class, with system sizes and without.
using RowIndices = DenseMap<const ClassLayout *, size_t>;

static void writeIndex(JsonStream &Json, StringRef Key, const RowIndices &Rows,
                       const ClassLayout *Class) {
  if (auto Row = Rows.find(Class); Row != Rows.end())
    Json.attribute(Key, Row->second);
}

/// The panel has the class's fix and advice in full, so the notes that retell
/// them are left out.
static void writeFinding(JsonStream &Json, const Finding &What,
                         const RowIndices &Rows, const PathShortener &Shorten) {
  std::string Notes;
  for (const Finding::Note &Note : What.Notes)
    if (!Note.IsAdvice)
      Notes += "\n" +
               (Note.Where.File.empty() ? "" : fileAndLine(Note.Where) + ": ") +
               Note.Message;
  Json.attribute("severity", severityName(What.Level));
  Json.attribute("rule", ruleName(What.Kind));
  Json.attribute("name", text(What.Class->Facts->Name));
  Json.attribute("place", text(Shorten(What.Where)));
  Json.attribute("bytes", What.Bytes);
  Json.attribute("message", text(Shorten(What.Message + Notes)));
  auto Listed = make_filter_range(What.Builds, [&](const Finding::Build &Each) {
    return Rows.contains(Each.Class);
  });
  writeObjects(Json, "builds", Listed, [&](const Finding::Build &Each) {
    writeIndex(Json, "classIndex", Rows, Each.Class);
    Json.attribute("message", text(Shorten(Each.Message + Notes)));
  });
}

static void writeData(JsonStream &Json, const Report &Shown) {
  RowIndices Rows(Shown.Rows.size());
  for (auto [Index, Row] : enumerate(Shown.Rows))
    for (const ClassLayout *Class :
         {Row.Class, &Row.Class->withoutSystemSizes()})
      Rows[Class] = Index;

  Json.attribute("hasHeap", Shown.HasHeap);
  writeStrings(Json, "summary", summaryLines(Shown));
  writeStrings(Json, "targets",
               map_range(Shown.Targets, std::mem_fn(&TargetKey::brief)));
  writeObjects(Json, "classes", Shown.Rows, [&](const ReportRow &Row) {
    writeRow(Json, Row, Shown.Shorten);
    writeFix(Json, Row, Shown.Shorten);
    writeIndex(Json, "superIndex", Rows, Row.Class->Super);
  });
  writeObjects(Json, "problems", Shown.Problems, [&](const Problem &Met) {
    Json.attribute("severity", severityName(Met.Level));
    Json.attribute("place", text(Shown.Shorten(Met.Where)));
    Json.attribute("message", text(Shown.Shorten(Met.Message)));
  });
  if (Shown.Ranked)
    writeObjects(Json, "advice", *Shown.Ranked, [&](const Advice &Each) {
      writeAdvice(Json, Each, Shown.Shorten);
      Json.attribute("gain", Each.gainText());
      Json.attributeArray("classIndices", [&] {
        for (const ClassLayout *Class : concat<const ClassLayout *const>(
                 ArrayRef(Each.Class), Each.AlsoFor))
          if (auto Row = Rows.find(Class); Row != Rows.end())
            Json.value(Row->second);
      });
    });
  if (Shown.Findings)
    writeObjects(Json, "findings", *Shown.Findings, [&](const auto &Reported) {
      writeFinding(Json, *Reported.What, Rows, Shown.Shorten);
    });
}

void writeHtml(raw_ostream &OS, const Report &Shown) {
  auto [Head, Tail] = Page.split("{{data}}");
  OS << Head;
  {
    ScriptStream Script(OS);
    JsonStream Json(Script);
    Json.object([&] { writeData(Json, Shown); });
  }
  OS << Tail;
}

} // namespace objclayout
