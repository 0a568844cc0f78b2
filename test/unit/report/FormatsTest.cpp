#include "FormatSample.h"
#include "report/Json.h"
#include "report/LineHashes.h"
#include "support/Escape.h"
#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "gmock/gmock.h"
#include <random>

using namespace llvm;
using testing::AllOf;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

const char *const Hostile = "=<b>|`\"x\",\\*%\x1b[2J\n\xff\u202e</script>";

/// Each certainty, a class without ivars, and text that is markup everywhere.
std::vector<ClassFacts> everyKind() {
  ClassFacts Broken = sampleClass("Mesh", "NSObject");
  Broken.Doubt = {"unknown type 'Vec3'", Broken.Where, "add its header"};
  ClassFacts Odd = sampleClass(Hostile, "NSObject", {{Hostile, Hostile, 4}});
  Odd.Where.File = "/project/a b/é,#:%\n.m";
  return {paddedCard(),
          sampleClass("Marker", "NSObject"),
          sampleClass("Badge", "UIView",
                      {{"_shown", "BOOL", 1}, {"_scale", "double", 8}}),
          Broken,
          sampleClass("Sphere", "Mesh"),
          Odd};
}

std::vector<Finding> findingsOn(const Program &Linked) {
  const ClassLayout *Odd = Linked.Listed[0], *Badge = Linked.Listed[1],
                    *Card = Linked.Listed[2];
  Place Begin{Card->Facts->Where.File, 4, 1}, End{Begin.File, 5, 1};
  return {{Rule::SizeBudget,
           Severity::Error,
           Badge,
           Badge->Facts->Where,
           16,
           "'Badge' is over its budget",
           {},
           "f1"},
          {Rule::AvoidablePadding,
           Severity::Warning,
           Card,
           Card->Facts->Where,
           16,
           "'Card' could allocate 32",
           {{Begin, "move this"}, {{}, "leave @property lines alone"}},
           "f2",
           {{Begin, End, 40, 16, "  BOOL _dirty;\n"}}},
          {Rule::DuplicateClass,
           Severity::Note,
           Odd,
           Odd->Facts->Where,
           0,
           Hostile,
           {},
           "f3"}};
}

HeapListing sampleHeap() {
  return {{"Card", {10, 480, 48}},
          {"Marker", {1000, 32000, 32}},
          {"Badge", {3, 1248, std::nullopt}}};
}

std::vector<std::string> namesIn(const Report &Shown) {
  std::vector<std::string> Names;
  Names.reserve(Shown.Rows.size());
  for (const ReportRow &Row : Shown.Rows)
    Names.push_back(Row.name());
  return Names;
}

void writeSarifHere(raw_ostream &OS, const Report &Shown) {
  writeSarif(OS, Shown, "1.2.3");
}

TEST(Formats, ClassesMatchTheGoldenFiles) {
  Program Linked = linkSample(everyKind());
  Linked.Problems = {{Severity::Error, {"/project/Gone.m"}, "is gone"}};
  Report Shown = sampleReport(Linked, std::nullopt, {});
  expectGolden("classes.txt", written(writeText, Shown));
  expectGolden("classes.json", written(writeJson, Shown));
  expectGolden("classes.csv", written(writeCsv, Shown));
  expectGolden("classes.md", written(writeMarkdown, Shown));
}

TEST(Formats, FindingsMatchTheGoldenFiles) {
  Program Linked = linkSample(everyKind());
  Linked.Problems = {{Severity::Error, {"/project/Gone.m"}, "is gone"}};
  std::vector<Finding> Findings = findingsOn(Linked);
  Report Shown = sampleReport(Linked, Findings, {});
  expectGolden("findings.txt", written(writeText, Shown));
  expectGolden("findings.csv", written(writeCsv, Shown));
  expectGolden("findings.md", written(writeMarkdown, Shown));
  expectGolden("findings.github", written(writeGitHub, Shown));
  expectGolden("findings.xcode", written(writeXcode, Shown));
  std::string Json = written(writeJson, Shown);
  expectGolden("findings.json", "{" + Json.substr(Json.find("\"findings\"")));
  std::string Sarif = written(writeSarifHere, Shown);
  for (const RuleInfo &Rule : allRules())
    EXPECT_THAT(Sarif, HasSubstr("\"id\": \"" + Rule.Name.str()));
  Sarif = Regex("\"rules\": [^]]*").sub("\"rules\": [", Sarif);
  expectGolden("findings.sarif",
               Regex("file://[^\"]*").sub("file:///project/", Sarif));
}

TEST(Formats, TargetsStandSideBySide) {
  Program Linked =
      linkSample({paddedCard(), sampleClass("Badge", "UIView")},
                 {"arm64-apple-ios17.0", "x86_64-apple-macos14.0"});
  expectGolden("targets.txt",
               written(writeText, sampleReport(Linked, std::nullopt, {})));
}

