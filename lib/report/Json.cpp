#include "report/Json.h"
#include "diff/SavedReport.h"
#include "report/AdviceWriters.h"
#include "report/Writers.h"

using namespace llvm;

namespace objclayout {

void writeDocument(raw_ostream &OS, function_ref<void(JsonStream &)> Members) {
  JsonStream Json(OS, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("schemaVersion", ReportSchemaVersion);
    Members(Json);
  });
  OS << '\n';
}

void writePlace(JsonStream &Json, const Place &Where,
                const PathShortener &Shorten) {
  Json.attribute("file", textOrNull(Shorten(Where.File)));
  Json.attribute("line", ifKnown(Where.Line));
}

void writeProblems(JsonStream &Json, ArrayRef<Problem> Problems,
                   const PathShortener &Shorten) {
  writeRecords(Json, "problems", Problems,
               [&](JsonStream &Line, const Problem &Met) {
                 writePlace(Line, Met.Where, Shorten);
                 Line.attribute("severity", severityName(Met.Level));
                 Line.attribute("message", text(Shorten(Met.Message)));
               });
}

static void writeAssumption(JsonStream &Json, const Assumption &Guess,
                            const PathShortener &Shorten) {
  Json.attribute("kind", Guess.kindName());
  Json.attribute("subject", text(Shorten(Guess.Subject)));
  writePlace(Json, Guess.Where, Shorten);
  if (Guess.Kind == Assumption::Form::SystemSize) {
    Json.attribute("size", Guess.Size);
    Json.attribute("release", text(Guess.Release));
  }
}

static void writeIvars(JsonStream &Json, const ReportRow &Row) {
  auto Shown = make_filter_range(Row.Class->Facts->Ivars, [&](auto &Ivar) {
    return Row.isSized() && !Ivar.Name.empty();
  });
  writeObjects(Json, "ivars", Shown, [&](const IvarFacts &Ivar) {
    Json.attribute("name", text(Ivar.Name));
    Json.attribute("type", text(Ivar.Type));
    Json.attribute("offset", Row.Class->offsetInBits(Ivar) / 8);
    Json.attribute("size", Ivar.Size);
    Json.attribute("alignment", Ivar.Alignment);
    if (Ivar.BitWidth) {
      Json.attribute("bitOffset", Row.Class->offsetInBits(Ivar));
      Json.attribute("bitWidth", Ivar.BitWidth);
    }
  });
}

static void writeSizes(JsonStream &Json, const ReportRow &Row) {
  const ClassLayout &Class = *Row.Class;
  Json.attribute("compiledStart", Row.ifSized(Class.Facts->InstanceStart));
  Json.attribute("compiledSize", Row.ifSized(Class.Facts->InstanceSize));
  Json.attribute("slide", Row.ifSized(Class.Slide));
  Json.attribute("unalignedInstanceSize", Row.ifSized(Class.Size.Unaligned));
  Json.attribute("alignedInstanceSize", Row.ifSized(Class.Size.Aligned));
  Json.attribute("instanceSize", Row.ifSized(Class.Size.Instance));
  Json.attribute("callocSize", Row.ifSized(Class.Size.Calloc));
  Json.attribute("ownBytes", Row.ifSized(Class.OwnBytes));
  Json.attribute("wasteBytes", Row.ifSized(Row.Waste));
  Json.attribute("bytesToSmallerClass", Row.BytesToSmallerClass);
}

static void writeHeap(JsonStream &Json, const ReportRow &Row) {
  Json.attribute("instances", Row.Live.Count);
  Json.attribute("totalBytes", Row.Live.Bytes);
  Json.attribute("freeableBytes", Row.ifSized(Row.freeableBytes()));
  Json.attribute("measuredSize", Row.measuredSize());
  Json.attribute("heapDisagrees", Row.heapDisagrees());
}

