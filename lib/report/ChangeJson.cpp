#include "report/ChangeWriters.h"
#include "report/Json.h"

using namespace llvm;

namespace objclayout {

static void writeSide(JsonStream &Json, const SavedIvar &Ivar) {
  Json.attribute("type", text(Ivar.Type));
  Json.attribute("offset", Ivar.Offset);
  Json.attribute("size", Ivar.Size);
  if (Ivar.BitWidth)
    Json.attribute("bitWidth", Ivar.BitWidth);
}

static void writeSide(JsonStream &Json, const SavedClass &Class) {
  auto IfSized = [&](uint64_t Bytes) {
    return Class.Level == Certainty::Unknown ? std::nullopt
                                             : std::optional(Bytes);
  };
  Json.attribute("superclass", textOrNull(Class.Superclass));
  Json.attribute("file", textOrNull(Class.File));
  Json.attribute("certainty", certaintyName(Class.Level));
  Json.attribute("unalignedInstanceSize", IfSized(Class.Size.Unaligned));
  Json.attribute("alignedInstanceSize", IfSized(Class.Size.Aligned));
  Json.attribute("instanceSize", IfSized(Class.Size.Instance));
  Json.attribute("callocSize", IfSized(Class.Size.Calloc));
}

template <typename T>
static void writeChange(JsonStream &Json, const Change<T> &Pair) {
  Json.attribute("name", text(Pair.latest().Name));
  Json.attribute("change", changeName(Pair.Kind));
  for (auto [Key, Side] :
       {std::pair("old", Pair.Old), std::pair("new", Pair.New)})
    if (Side)
      Json.attributeObject(Key, [&] { writeSide(Json, *Side); });
    else
      Json.attribute(Key, nullptr);
}

static void writeClassChange(JsonStream &Json, const ClassChange &Class) {
  writeChange(Json, Class);
  Json.attribute("arch", text(Class.Target->Arch));
  Json.attribute("platform", text(Class.Target->Platform));
  if (Class.isRenamed())
    Json.attribute("renamedFrom", text(Class.Old->Name));
  Json.attribute("callocDelta", Class.callocDelta());
  Json.attribute("inherited", Class.IsInherited);
  Json.attribute("reordered", Class.IsReordered);
  writeObjects(Json, "ivars", Class.Ivars,
               [&](const IvarChange &Ivar) { writeChange(Json, Ivar); });
}

void writeChangesAsJson(raw_ostream &OS, const Changes &Diff) {
  writeDocument(OS, [&](JsonStream &Json) {
    writeRecords(Json, "changes", Diff.Classes, writeClassChange);
    Json.attribute("unchanged", Diff.Unchanged);
    Json.attribute("notCompared", Diff.NotCompared);
    writeStrings(Json, "warnings", Diff.Warnings);
  });
}

} // namespace objclayout