TEST(Formats, TheTableFitsTheWindowAndLosesNoName) {
  const std::string Long(50, 'L');
  std::vector<ClassFacts> Classes = {paddedCard(), sampleClass(Long, "UIView")};
  for (char Letter = 'a'; Letter < 'm'; ++Letter)
    Classes.push_back(sampleClass(std::string(12, Letter), "NSObject"));
  Program Linked =
      linkSample(Classes, {"arm64-apple-ios17.0", "x86_64-apple-macos14.0"});
  Report Shown = sampleReport(Linked, std::nullopt, {});
  for (Shown.Width = 50; Shown.Width < 200; Shown.Width += 7) {
    const std::string Text = written(writeText, Shown);
    EXPECT_THAT(Text, AllOf(HasSubstr(Long), HasSubstr("lower-bound (UIView)"),
                            HasSubstr("Calloc")));
    for (StringRef Line : split(StringRef(Text).split("\n\n").first, '\n'))
      EXPECT_LE(displayWidth(Line), Shown.Width) << Text;
  }
  Shown.Width = 80;
  expectGolden("narrow.txt", written(writeText, Shown));
}

TEST(Formats, BytesToSmallerClassIsTheLeastThatHelps) {
  for (uint64_t Size = 1; Size < 1200; Size += 7) {
    ClassFacts Facts = sampleClass("A", "NSObject", {{"_a", "char", 1}});
    Facts.InstanceSize = 8 + (Facts.Ivars[0].Size = Size);
    Program Linked = linkSample({Facts, sampleClass("V", "UIView")});
    const Report Shown = sampleReport(Linked, std::nullopt, {});
    const ClassLayout &Class = *Shown.Rows[0].Class;
    std::optional<uint64_t> Least;
    for (uint64_t Lost = Size; Lost; --Lost)
      if (sizesFor(*Class.Target, 8 + Size - Lost).Calloc < Class.Size.Calloc)
        Least = Lost;
    EXPECT_EQ(Shown.Rows[0].BytesToSmallerClass, Least) << Size;
    EXPECT_EQ(Shown.Rows[1].BytesToSmallerClass, std::nullopt);
  }
}

// The values are what github/codeql-action's tests expect.
TEST(Formats, LineHashesAreGitHubs) {
  using Hashes = std::vector<std::string>;
  EXPECT_EQ(lineHashes(""), Hashes{"c129715d7a2bc9a3:1"});
  EXPECT_EQ(lineHashes(" a\r\nb\r  \t\tc\n d"),
            (Hashes{"271789c17abda88f:1", "54703d4cd895b18:1",
                    "180aee12dab6264:1", "a23a3dc5e078b07b:1"}));
  const std::string Line = std::string(100, 'x') + "\n";
  EXPECT_THAT(lineHashes(Line + Line)[1], testing::EndsWith(":2"));
}

TEST(Formats, HeapWeighsClassesAndFindings) {
  Program Linked = linkSample(everyKind());
  ReportRequest Request{std::nullopt, sampleHeap()};
  expectGolden("heap.txt",
               written(writeText, sampleReport(Linked, std::nullopt, Request)));
  std::vector<Finding> Findings = findingsOn(Linked);
  expectGolden("heap-findings.txt",
               written(writeText, sampleReport(Linked, Findings, Request)));
}

TEST(Formats, WasteIsOnlyWhatTheClassItselfCauses) {
  Program Linked = linkSample(
      {paddedCard(), sampleClass("Plain", "Card"),
       sampleClass("Root", "NSObject"),
       sampleClass("View", "UIView", {{"_a", "char", 1}, {"_b", "int", 4}})});
  Report Shown = sampleReport(Linked, std::nullopt, {});
  EXPECT_EQ(Shown.Rows[0].Waste, 7U + 7 + 6);
  EXPECT_EQ(Shown.Rows[1].Waste, 0U);
  EXPECT_EQ(Shown.Rows[2].Waste, 0U);
  EXPECT_EQ(Shown.Rows[3].Waste, 3U);
}

TEST(Formats, SortsByEachKey) {
  ClassFacts Zone = sampleClass("Zone", "NSObject", {{"_a", "char", 1}});
  Zone.Where.File = "/project/A.m";
  Program Linked =
      linkSample({paddedCard(), sampleClass("Marker", "NSObject"), Zone,
                  sampleClass("Wide", "NSObject",
                              {{"_a", "v", 8},
                               {"_b", "v", 8},
                               {"_c", "v", 8},
                               {"_d", "v", 8},
                               {"_e", "v", 8}})});
  auto By = [&](StringRef Key) {
    return join(namesIn(sampleReport(
                    Linked, std::nullopt,
                    {cantFail(parseSortKey(Key, true)), sampleHeap()})),
                " ");
  };
  EXPECT_EQ(By("name"), "Card Marker Wide Zone");
  EXPECT_EQ(By("file"), "Zone Card Marker Wide");
  EXPECT_EQ(By("size"), "Wide Card Zone Marker");
  EXPECT_EQ(By("own"), "Wide Card Zone Marker");
  EXPECT_EQ(By("waste"), "Card Zone Wide Marker");
  EXPECT_EQ(By("saving"), "Card Zone Marker Wide");
  EXPECT_EQ(By("near-miss"), "Card Wide Marker Zone");
  EXPECT_EQ(By("bytesToSmallerClass"), By("near-miss"));
  EXPECT_EQ(By("instances"), "Marker Card Wide Zone");
  EXPECT_EQ(By("total"), "Marker Card Wide Zone");
  EXPECT_EQ(By("freeable"), "Card Marker Wide Zone");
}