void writeClass(JsonStream &Json, const ReportRow &Row, const TargetKey &Target,
                const PathShortener &Shorten) {
  const ClassLayout &Class = *Row.Class;
  Json.attribute("name", text(Row.name()));
  Json.attribute("superclass", textOrNull(Class.Facts->Superclass));
  writePlace(Json, Class.Facts->Where, Shorten);
  Json.attribute("arch", Target.Arch);
  Json.attribute("platform", Target.Platform);
  Json.attribute("runtime", Target.Runtime);
  Json.attribute("allocator", Target.Allocator);
  if (Target.ExtraBytes)
    Json.attribute("extraBytes", Target.ExtraBytes);
  Json.attribute("certainty", certaintyName(Class.Level));
  Json.attribute("cause",
                 textOrNull(Class.Why ? Shorten(Class.Why->text()) : ""));
  writeObjects(
      Json, "assumptions", Class.Assumptions,
      [&](const Assumption *Guess) { writeAssumption(Json, *Guess, Shorten); });
  Json.attribute("hiddenSuperclass", textOrNull(Class.HiddenSuperclass));
  writeSizes(Json, Row);
  Json.attribute("hasCxxCtor", Class.HasCxxCtor);
  Json.attribute("hasCxxDtor", Class.HasCxxDtor);
  Json.attribute("hasCustomAWZ", Class.HasCustomAWZ);
  Json.attribute("canAllocNonpointer", Class.CanAllocNonpointer);
  writeIvars(Json, Row);
}

static void writeFinding(JsonStream &Json, const Report &Shown,
                         const ReportedFinding &Reported) {
  const Finding &What = *Reported.What;
  const ReportRow &Row = Reported.Row;
  Json.attribute("rule", ruleName(What.Kind));
  Json.attribute("severity", severityName(What.Level));
  Json.attribute("class", text(Row.name()));
  writePlace(Json, What.Where, Shown.Shorten);
  Json.attribute("column", ifKnown(What.Where.Column));
  Json.attribute("arch", Shown.Targets[Row.Target].Arch);
  Json.attribute("certainty", certaintyName(Row.Class->Level));
  Json.attribute("bytes", What.Bytes);
  if (Shown.HasHeap) {
    Json.attribute("instances", Row.Live.Count);
    Json.attribute("bytesAtStake", Reported.bytesAtStake());
  }
  Json.attribute("message", text(Shown.Shorten(What.Message)));
  writeObjects(Json, "notes", What.Notes, [&](const Finding::Note &Note) {
    writePlace(Json, Note.Where, Shown.Shorten);
    Json.attribute("message", text(Shown.Shorten(Note.Message)));
  });
  Json.attribute("fingerprint", What.Fingerprint);
}

static void writeCoverage(JsonStream &Json, const Coverage &Covered,
                          const PathShortener &Shorten) {
  Json.attribute("baseline", textOrNull(Shorten(Covered.BaselineFile)));
  Json.attribute("compared", Covered.Compared);
  writeStrings(Json, "notCompared", Covered.NotCompared);
  writeStrings(Json, "added", Covered.Added);
  writeStrings(Json, "removed", Covered.Removed);
  writeObjects(Json, "renamed", Covered.Renamed, [&](const auto &Names) {
    Json.attribute("old", text(Names.first));
    Json.attribute("new", text(Names.second));
  });
  writeStrings(Json, "leftOut", Covered.LeftOut);
  writeStrings(Json, "otherTargets", Covered.OtherTargets);
  Json.attribute("vendored", sum_of(make_second_range(Covered.Vendored)));
}

void writeJson(raw_ostream &OS, const Report &Shown) {
  auto WriteRow = [&](JsonStream &Line, const ReportRow &Row) {
    writeClass(Line, Row, Shown.Targets[Row.Target], Shown.Shorten);
    if (Shown.showsSaving())
      Line.attribute("savingBytes", Row.ifSized(Row.Saving));
    if (Shown.HasHeap)
      writeHeap(Line, Row);
  };
  auto WriteOmitted = [&](JsonStream &Line, const OmittedClass *Class) {
    Line.attribute("name", text(Class->Name));
    writePlace(Line, Class->Where, Shown.Shorten);
    Line.attributeObject("assumption", [&] {
      writeAssumption(Line, *Class->Guess, Shown.Shorten);
    });
  };
  auto WriteFinding = [&](JsonStream &Line, const ReportedFinding &Reported) {
    writeFinding(Line, Shown, Reported);
  };
  writeDocument(OS, [&](JsonStream &Json) {
    writeRecords(Json, "classes", Shown.Rows, WriteRow);
    writeRecords(Json, "omitted", Shown.Omitted, WriteOmitted);
    writeProblems(Json, Shown.Problems, Shown.Shorten);
    if (Shown.Findings)
      writeRecords(Json, "findings", *Shown.Findings, WriteFinding);
    if (Shown.Ranked)
      writeRecords(Json, "advice", *Shown.Ranked,
                   [&](JsonStream &Line, const Advice &Each) {
                     writeAdvice(Line, Each, Shown.Shorten);
                   });
    if (Shown.Covered)
      Json.attributeObject("coverage", [&] {
        writeCoverage(Json, *Shown.Covered, Shown.Shorten);
      });
  });
}

} // namespace objclayout
