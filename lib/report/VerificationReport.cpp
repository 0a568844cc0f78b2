#include "report/VerificationReport.h"
#include "report/Json.h"
#include "support/Escape.h"

#include "support/Plural.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {
namespace {

using Result = ClassComparison::Result;

struct ResultWords {
  Result Kind;
  StringLiteral Text, Value, CountKey;
};

/// In the order of the enum.
constexpr ResultWords AllResults[] = {
    {Result::Match, "matched", "match", "matched"},
    {Result::Mismatch, "mismatched", "mismatch", "mismatched"},
    {Result::NotCompared, "not compared", "not-compared", "notCompared"},
    {Result::SourceOnly, "only in the sources", "source-only", "sourceOnly"},
    {Result::BinaryOnly, "only in the binary", "binary-only", "binaryOnly"}};

} // namespace

static void writeDifference(const Difference &Each, raw_ostream &OS) {
  OS << "  " << Escaped{Each.What};
  if (Each.Binary.empty())
    OS << " is only in the sources: " << Escaped{Each.Source} << "\n";
  else if (Each.Source.empty())
    OS << " is only in the binary: " << Escaped{Each.Binary} << "\n";
  else
    OS << " is " << Escaped{Each.Source} << " in the sources, "
       << Escaped{Each.Binary} << " in the binary\n";
}

static void writeOneSided(const TargetComparison &Target, Result Kind,
                          StringRef Side, raw_ostream &OS) {
  if (Target.count(Kind) == 0)
    return;
  OS << "Only in the " << Side << ":\n";
  for (const ClassComparison &Class : Target.Classes)
    if (Class.Kind == Kind)
      OS << "  " << Escaped{Class.Name} << "\n";
}

static void writeTarget(const TargetComparison &Target,
                        const PathShortener &Shorten, raw_ostream &OS) {
  writeOneSided(Target, Result::SourceOnly, "sources", OS);
  writeOneSided(Target, Result::BinaryOnly, "binary", OS);
  for (const ClassComparison &Class : Target.Classes) {
    if (Class.Kind != Result::Mismatch && Class.Kind != Result::NotCompared)
      continue;
    OS << printable(Shorten(Class.Where)) << ": " << Escaped{Class.Name};
    if (Class.Kind == Result::NotCompared)
      OS << " was not compared: " << Escaped{Shorten(Class.Reason)} << "\n";
    else
      OS << " differs from " << Escaped{Shorten(Class.Binary)} << "\n";
    for (const Difference &Each : Class.Differences)
      writeDifference(Each, OS);
  }
  OS << Target.Arch << " " << Target.Platform << ": "
     << counted(Target.count(Result::Match), "class") << " matched";
  for (const ResultWords &Words : drop_begin(AllResults))
    if (size_t Count = Target.count(Words.Kind);
        Count || Words.Kind == Result::Mismatch)
      OS << ", " << Count << " " << Words.Text;
  OS << "\n";
}

void writeVerificationText(const Verification &Found,
                           const PathShortener &Shorten, raw_ostream &OS) {
  interleave(
      Found.Targets, OS,
      [&](const TargetComparison &Target) { writeTarget(Target, Shorten, OS); },
      "\n");
  if (!Found.Skipped.empty())
    OS << "No source class was compiled for " << join(Found.Skipped, ", ")
       << ".\n";
  if (Found.count(Result::Match) + Found.count(Result::Mismatch) == 0)
    OS << "Nothing was verified: there is no class in common"
       << (Found.count(Result::NotCompared) ? " that could be compared" : "")
       << ".\n";
}

static void writeClass(const TargetComparison &Target,
                       const ClassComparison &Class,
                       const PathShortener &Shorten, JsonStream &Json) {
  Json.attribute("name", text(Class.Name));
  Json.attribute("arch", Target.Arch);
  Json.attribute("platform", Target.Platform);
  Json.attribute("result", AllResults[static_cast<size_t>(Class.Kind)].Value);
  writePlace(Json, Class.Where, Shorten);
  Json.attribute("binary", textOrNull(Shorten(Class.Binary)));
  Json.attribute("cause", textOrNull(Shorten(Class.Reason)));
  writeObjects(Json, "differences", Class.Differences,
               [&](const Difference &Each) {
                 Json.attribute("what", text(Each.What));
                 Json.attribute("source", textOrNull(Each.Source));
                 Json.attribute("binary", textOrNull(Each.Binary));
               });
}

void writeVerificationJson(const Verification &Found,
                           ArrayRef<Problem> Problems,
                           const PathShortener &Shorten, raw_ostream &OS) {
  std::vector<std::pair<const TargetComparison *, const ClassComparison *>>
      Rows;
  for (const TargetComparison &Target : Found.Targets)
    for (const ClassComparison &Class : Target.Classes)
      Rows.emplace_back(&Target, &Class);

  writeDocument(OS, [&](JsonStream &Json) {
    Json.attribute("passed", Found.passed());
    for (const ResultWords &Words : AllResults)
      Json.attribute(Words.CountKey, Found.count(Words.Kind));
    writeStrings(Json, "skippedTargets", Found.Skipped);
    writeRecords(Json, "classes", Rows, [&](JsonStream &Line, const auto &Row) {
      writeClass(*Row.first, *Row.second, Shorten, Line);
    });
    writeProblems(Json, Problems, Shorten);
  });
}

} // namespace objclayout
