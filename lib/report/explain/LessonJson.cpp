// An explanation as JSON. A class has the keys of a report, and more.

#include "link/SystemSizes.h"
#include "report/Json.h"
#include "report/explain/Explanation.h"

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

static void writePath(JsonStream &Json, const ClassExplanation &Lesson,
                      const PathShortener &Shorten) {
  const auto WriteSteps = [&](StringRef Key, ArrayRef<AllocStep> Steps) {
    writeObjects(Json, Key, Steps, [&](const AllocStep &Step) {
      Json.attribute("step", text(Step.Function));
      Json.attribute("note", textOrNull(Shorten(Step.Note)));
    });
  };
  WriteSteps("entries", Lesson.Path.Entries);
  WriteSteps("firstCall", Lesson.Path.FirstCall);
  WriteSteps("laterCalls", Lesson.Path.LaterCalls);
  WriteSteps("creation", Lesson.Path.Creation);
  writeStrings(Json, "notes", Lesson.PathNotes);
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

static void writeLesson(JsonStream &Json, const ClassExplanation &Lesson,
                        const PathShortener &Shorten) {
  writeClass(Json, ReportRow::of(*Lesson.Class),
             TargetKey::of(*Lesson.Class->Target), Shorten);
  writeStrings(Json, "ancestors", Lesson.Ancestors);
  if (Lesson.Class->Level == Certainty::Unknown)
    return;
  writeSpans(Json, "byteMap", Lesson.Bytes);
  writeStrings(Json, "slideNotes", Lesson.Slide);
  writeObjects(Json, "sizes", Lesson.SizeSteps, [&](const SizeStep &Step) {
    Json.attribute("name", text(Step.Name));
    Json.attribute("bytes", Step.Bytes);
    Json.attribute("api", Step.Api);
    Json.attribute("arithmetic", text(Step.Arithmetic));
  });
  if (const std::optional<SizeRange> Range = sizeRangeOf(*Lesson.Class))
    Json.attributeObject("range", [&] { writeRange(Json, *Range); });
  Json.attribute("roomLeft", Lesson.RoomLeft);
  Json.attributeObject("packing", [&] {
    const Sizes &Best = Lesson.Packed ? *Lesson.Packed : Lesson.Class->Size;
    Json.attribute("unalignedInstanceSize", Best.Unaligned);
    Json.attribute("callocSize", Best.Calloc);
    writeStrings(Json, "notes", map_range(Lesson.Packing, Shorten));
  });
  writeStrings(Json, "warnings", Lesson.Warnings);
  Json.attributeObject("allocPath", [&] { writePath(Json, Lesson, Shorten); });
  Json.attributeObject("isa", [&] { writeIsa(Json, Lesson.Isa); });
  Json.attribute("cStruct", text(Lesson.CStruct));
}

static void writeLesson(JsonStream &Json, const StructExplanation &Lesson,
                        const PathShortener &) {
  Json.attribute("name", text(Lesson.Name));
  Json.attribute("arch", Lesson.Arch);
  Json.attribute("size", Lesson.Struct->Size);
  Json.attribute("alignment", Lesson.Struct->Alignment);
  writeSpans(Json, "byteMap", Lesson.Bytes);
  writeStrings(Json, "notes", Lesson.Packing);
  Json.attribute("cStruct", text(Lesson.CStruct));
}

void writeJson(raw_ostream &OS, const Explanation &Lesson,
               const PathShortener &Shorten) {
  const auto Write = [&](JsonStream &Line, const auto &Each) {
    writeLesson(Line, Each, Shorten);
  };
  writeDocument(OS, [&](JsonStream &Json) {
    writeRecords(Json, "classes", Lesson.Classes, Write);
    writeRecords(Json, "structs", Lesson.Structs, Write);
  });
}

} // namespace objclayout
