#include "report/JsonWriter.h"
#include "report/diff/ChangeWriters.h"

using namespace llvm;

namespace objclayout {

static void writeSide(JsonWriter &Json, const SavedIvar &Ivar) {
  Json.field("type", Ivar.Type);
  Json.field("offset", Ivar.Offset);
  Json.field("size", Ivar.Size);
  if (Ivar.BitWidth)
    Json.field("bitWidth", Ivar.BitWidth);
}

static void writeSide(JsonWriter &Json, const SavedClass &Class) {
  auto IfSized = [&](uint64_t Bytes) {
    return Class.Level == Certainty::Unknown ? std::nullopt
                                             : std::optional(Bytes);
  };
  Json.fieldOrNull("superclass", Class.Superclass);
  Json.fieldOrNull("file", Class.File);
  Json.field("certainty", certaintyName(Class.Level));
  Json.field("unalignedInstanceSize", IfSized(Class.Size.Unaligned));
  Json.field("alignedInstanceSize", IfSized(Class.Size.Aligned));
  Json.field("instanceSize", IfSized(Class.Size.Instance));
  Json.field("callocSize", IfSized(Class.Size.Calloc));
}

template <typename T>
static void writeChange(JsonWriter &Json, const Change<T> &Pair) {
  Json.field("name", Pair.latest().Name);
  Json.field("change", changeName(Pair.Kind));
  for (auto [Key, Side] :
       {std::pair("old", Pair.Old), std::pair("new", Pair.New)})
    if (Side)
      Json.key(Key).object([&] { writeSide(Json, *Side); });
    else
      Json.field(Key, std::nullopt);
}

void writeChangesAsJson(raw_ostream &OS, const Changes &Found) {
  JsonWriter Json(OS);
  Json.object([&] {
    Json.field("schemaVersion", ReportSchemaVersion);
    Json.key("changes").records(Found.Classes, [&](const ClassChange &Class) {
      writeChange(Json, Class);
      Json.field("arch", Class.Target->Arch);
      Json.field("platform", Class.Target->Platform);
      Json.field("callocDelta", Class.callocDelta());
      Json.field("inherited", Class.IsInherited);
      Json.field("reordered", Class.IsReordered);
      Json.key("ivars").objects(Class.Ivars, [&](const IvarChange &Ivar) {
        writeChange(Json, Ivar);
      });
    });
    Json.field("unchanged", Found.Unchanged);
    Json.key("warnings").values(Found.Warnings);
  });
  OS << '\n';
}

} // namespace objclayout
