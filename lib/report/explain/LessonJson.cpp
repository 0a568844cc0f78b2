// An explanation as JSON. Keys that a report has too mean the same here.

#include "report/JsonWriter.h"
#include "report/Report.h"
#include "report/explain/Explanation.h"
#include "support/Path.h"

using namespace llvm;

namespace objclayout {

static void writeStrings(JsonWriter &Json, StringRef Key, const auto &Strings) {
  Json.key(Key).array([&] {
    for (const StringRef Each : Strings)
      Json.value(Each);
  });
}

static void writeSpans(JsonWriter &Json, StringRef Key, ArrayRef<Span> Spans) {
  Json.key(Key).objects(Spans, [&](const Span &Each) {
    Json.field("kind", spanKindName(Each.Kind));
    Json.field("offset", Each.Offset);
    Json.field("size", Each.Size);
    Json.field("label", Each.Label);
    Json.fieldOrNull("type", Each.Type);
    Json.fieldOrNull("class", Each.Owner);
    Json.fieldOrNull("declared", declarationOf(Each));
    Json.fieldOrNull("note", Each.Note);
    if (!Each.Parts.empty())
      writeSpans(Json, "parts", Each.Parts);
  });
}

static void writePath(JsonWriter &Json, const ClassExplanation &Lesson) {
  const auto WriteSteps = [&](StringRef Key, ArrayRef<AllocStep> Steps) {
    Json.key(Key).objects(Steps, [&](const AllocStep &Step) {
      Json.field("step", Step.Function);
      Json.fieldOrNull("note", Step.Note);
    });
  };
  WriteSteps("entries", Lesson.Path.Entries);
  WriteSteps("firstCall", Lesson.Path.FirstCall);
  WriteSteps("laterCalls", Lesson.Path.LaterCalls);
  WriteSteps("creation", Lesson.Path.Creation);
  writeStrings(Json, "notes", Lesson.PathNotes);
}

static void writeIsa(JsonWriter &Json, const IsaLayout &Isa) {
  Json.field("layout", Isa.Name);
  Json.key("fields").objects(Isa.Fields, [&](const IsaField &Field) {
    Json.field("name", Field.Name);
    Json.field("firstBit", Field.FirstBit);
    Json.field("width", Field.Width);
    Json.field("initial", Field.Initial);
  });
}

static void writeSummary(JsonWriter &Json, const ClassExplanation &Lesson) {
  const ClassLayout &Class = *Lesson.Class;
  const Place &Where = Class.Facts->Where;
  Json.field("name", Class.Facts->Name);
  Json.fieldOrNull("superclass", Lesson.Ancestors.empty()
                                     ? Class.Facts->Superclass
                                     : Lesson.Ancestors[0]);
  Json.fieldOrNull("file", displayPath(Where.File));
  Json.field("line", Where.Line ? std::optional(Where.Line) : std::nullopt);
  Json.field("arch", Class.Target->archName());
  Json.field("runtime", Class.Target->runtimeName());
  Json.field("allocator", Class.Target->allocatorName());
  Json.field("certainty", certaintyName(Class.Level));
  Json.fieldOrNull("cause", Class.Why ? Class.Why->text() : "");
  const ReportRow Row{&Class};
  Json.field("slide", Row.ifSized(Class.Slide));
  Json.field("unalignedInstanceSize", Row.ifSized(Class.Size.Unaligned));
  Json.field("alignedInstanceSize", Row.ifSized(Class.Size.Aligned));
  Json.field("instanceSize", Row.ifSized(Class.Size.Instance));
  Json.field("callocSize", Row.ifSized(Class.Size.Calloc));
  Json.field("hasCustomAWZ", Class.HasCustomAWZ);
}

static void writeLesson(JsonWriter &Json, const ClassExplanation &Lesson) {
  writeSummary(Json, Lesson);
  writeStrings(Json, "ancestors", Lesson.Ancestors);
  if (Lesson.Class->Level == Certainty::Unknown)
    return;
  writeSpans(Json, "byteMap", Lesson.Bytes);
  writeStrings(Json, "slideNotes", Lesson.Slide);
  Json.key("sizes").objects(Lesson.SizeSteps, [&](const SizeStep &Step) {
    Json.field("name", Step.Name);
    Json.field("bytes", Step.Bytes);
    Json.field("api", Step.Api);
    Json.field("arithmetic", Step.Arithmetic);
  });
  Json.field("roomLeft", Lesson.RoomLeft);
  Json.key("packing").object([&] {
    const Sizes &Best = Lesson.Packed ? *Lesson.Packed : Lesson.Class->Size;
    Json.field("unalignedInstanceSize", Best.Unaligned);
    Json.field("callocSize", Best.Calloc);
    writeStrings(Json, "notes", Lesson.Packing);
  });
  writeStrings(Json, "warnings", Lesson.Warnings);
  Json.key("allocPath").object([&] { writePath(Json, Lesson); });
  Json.key("isa").object([&] { writeIsa(Json, Lesson.Isa); });
  Json.field("cStruct", Lesson.CStruct);
}

static void writeLesson(JsonWriter &Json, const StructExplanation &Lesson) {
  Json.field("name", Lesson.Name);
  Json.field("arch", Lesson.Arch);
  Json.field("size", Lesson.Struct->Size);
  Json.field("alignment", Lesson.Struct->Alignment);
  writeSpans(Json, "byteMap", Lesson.Bytes);
  writeStrings(Json, "notes", Lesson.Packing);
  Json.field("cStruct", Lesson.CStruct);
}

void writeJson(raw_ostream &OS, const Explanation &Lesson) {
  JsonWriter Json(OS);
  const auto Write = [&](const auto &Each) { writeLesson(Json, Each); };
  Json.object([&] {
    Json.field("schemaVersion", ReportSchemaVersion);
    Json.key("classes").records(Lesson.Classes, Write);
    Json.key("structs").records(Lesson.Structs, Write);
  });
  OS << '\n';
}

} // namespace objclayout
