// SARIF 2.1.0, as code scanning services read it. Clang's SarifDocumentWriter
// is no help: it needs a live SourceManager, and writes no fixes.

#include "report/Json.h"
#include "report/LineHashes.h"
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
  SarifWriter(raw_ostream &OS, const Report &Shown)
      : Json(OS, /*IndentSize=*/1), Shown(Shown) {}
  void write(StringRef ToolVersion);

private:
  void writeTool(StringRef Version);
  void writeInvocation();
  void writeResult(const ReportedFinding &Reported);
  void writeRelated(const Finding &What);
  void writeFix(ArrayRef<Edit> Edits);
  void writeProperties(const ReportedFinding &Reported);
  void writeLocations(const Place &Where);
  void writePhysicalLocation(const Place &Where);
  void writeArtifact(StringRef Path);
  void writeMessage(StringRef Key, StringRef Text);
  void writeFingerprints(const Finding &What);
  size_t columnOf(const Place &Where);
  Place endOfWord(Place Where);

  /// An array of one object.
  void single(StringRef Key, function_ref<void()> Members) {
    Json.attributeArray(Key, [&] { Json.object(Members); });
  }

  JsonStream Json;
  const Report &Shown;
  SourceLines Sources;
  StringMap<std::vector<std::string>> HashesByFile;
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

Place SarifWriter::endOfWord(Place Where) {
  if (std::optional<SourceLines::Halves> Line = Sources.at(Where))
    Where.Column += Line->After
                        .take_while([](char Byte) {
                          return isAlnum(Byte) || !isASCII(Byte) ||
                                 Byte == '_' || Byte == '$';
                        })
                        .size();
  return Where;
}

void SarifWriter::writeMessage(StringRef Key, StringRef Text) {
  const std::string Shortened = Shown.Shorten(Text);
  // "[text](1)" would be a link.
  std::string Plain = join(to_vector(split(Shortened, "](")), "\\](");
  Json.attributeObject(Key, [&] { Json.attribute("text", text(Plain)); });
}

void SarifWriter::writeArtifact(StringRef Path) {
  StringRef Shortened = relativePath(Path, Shown.Shorten.Base);
  Json.attributeObject("artifactLocation", [&] {
    Json.attribute("uri", uriOf(Shortened));
    if (!Shortened.starts_with("/"))
      Json.attribute("uriBaseId", RootId);
  });
}

