// An explanation as JSON. A class has the keys of a report, and more.

#include "link/SystemSizes.h"
#include "report/AdviceWriters.h"
#include "report/ExplanationWriters.h"
#include "report/Json.h"

using namespace llvm;

namespace objclayout {

static void writeSpans(JsonStream &Json, StringRef Key, ArrayRef<Span> Spans) {
  writeObjects(Json, Key, Spans, [&](const Span &Each) {
    Json.attribute("kind", spanKindName(Each.Kind));
    Json.attribute("offset", Each.Offset);
    Json.attribute("size", Each.Size);
    Json.attribute("label", text(Each.Label));
    Json.attribute("type", textOrNull(Each.Type));
    Json.attribute("class", textOrNull(Each.Owner));
    Json.attribute("declared", textOrNull(declarationOf(Each)));
    Json.attribute("note", textOrNull(Each.Note));
    if (!Each.Parts.empty())
      writeSpans(Json, "parts", Each.Parts);
  });
}

static void writePath(JsonStream &Json, const ClassExplanation &Explained,
                      const PathShortener &Shorten) {
  const auto WriteSteps = [&](StringRef Key, ArrayRef<AllocStep> Steps) {
    writeObjects(Json, Key, Steps, [&](const AllocStep &Step) {
      Json.attribute("step", text(Step.Function));
      Json.attribute("note", textOrNull(Shorten(Step.Note)));
    });
  };
  WriteSteps("entries", Explained.Path.Entries);
  WriteSteps("firstCall", Explained.Path.FirstCall);
  WriteSteps("laterCalls", Explained.Path.LaterCalls);
  WriteSteps("creation", Explained.Path.Creation);
  writeStrings(Json, "notes", Explained.PathNotes);
}

static void writeIsa(JsonStream &Json, const IsaLayout &Isa) {
  Json.attribute("layout", Isa.Name);
  writeObjects(Json, "fields", Isa.Fields, [&](const IsaField &Field) {
    Json.attribute("name", text(Field.Name));
    Json.attribute("firstBit", Field.FirstBit);
    Json.attribute("width", Field.Width);
    Json.attribute("initial", Field.Initial);
  });
}

static void writeRange(JsonStream &Json, const SizeRange &Range) {
  const auto Write = [&](StringRef Key, uint64_t Sizes::*Which) {
    Json.attribute(Key, json::Array{Range.Least.*Which, Range.Most.*Which});
  };
  Write("unalignedInstanceSize", &Sizes::Unaligned);
  Write("alignedInstanceSize", &Sizes::Aligned);
  Write("instanceSize", &Sizes::Instance);
  Write("callocSize", &Sizes::Calloc);
}

static void writeExplanation(JsonStream &Json,
                             const ClassExplanation &Explained,
                             const PathShortener &Shorten) {
  writeClass(Json, ReportRow::of(*Explained.Class),
             TargetKey::of(*Explained.Class->Target), Shorten);
  writeStrings(Json, "ancestors", Explained.Ancestors);
  if (Explained.Class->Level == Certainty::Unknown)
    return;
  Json.attribute("summary", textOrNull(Shorten(Explained.Summary)));
  writeObjects(Json, "advice", Explained.Options,
               [&](const Advice &Each) { writeAdvice(Json, Each, Shorten); });
  writeSpans(Json, "byteMap", Explained.Bytes);
  writeStrings(Json, "slideNotes", Explained.Slide);
  writeObjects(Json, "sizes", Explained.SizeSteps, [&](const SizeStep &Step) {
    Json.attribute("name", text(Step.Name));
    Json.attribute("bytes", Step.Bytes);
    Json.attribute("api", Step.Api);
    Json.attribute("arithmetic", text(Step.Arithmetic));
  });
  if (const std::optional<SizeRange> Range = sizeRangeOf(*Explained.Class))
    Json.attributeObject("range", [&] { writeRange(Json, *Range); });
  Json.attribute("roomLeft", Explained.RoomLeft);
  Json.attributeObject("packing", [&] {
    const Sizes &Best =
        Explained.Packed ? *Explained.Packed : Explained.Class->Size;
    Json.attribute("unalignedInstanceSize", Best.Unaligned);
    Json.attribute("callocSize", Best.Calloc);
    writeStrings(Json, "notes", map_range(Explained.Packing, Shorten));
  });
  writeStrings(Json, "warnings", Explained.Warnings);
  Json.attributeObject("allocPath",
                       [&] { writePath(Json, Explained, Shorten); });
  Json.attributeObject("isa", [&] { writeIsa(Json, Explained.Isa); });
  Json.attribute("cStruct", text(Explained.CStruct));
}

static void writeExplanation(JsonStream &Json,
                             const StructExplanation &Explained,
                             const PathShortener &) {
  Json.attribute("name", text(Explained.Name));
  Json.attribute("arch", Explained.Arch);
  Json.attribute("size", Explained.Struct->Size);
  Json.attribute("alignment", Explained.Struct->Alignment);
  writeSpans(Json, "byteMap", Explained.Bytes);
  writeStrings(Json, "notes", Explained.Packing);
  Json.attribute("cStruct", text(Explained.CStruct));
}

void writeJson(raw_ostream &OS, const Explanation &Explained,
               const PathShortener &Shorten) {
  const auto Write = [&](JsonStream &Line, const auto &Each) {
    writeExplanation(Line, Each, Shorten);
  };
  writeDocument(OS, [&](JsonStream &Json) {
    writeRecords(Json, "classes", Explained.Classes, Write);
    writeRecords(Json, "structs", Explained.Structs, Write);
  });
}

} // namespace objclayout
