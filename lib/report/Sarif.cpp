// SARIF 2.1.0, as code scanning services read it.

#include "report/JsonWriter.h"
#include "report/SourceLines.h"
#include "report/Wording.h"
#include "report/Writers.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace objclayout {
namespace {

class SarifWriter {
public:
  SarifWriter(raw_ostream &OS, const Report &Shown) : Json(OS), Shown(Shown) {}
  void write(StringRef ToolVersion);

private:
  void writeTool(StringRef Version);
  void writeInvocation();
  void writeResult(const ReportedFinding &Found);
  void writeRelated(const Finding &What);
  void writeFix(ArrayRef<Edit> Edits);
  void writeProperties(const ReportedFinding &Found);
  void writeLocations(const Place &Where);
  void writePhysicalLocation(const Place &Where);
  void writeArtifact(StringRef Path);
  void writeMessage(StringRef Key, StringRef Text);
  size_t columnOf(const Place &Where);

  /// An array of one object.
  void single(StringRef Key, function_ref<void()> Members) {
    Json.key(Key).array([&] { Json.object(Members); });
  }

  JsonWriter Json;
  const Report &Shown;
  SourceLines Sources;
};

} // namespace

static constexpr StringRef RootId = "SRCROOT";

static std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char Byte : Path)
    if (isAlnum(Byte) || StringRef("/-._~").contains(Byte))
      Uri += Byte;
    else
      Uri += "%" + toHex(StringRef(&Byte, 1));
  return Uri;
}

/// Clang counts bytes; SARIF counts UTF-16 code units.
size_t SarifWriter::columnOf(const Place &Where) {
  std::optional<SourceLines::Halves> Line = Sources.at(Where);
  if (!Line)
    return Where.Column;
  size_t Column = 1;
  for (unsigned char Byte : Line->Before)
    Column += Byte >= 0xF0 ? 2 : (Byte & 0xC0) != 0x80;
  return Column;
}

void SarifWriter::writeMessage(StringRef Key, StringRef Text) {
  // "[text](1)" would be a link.
  std::string Plain = join(to_vector(split(Text, "](")), "\\](");
  Json.key(Key).object([&] { Json.field("text", Plain); });
}

void SarifWriter::writeArtifact(StringRef Path) {
  StringRef Shortened = displayPath(Path);
  Json.key("artifactLocation").object([&] {
    Json.field("uri", uriOf(Shortened));
    if (!Shortened.starts_with("/"))
      Json.field("uriBaseId", RootId);
  });
}

void SarifWriter::writePhysicalLocation(const Place &Where) {
  Json.key("physicalLocation").object([&] {
    writeArtifact(Where.File);
    if (!Where.Line)
      return;
    Json.key("region").object([&] {
      Json.field("startLine", Where.Line);
      if (Where.Column)
        Json.field("startColumn", columnOf(Where));
    });
  });
}

void SarifWriter::writeLocations(const Place &Where) {
  if (!Where.File.empty())
    single("locations", [&] { writePhysicalLocation(Where); });
}

void SarifWriter::writeRelated(const Finding &What) {
  auto Placed = make_filter_range(What.Notes, [](const Finding::Note &Note) {
    return !Note.Where.File.empty();
  });
  if (Placed.empty())
    return;
  unsigned Id = 0;
  Json.key("relatedLocations").objects(Placed, [&](const Finding::Note &Note) {
    Json.field("id", ++Id);
    writePhysicalLocation(Note.Where);
    writeMessage("message", Note.Message);
  });
}

void SarifWriter::writeFix(ArrayRef<Edit> Edits) {
  std::map<StringRef, std::vector<const Edit *>> ByFile;
  for (const Edit &Change : Edits)
    ByFile[Change.Begin.File].push_back(&Change);
  writeMessage("description", "Rearrange the ivars");
  Json.key("artifactChanges").objects(ByFile, [&](const auto &File) {
    writeArtifact(File.first);
    Json.key("replacements").objects(File.second, [&](const Edit *Change) {
      Json.key("deletedRegion").object([&] {
        Json.field("startLine", Change->Begin.Line);
        Json.field("startColumn", columnOf(Change->Begin));
        Json.field("endLine", Change->End.Line);
        Json.field("endColumn", columnOf(Change->End));
        Json.field("byteOffset", Change->Offset);
        Json.field("byteLength", Change->Length);
      });
      Json.key("insertedContent").object([&] {
        Json.field("text", Change->Text);
      });
    });
  });
}

void SarifWriter::writeProperties(const ReportedFinding &Found) {
  Json.field("bytes", Found.What->Bytes);
  if (!Found.Row)
    return;
  Json.field("class", Found.Row->name());
  Json.field("arch", Shown.Targets[Found.Row->Target].Arch);
  Json.field("certainty", certaintyName(Found.Row->Class->Level));
  if (Shown.HasHeap) {
    Json.field("instances", Found.Row->Live.Count);
    Json.field("bytesAtStake", Found.bytesAtStake());
  }
}

void SarifWriter::writeResult(const ReportedFinding &Found) {
  const Finding &What = *Found.What;
  Json.field("ruleId", What.Rule);
  Json.field("level", severityName(What.Level));
  writeMessage("message", findingMessage(Found) + notesText(Found, "\n"));
  writeLocations(What.Where);
  writeRelated(What);
  Json.key("partialFingerprints").object([&] {
    Json.field("objcLayout/v1", What.Fingerprint);
  });
  if (!What.Fix.empty())
    single("fixes", [&] { writeFix(What.Fix); });
  Json.key("properties").object([&] { writeProperties(Found); });
}

void SarifWriter::writeTool(StringRef Version) {
  Json.key("driver").object([&] {
    Json.field("name", "objc-layout");
    Json.field("version", Version);
    Json.key("rules").records(allRules(), [&](const RuleInfo &Rule) {
      Json.field("id", Rule.Name);
      writeMessage("shortDescription", Rule.Summary);
      Json.key("defaultConfiguration").object([&] {
        Json.field("level", severityName(Rule.Default));
      });
    });
  });
}

void SarifWriter::writeInvocation() {
  Json.field("executionSuccessful",
             none_of(Shown.Problems, [](const Problem &Met) {
               return Met.Level == Severity::Error;
             }));
  Json.key("toolExecutionNotifications")
      .records(Shown.Problems, [&](const Problem &Met) {
        Json.field("level", severityName(Met.Level));
        writeMessage("message", Met.Message);
        writeLocations(Met.Where);
      });
}

void SarifWriter::write(StringRef ToolVersion) {
  Json.object([&] {
    Json.field("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                          "errata01/os/schemas/sarif-schema-2.1.0.json");
    Json.field("version", "2.1.0");
    single("runs", [&] {
      Json.key("tool").object([&] { writeTool(ToolVersion); });
      Json.key("originalUriBaseIds").object([&] {
        Json.key(RootId).object([&] {
          Json.field("uri", uriOf(workingDirectory().rtrim('/').str() + "/"));
        });
      });
      Json.field("columnKind", "utf16CodeUnits");
      single("invocations", [&] { writeInvocation(); });
      Json.key("results").records(
          *Shown.Findings, [&](const auto &Found) { writeResult(Found); });
    });
  });
}

void writeSarif(raw_ostream &OS, const Report &Shown, StringRef ToolVersion) {
  SarifWriter(OS, Shown).write(ToolVersion);
  OS << '\n';
}

} // namespace objclayout
