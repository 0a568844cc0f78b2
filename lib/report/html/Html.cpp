// Fills the page in this folder with a report's data, for its scripts to draw.

#include "link/ByteMap.h"
#include "report/Json.h"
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

/// Arrays, since keys would be most of the file. See readSpan in map.js.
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
  const Saving *Best = Row.Fix;
  if (!Best)
    return;
  ClassLayout Fixed = Row.Class->withoutSystemSizes();
  Fixed.Facts = &Best->Facts;
  Fixed.Slide = Best->Slide;
  Fixed.Size = Best->Size;
  Json.attribute("saving", Best->Bytes);
  writeStrings(Json, "steps",
               map_range(Best->Steps, [&](const Saving::Step &Step) {
                 return Shorten(Step.Text);
               }));
  Json.attributeObject("fixed",
                       [&] { writeLayout(Json, Fixed, /*InDetail=*/false); });
}

static void writeRow(JsonStream &Json, const ReportRow &Row,
                     const PathShortener &Shorten) {
  const ClassLayout &Class = *Row.Class;
  Json.attribute("name", text(Row.name()));
  Json.attribute("superclass", text(Class.Facts->Superclass));
  Json.attribute("place", text(Shorten(fileAndLine(Class.Facts->Where))));
  Json.attribute("target", Row.Target);
  Json.attribute("certainty", certaintyName(Class.Level));
  if (Class.Why)
    Json.attribute("cause", text(Shorten(Class.Why->text())));
  if (!Class.HiddenSuperclass.empty())
    Json.attribute("hiddenSuperclass", text(Class.HiddenSuperclass));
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
  writeLayout(Json, Class, /*InDetail=*/true);
}

static void writeData(JsonStream &Json, const Report &Shown) {
  DenseMap<const ClassLayout *, size_t> Indices(Shown.Rows.size());
  for (auto [Index, Row] : enumerate(Shown.Rows))
    Indices[Row.Class] = Index;
  auto WriteIndex = [&](StringRef Key, const ClassLayout *Class) {
    if (auto Found = Indices.find(Class); Found != Indices.end())
      Json.attribute(Key, Found->second);
  };

  Json.attribute("hasHeap", Shown.HasHeap);
  writeStrings(Json, "summary", summaryLines(Shown));
  writeStrings(Json, "targets",
               map_range(Shown.Targets, std::mem_fn(&TargetKey::brief)));
  writeObjects(Json, "classes", Shown.Rows, [&](const ReportRow &Row) {
    writeRow(Json, Row, Shown.Shorten);
    writeFix(Json, Row, Shown.Shorten);
    WriteIndex("superIndex", Row.Class->Super);
  });
  writeObjects(Json, "problems", Shown.Problems, [&](const Problem &Met) {
    Json.attribute("severity", severityName(Met.Level));
    Json.attribute("place", text(Shown.Shorten(Met.Where)));
    Json.attribute("message", text(Shown.Shorten(Met.Message)));
  });
  if (Shown.Findings)
    writeObjects(Json, "findings", *Shown.Findings, [&](const auto &Found) {
      Json.attribute("severity", severityName(Found.What->Level));
      Json.attribute("rule", ruleName(Found.What->Kind));
      Json.attribute("place", text(Shown.Shorten(Found.What->Where)));
      Json.attribute("bytes", Found.What->Bytes);
      Json.attribute("message", text(Shown.Shorten(findingMessage(Found) +
                                                   notesText(Found, "\n"))));
      WriteIndex("classIndex", Found.What->Class);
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