TEST(Formats, AWrongSortKeyNamesTheRightOnes) {
  EXPECT_THAT(
      toString(parseSortKey("wast", false).takeError()),
      AllOf(HasSubstr("name, file, size"), HasSubstr("did you mean 'waste'")));
  EXPECT_EQ(toString(parseSortKey("total", false).takeError()),
            "--sort total needs --heap FILE");
}

TEST(Formats, ClassesOfOneNameShowTheirFiles) {
  ClassFacts Twin = sampleClass("Card", "NSObject");
  Twin.Where.File = "/project/Other.m";
  Program Linked = linkSample({paddedCard(), Twin});
  EXPECT_THAT(written(writeText, sampleReport(Linked, std::nullopt, {})),
              AllOf(HasSubstr("in Card.m:3"), HasSubstr("in Other.m:3")));
}

TEST(Formats, BitOffsetCountsFromTheObject) {
  ClassFacts Flags = sampleClass("Flags", "Card",
                                 {{"", "unsigned", 4}, {"_on", "unsigned", 4}});
  Flags.Ivars[0].BitWidth = 11;
  Flags.Ivars[1].BitWidth = 2;
  Flags.Ivars[1].OffsetInBits = 64 + 11;
  Flags.InstanceSize = 10;
  Program Linked = linkSample({paddedCard(), Flags});
  EXPECT_THAT(written(writeJson, sampleReport(Linked, std::nullopt, {})),
              HasSubstr(R"("ivars":[{"name":"_on","type":"unsigned",)"
                        R"("offset":45,"size":4,"alignment":4,)"
                        R"("bitOffset":363,"bitWidth":2}])"));
}

TEST(Formats, TheCaretAndSarifColumnsFollowTheSourceLine) {
  Workspace Dir;
  std::string Path = Dir.write("A.m", "\uFEFF/*\té😀\x1b*/ Card\r\nnext\r\n");
  Program Linked = linkSample({paddedCard()});
  std::vector<Finding> Findings = {
      {Rule::SizeBudget, Severity::Error, Linked.Listed[0], {Path, 1, 17}},
      {Rule::SizeBudget, Severity::Error, Linked.Listed[0], {Path, 9, 1}}};
  Report Shown = sampleReport(Linked, Findings, {});
  std::string Text = written(writeText, Shown);
  EXPECT_THAT(Text, HasSubstr("    1 | /*      é😀<U+001B>*/ Card\n"
                              "      |                       ^\n"));
  EXPECT_THAT(Text, HasSubstr("A.m:9:1: error:  [size-budget]\n\n"));
  EXPECT_THAT(
      written(writeSarifHere, Shown),
      testing::ContainsRegex("\"startColumn\": 11,\n *\"endColumn\": 15\n"));
}

TEST(Formats, AnEmptyReportIsWellFormed) {
  Program Linked;
  Report Shown = sampleReport(Linked, ArrayRef<Finding>(), {});
  EXPECT_EQ(written(writeText, Shown), "No findings.\nNo classes.\n");
  EXPECT_EQ(written(writeGitHub, Shown), "");
  EXPECT_EQ(
      written(writeJson, Shown),
      "{\n  \"schemaVersion\": 2,\n  \"classes\": [],\n  \"omitted\": [],\n"
      "  \"problems\": [],\n  \"findings\": []\n}\n");
}

TEST(Formats, AnyBytesStayText) {
  std::mt19937 Random(7);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Bytes;
    for (size_t Length = Random() % 12; Length; --Length)
      Bytes += static_cast<char>(Random() % (Round % 2 ? 128 : 256));
    for (Syntax For : {Syntax::Terminal, Syntax::Markdown, Syntax::Csv,
                       Syntax::GitHubMessage, Syntax::GitHubProperty}) {
      std::string Text = Escaped{Bytes, For}.str();
      ASSERT_TRUE(json::isUTF8(Text));
      ASSERT_TRUE(
          none_of(Text, [](char C) { return isASCII(C) && !isPrint(C); }));
    }
    std::string Quoted = formatv("{0}", text(Bytes));
    json::Value Parsed = cantFail(json::parse(Quoted));
    if (json::isUTF8(Bytes))
      ASSERT_EQ(Parsed.getAsString()->str(), Bytes);
  }
}

} // namespace
} // namespace objclayout::test
