#include "report/VerificationReport.h"
#include "report/JsonWriter.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {
namespace {

using Result = ClassComparison::Result;

struct VerdictWords {
  Result Verdict;
  StringLiteral Text, Value, CountKey;
};

/// In the order of the enum.
constexpr VerdictWords Verdicts[] = {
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

static void writeOneSided(const TargetComparison &Target, Result Verdict,
                          StringRef Side, raw_ostream &OS) {
  if (Target.count(Verdict) == 0)
    return;
  OS << "Only in the " << Side << ":\n";
  for (const ClassComparison &Class : Target.Classes)
    if (Class.Verdict == Verdict)
      OS << "  " << Escaped{Class.Name} << "\n";
}

static void writeTarget(const TargetComparison &Target, raw_ostream &OS) {
  writeOneSided(Target, Result::SourceOnly, "sources", OS);
  writeOneSided(Target, Result::BinaryOnly, "binary", OS);
  for (const ClassComparison &Class : Target.Classes) {
    if (Class.Verdict != Result::Mismatch &&
        Class.Verdict != Result::NotCompared)
      continue;
    OS << printable(displayPlace(Class.Where)) << ": " << Escaped{Class.Name};
    if (Class.Verdict == Result::NotCompared)
      OS << " was not compared: " << Escaped{Class.Reason} << "\n";
    else
      OS << " differs from " << Escaped{displayPath(Class.Binary)} << "\n";
    for (const Difference &Each : Class.Differences)
      writeDifference(Each, OS);
  }
  OS << Target.Arch << " " << Target.Platform << ": "
     << counted(Target.count(Result::Match), "class") << " matched";
  for (const VerdictWords &Words : drop_begin(Verdicts))
    if (size_t Count = Target.count(Words.Verdict);
        Count || Words.Verdict == Result::Mismatch)
      OS << ", " << Count << " " << Words.Text;
  OS << "\n";
}

void writeVerificationText(const Verification &Found, raw_ostream &OS) {
  interleave(
      Found.Targets, OS,
      [&](const TargetComparison &Target) { writeTarget(Target, OS); }, "\n");
  if (!Found.Skipped.empty())
    OS << "No source class was compiled for " << join(Found.Skipped, ", ")
       << ".\n";
  if (Found.count(Result::Match) + Found.count(Result::Mismatch) == 0)
    OS << "Nothing was verified: there is no class in common"
       << (Found.count(Result::NotCompared) ? " that could be compared" : "")
       << ".\n";
}

static void writePlace(const Place &Where, JsonWriter &Json) {
  Json.fieldOrNull("file", displayPath(Where.File));
  Json.field("line", Where.Line ? std::optional(Where.Line) : std::nullopt);
}

static void writeClass(const TargetComparison &Target,
                       const ClassComparison &Class, JsonWriter &Json) {
  Json.field("name", Class.Name);
  Json.field("arch", Target.Arch);
  Json.field("platform", Target.Platform);
  Json.field("result", Verdicts[static_cast<size_t>(Class.Verdict)].Value);
  writePlace(Class.Where, Json);
  Json.fieldOrNull("binary", displayPath(Class.Binary));
  Json.fieldOrNull("cause", Class.Reason);
  Json.key("differences")
      .objects(Class.Differences, [&](const Difference &Each) {
        Json.field("what", Each.What);
        Json.fieldOrNull("source", Each.Source);
        Json.fieldOrNull("binary", Each.Binary);
      });
}

void writeVerificationJson(const Verification &Found,
                           ArrayRef<Problem> Problems, raw_ostream &OS) {
  std::vector<std::pair<const TargetComparison *, const ClassComparison *>>
      Rows;
  for (const TargetComparison &Target : Found.Targets)
    for (const ClassComparison &Class : Target.Classes)
      Rows.emplace_back(&Target, &Class);

  JsonWriter Json(OS);
  Json.object([&] {
    Json.field("schemaVersion", 1);
    Json.field("passed", Found.passed());
    for (const VerdictWords &Words : Verdicts)
      Json.field(Words.CountKey, Found.count(Words.Verdict));
    Json.key("skippedTargets").array([&] {
      for (const std::string &Target : Found.Skipped)
        Json.value(Target);
    });
    Json.key("classes").records(Rows, [&](const auto &Row) {
      writeClass(*Row.first, *Row.second, Json);
    });
    Json.key("problems").records(Problems, [&](const Problem &Each) {
      writePlace(Each.Where, Json);
      Json.field("severity", severityName(Each.Level));
      Json.field("message", Each.Message);
    });
  });
  OS << "\n";
}

} // namespace objclayout