void SarifWriter::writePhysicalLocation(const Place &Where) {
  Json.attributeObject("physicalLocation", [&] {
    writeArtifact(Where.File);
    if (!Where.Line)
      return;
    Json.attributeObject("region", [&] {
      Json.attribute("startLine", Where.Line);
      Json.attribute("endLine", Where.Line);
      if (!Where.Column)
        return;
      Json.attribute("startColumn", columnOf(Where));
      Json.attribute("endColumn", columnOf(endOfWord(Where)));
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
  writeObjects(Json, "relatedLocations", Placed,
               [&](const Finding::Note &Note) {
                 Json.attribute("id", ++Id);
                 writePhysicalLocation(Note.Where);
                 writeMessage("message", Note.Message);
               });
}

void SarifWriter::writeFix(ArrayRef<Edit> Edits) {
  std::map<StringRef, std::vector<const Edit *>> ByFile;
  for (const Edit &Change : Edits)
    ByFile[Change.Begin.File].push_back(&Change);
  writeMessage("description", "Rearrange the ivars");
  writeObjects(Json, "artifactChanges", ByFile, [&](const auto &File) {
    writeArtifact(File.first);
    writeObjects(Json, "replacements", File.second, [&](const Edit *Change) {
      Json.attributeObject("deletedRegion", [&] {
        Json.attribute("startLine", Change->Begin.Line);
        Json.attribute("startColumn", columnOf(Change->Begin));
        Json.attribute("endLine", Change->End.Line);
        Json.attribute("endColumn", columnOf(Change->End));
        Json.attribute("byteOffset", Change->Offset);
        Json.attribute("byteLength", Change->Length);
      });
      Json.attributeObject("insertedContent",
                           [&] { Json.attribute("text", text(Change->Text)); });
    });
  });
}

void SarifWriter::writeProperties(const ReportedFinding &Reported) {
  Json.attribute("bytes", Reported.What->Bytes);
  Json.attribute("class", text(Reported.Row.name()));
  Json.attribute("arch", Shown.Targets[Reported.Row.Target].Arch);
  Json.attribute("certainty", certaintyName(Reported.Row.Class->Level));
  if (Shown.HasHeap) {
    Json.attribute("instances", Reported.Row.Live.Count);
    Json.attribute("bytesAtStake", Reported.bytesAtStake());
  }
}

void SarifWriter::writeFingerprints(const Finding &What) {
  Json.attribute("objcLayout/v1", What.Fingerprint);
  std::string Hash = What.Fingerprint + ":1"; // For a finding with no source.
  if (Sources.at(What.Where)) {
    auto [Hashes, IsNew] = HashesByFile.try_emplace(What.Where.File);
    if (IsNew)
      Hashes->second = lineHashes(Sources.textOf(What.Where.File));
    if (What.Where.Line <= Hashes->second.size())
      Hash = Hashes->second[What.Where.Line - 1];
  }
  Json.attribute("primaryLocationLineHash", Hash);
}

void SarifWriter::writeResult(const ReportedFinding &Reported) {
  const Finding &What = *Reported.What;
  Json.attribute("ruleId", ruleName(What.Kind));
  Json.attribute("level", severityName(What.Level));
  writeMessage("message", findingMessage(Reported) + notesText(Reported, "\n"));
  writeLocations(What.Where);
  writeRelated(What);
  Json.attributeObject("partialFingerprints", [&] { writeFingerprints(What); });
  if (!What.Fix.empty())
    single("fixes", [&] { writeFix(What.Fix); });
  Json.attributeObject("properties", [&] { writeProperties(Reported); });
}

void SarifWriter::writeTool(StringRef Version) {
  Json.attributeObject("driver", [&] {
    Json.attribute("name", "objc-layout");
    Json.attribute("version", Version);
    writeObjects(Json, "rules", allRules(), [&](const RuleInfo &Rule) {
      Json.attribute("id", Rule.Name);
      writeMessage("shortDescription", Rule.Summary);
      writeMessage("fullDescription", Rule.Reason);
      writeMessage("help", Rule.Cure);
      Json.attributeObject("defaultConfiguration", [&] {
        Json.attribute("level", severityName(Rule.Default));
      });
    });
  });
}

void SarifWriter::writeInvocation() {
  Json.attribute("executionSuccessful",
                 none_of(Shown.Problems, [](const Problem &Met) {
                   return Met.Level == Severity::Error;
                 }));
  writeObjects(Json, "toolExecutionNotifications", Shown.Problems,
               [&](const Problem &Met) {
                 Json.attribute("level", severityName(Met.Level));
                 writeMessage("message", Met.Message);
                 writeLocations(Met.Where);
               });
}

void SarifWriter::write(StringRef ToolVersion) {
  Json.object([&] {
    Json.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                              "errata01/os/schemas/sarif-schema-2.1.0.json");
    Json.attribute("version", "2.1.0");
    single("runs", [&] {
      Json.attributeObject("tool", [&] { writeTool(ToolVersion); });
      Json.attributeObject("originalUriBaseIds", [&] {
        Json.attributeObject(RootId, [&] {
          Json.attribute(
              "uri",
              uriOf(StringRef(Shown.Shorten.Base).rtrim('/').str() + "/"));
        });
      });
      Json.attribute("columnKind", "utf16CodeUnits");
      single("invocations", [&] { writeInvocation(); });
      writeObjects(Json, "results", *Shown.Findings,
                   [&](const auto &Reported) { writeResult(Reported); });
    });
  });
}

void writeSarif(raw_ostream &OS, const Report &Shown, StringRef ToolVersion) {
  SarifWriter(OS, Shown).write(ToolVersion);
  OS << '\n';
}

} // namespace objclayout
