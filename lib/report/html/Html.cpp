// Fills the page in this folder with a report's data, which page.js then draws.

#include "pack/Packing.h"
#include "pack/Plan.h"
#include "report/ByteMap.h"
#include "report/JsonWriter.h"
#include "report/Wording.h"
#include "report/Writers.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace objclayout {

static constexpr StringLiteral Page =
#include "HtmlPage.inc"
    ;

/// Arrays, since keys would be most of the file. See readSpan in map.js.
static void writeSpans(JsonWriter &Json, ArrayRef<Span> Spans, bool InDetail) {
  Json.array([&] {
    for (const Span &Each : Spans)
      Json.array([&] {
        Json.value(spanKindName(Each.Kind));
        Json.value(Each.Offset);
        Json.value(Each.Size);
        Json.value(Each.Label);
        if (!InDetail)
          return;
        Json.value(Each.Type);
        Json.value(Each.Note);
        if (!Each.Parts.empty())
          writeSpans(Json, Each.Parts, InDetail);
      });
  });
}

static void writeLayout(JsonWriter &Json, const ClassLayout &Class,
                        bool InDetail) {
  Json.field("unaligned", Class.Size.Unaligned);
  Json.field("aligned", Class.Size.Aligned);
  Json.field("instance", Class.Size.Instance);
  Json.field("calloc", Class.Size.Calloc);
  writeSpans(Json.key("spans"), byteMap(Class, Inheritance::Folded), InDetail);
}

static void writeFix(JsonWriter &Json, const ClassLayout &Class) {
  std::optional<Packing> Best = bestPacking(Class);
  if (!Best)
    return;
  ClassLayout Fixed = Class;
  Fixed.Facts = &Best->Facts;
  Fixed.Slide = Best->Slide;
  Fixed.Size = Best->Size;
  Json.field("saving", bytesFreed(Class, Best->Size.Unaligned));
  Json.key("steps").values(Best->Steps);
  Json.key("fixed").object(
      [&] { writeLayout(Json, Fixed, /*InDetail=*/false); });
}

static void writeClass(JsonWriter &Json, const ReportRow &Row) {
  const ClassLayout &Class = *Row.Class;
  Json.field("name", Row.name());
  Json.field("superclass", Class.Facts->Superclass);
  Json.field("place",
             displayPlace({Class.Facts->Where.File, Class.Facts->Where.Line}));
  Json.field("target", Row.Target);
  Json.field("certainty", certaintyName(Class.Level));
  if (Class.Why)
    Json.field("cause", Class.Why->text());
  if (!Class.HiddenSuperclass.empty())
    Json.field("hiddenSuperclass", Class.HiddenSuperclass);
  if (Row.Live.Count) {
    Json.field("instances", Row.Live.Count);
    Json.field("total", Row.Live.Bytes);
    Json.field("freeable", Row.freeableBytes());
    Json.field("measured", Row.measuredSize());
    Json.field("disagrees", Row.heapDisagrees());
  }
  if (!Row.isSized())
    return;
  Json.field("own", Class.OwnBytes);
  Json.field("waste", Row.Waste);
  writeLayout(Json, Class, /*InDetail=*/true);
  writeFix(Json, Class);
}

static void writeData(JsonWriter &Json, const Report &Shown) {
  DenseMap<const ClassLayout *, size_t> Indices(Shown.Rows.size());
  for (auto [Index, Row] : enumerate(Shown.Rows))
    Indices[Row.Class] = Index;
  auto WriteIndex = [&](StringRef Key, const ClassLayout *Class) {
    if (auto Found = Indices.find(Class); Found != Indices.end())
      Json.field(Key, Found->second);
  };

  Json.field("hasHeap", Shown.HasHeap);
  Json.key("summary").values(summaryLines(Shown));
  Json.key("targets").values(map_range(Shown.Targets, [](const auto &Target) {
    return Target.Arch + " " + Target.Platform;
  }));
  Json.key("classes").records(Shown.Rows, [&](const ReportRow &Row) {
    writeClass(Json, Row);
    WriteIndex("superIndex", Row.Class->Super);
  });
  Json.key("problems").records(Shown.Problems, [&](const Problem &Met) {
    Json.field("severity", severityName(Met.Level));
    Json.field("place", displayPlace(Met.Where));
    Json.field("message", Met.Message);
  });
  if (Shown.Findings)
    Json.key("findings").records(*Shown.Findings, [&](const auto &Found) {
      Json.field("severity", severityName(Found.What->Level));
      Json.field("rule", Found.What->Rule);
      Json.field("place", displayPlace(Found.What->Where));
      Json.field("bytes", Found.What->Bytes);
      Json.field("message", findingMessage(Found) + notesText(Found, "\n"));
      WriteIndex("classIndex", Found.What->Class);
    });
}

void writeHtml(raw_ostream &OS, const Report &Shown) {
  auto [Head, Tail] = Page.split("{{data}}");
  OS << Head;
  JsonWriter Json(OS, Syntax::ScriptJson);
  Json.object([&] { writeData(Json, Shown); });
  OS << Tail;
}

} // namespace objclayout
