#include "report/JsonWriter.h"
#include "report/Writers.h"
#include "support/Path.h"

using namespace llvm;

namespace objclayout {

static void writePlace(JsonWriter &Json, const Place &Where) {
  Json.fieldOrNull("file", displayPath(Where.File));
  Json.field("line", Where.Line ? std::optional(Where.Line) : std::nullopt);
}

static void writeIvars(JsonWriter &Json, const ReportRow &Row) {
  auto Shown = make_filter_range(Row.Class->Facts->Ivars, [&](auto &Ivar) {
    return Row.isSized() && !Ivar.Name.empty();
  });
  Json.key("ivars").objects(Shown, [&](const IvarFacts &Ivar) {
    Json.field("name", Ivar.Name);
    Json.field("type", Ivar.Type);
    Json.field("offset", Row.Class->offsetInBits(Ivar) / 8);
    Json.field("size", Ivar.Size);
    Json.field("alignment", Ivar.Alignment);
    if (Ivar.BitWidth) {
      Json.field("bitOffset", Row.Class->offsetInBits(Ivar));
      Json.field("bitWidth", Ivar.BitWidth);
    }
  });
}

static void writeSizes(JsonWriter &Json, const ReportRow &Row) {
  const ClassLayout &Class = *Row.Class;
  Json.field("compiledStart", Row.ifSized(Class.Facts->InstanceStart));
  Json.field("compiledSize", Row.ifSized(Class.Facts->InstanceSize));
  Json.field("slide", Row.ifSized(Class.Slide));
  Json.field("unalignedInstanceSize", Row.ifSized(Class.Size.Unaligned));
  Json.field("alignedInstanceSize", Row.ifSized(Class.Size.Aligned));
  Json.field("instanceSize", Row.ifSized(Class.Size.Instance));
  Json.field("callocSize", Row.ifSized(Class.Size.Calloc));
  Json.field("ownBytes", Row.ifSized(Class.OwnBytes));
  Json.field("wasteBytes", Row.ifSized(Row.Waste));
}

static void writeHeap(JsonWriter &Json, const ReportRow &Row) {
  Json.field("instances", Row.Live.Count);
  Json.field("totalBytes", Row.Live.Bytes);
  Json.field("freeableBytes", Row.ifSized(Row.freeableBytes()));
  Json.field("measuredSize", Row.measuredSize());
  Json.field("heapDisagrees", Row.heapDisagrees());
}

static void writeClass(JsonWriter &Json, const Report &Shown,
                       const ReportRow &Row) {
  const ClassLayout &Class = *Row.Class;
  const TargetNames &Target = Shown.Targets[Row.Target];
  Json.field("name", Row.name());
  Json.fieldOrNull("superclass", Class.Facts->Superclass);
  writePlace(Json, Class.Facts->Where);
  Json.field("arch", Target.Arch);
  Json.field("platform", Target.Platform);
  Json.field("runtime", Target.Runtime);
  Json.field("allocator", Target.Allocator);
  if (Target.ExtraBytes)
    Json.field("extraBytes", Target.ExtraBytes);
  Json.field("certainty", certaintyName(Class.Level));
  Json.fieldOrNull("cause", Class.Why ? Class.Why->text() : "");
  Json.fieldOrNull("hiddenSuperclass", Class.HiddenSuperclass);
  writeSizes(Json, Row);
  if (Shown.showsSaving())
    Json.field("savingBytes", Row.ifSized(Row.Saving));
  if (Shown.HasHeap)
    writeHeap(Json, Row);
  Json.field("hasCxxCtor", Class.HasCxxCtor);
  Json.field("hasCxxDtor", Class.HasCxxDtor);
  Json.field("hasCustomAWZ", Class.HasCustomAWZ);
  Json.field("canAllocNonpointer", Class.CanAllocNonpointer);
  writeIvars(Json, Row);
}

static void writeFinding(JsonWriter &Json, const Report &Shown,
                         const ReportedFinding &Found) {
  const Finding &What = *Found.What;
  const std::optional<ReportRow> &Row = Found.Row;
  Json.field("rule", What.Rule);
  Json.field("severity", severityName(What.Level));
  Json.fieldOrNull("class", Row ? Row->name() : "");
  writePlace(Json, What.Where);
  Json.field("column", What.Where.Column ? std::optional(What.Where.Column)
                                         : std::nullopt);
  Json.fieldOrNull("arch", Row ? Shown.Targets[Row->Target].Arch : "");
  Json.fieldOrNull("certainty", Row ? certaintyName(Row->Class->Level) : "");
  Json.field("bytes", What.Bytes);
  if (Shown.HasHeap) {
    Json.field("instances", Row ? Row->Live.Count : 0);
    Json.field("bytesAtStake", Found.bytesAtStake());
  }
  Json.field("message", What.Message);
  Json.key("notes").objects(What.Notes, [&](const Finding::Note &Note) {
    writePlace(Json, Note.Where);
    Json.field("message", Note.Message);
  });
  Json.field("fingerprint", What.Fingerprint);
}

void writeJson(raw_ostream &OS, const Report &Shown) {
  JsonWriter Json(OS);
  Json.object([&] {
    Json.field("schemaVersion", ReportSchemaVersion);
    Json.key("classes").records(Shown.Rows, [&](const ReportRow &Row) {
      writeClass(Json, Shown, Row);
    });
    Json.key("problems").records(Shown.Problems, [&](const Problem &Met) {
      writePlace(Json, Met.Where);
      Json.field("severity", severityName(Met.Level));
      Json.field("message", Met.Message);
    });
    if (Shown.Findings)
      Json.key("findings").records(*Shown.Findings, [&](const auto &Found) {
        writeFinding(Json, Shown, Found);
      });
  });
  OS << '\n';
}

} // namespace objclayout
