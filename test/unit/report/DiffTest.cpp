#include "FormatSample.h"
#include "report/ChangeWriters.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"
#include <random>

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

namespace objclayout::test {
namespace {

constexpr StringRef Ios = "arm64-apple-ios17.0", Mac = "x86_64-apple-macos14.0";

std::string jsonOf(const std::vector<ClassFacts> &Classes,
                   ArrayRef<StringRef> Triples = Ios) {
  Program Linked = linkSample(Classes, Triples);
  return written(writeJson, sampleReport(Linked, std::nullopt, {}));
}

SavedReport saved(const std::vector<ClassFacts> &Classes,
                  ArrayRef<StringRef> Triples = Ios) {
  return cantFail(parseReport(jsonOf(Classes, Triples), "r.json"));
}

std::string errorIn(StringRef Text) {
  return toString(parseReport(Text, "r.json").takeError());
}

void writeWideText(raw_ostream &OS, const Changes &Found) {
  writeChangesAsText(OS, Found, /*Width=*/0);
}

TEST(Diff, PairsARenamedClassAndPassesOverItsNewSpelling) {
  ClassFacts Broken = sampleClass("Mesh", "NSObject");
  Broken.Doubt = {"unknown type 'Vec3'"};
  const SampleIvar Title{"_title", "id", 8};
  const SavedReport Old =
      saved({sampleClass("Item", "NSObject", {Title}), Broken,
             sampleClass("List", "NSObject", {{"_first", "Item *", 8}})});
  const SavedReport New = saved(
      {sampleClass("Entry", "NSObject", {Title, {"_url", "id", 8}}), Broken,
       sampleClass("List", "NSObject", {{"_first", "Entry *", 8}})});
  const Changes Found = cantFail(compareReports(Old, New));
  ASSERT_EQ(Found.Classes.size(), 1U);
  EXPECT_EQ(Found.Classes[0].callocDelta(), 16);
  EXPECT_THAT(written(writeWideText, Found),
              testing::AllOf(HasSubstr("resized, renamed from Item"),
                             HasSubstr("1 class unchanged"),
                             HasSubstr("1 class not compared")));
}

TEST(Diff, EveryKindOfChangeMatchesTheGoldenFiles) {
  SampleIvar A{"_a", "int", 4}, B{"_b", "char", 1}, C{"_c", "double", 8};
  ClassFacts Broken = sampleClass("Mesh", "NSObject");
  Broken.Doubt = {"unknown type 'Vec3'"};
  SavedReport Old = saved(
      {sampleClass("Base", "NSObject", {A, B}), sampleClass("Child", "Base"),
       sampleClass("Gone", "NSObject"), sampleClass("Mesh", "NSObject", {A}),
       sampleClass("Moved", "NSObject", {A}),
       sampleClass("Packed", "NSObject", {B, C, A}),
       sampleClass("Same", "NSObject", {A}),
       sampleClass("View", "UIView", {A})});
  SavedReport New = saved(
      {sampleClass("Base", "NSObject",
                   {{"_a", "long", 8}, {"_d", "id<A|B> \x1b", 8}}),
       sampleClass("Child", "Base"), sampleClass("Fresh", "NSObject", {C}),
       Broken, sampleClass("Moved", "UIView", {A}),
       sampleClass("Packed", "NSObject", {C, A, B}),
       sampleClass("Same", "NSObject", {A}),
       sampleClass("View", "UIView", {{"_a", "float", 4}, C})});
  Changes Found = cantFail(compareReports(Old, New));
  expectGolden("diff.txt", written(writeWideText, Found));
  expectGolden("diff.md", written(writeChangesAsMarkdown, Found));
  expectGolden("diff.json", written(writeChangesAsJson, Found));
}

TEST(Diff, IgnoresFormattingAndMovedFiles) {
  ClassFacts Moved = paddedCard();
  Moved.Where = {"/elsewhere/é\".m", 80};
  std::string Pretty = formatv("{0:2}", cantFail(json::parse(jsonOf({Moved}))));
  SavedReport Old = saved({paddedCard()});
  SavedReport New = cantFail(parseReport(Pretty, "r.json"));
  EXPECT_EQ(New.Classes.begin()->second[0].File, Moved.Where.File);
  Changes Found = cantFail(compareReports(Old, New));
  EXPECT_TRUE(Found.Classes.empty());
  EXPECT_EQ(Found.Unchanged, 1U);
}

TEST(Diff, PairsClassesOfOneNameByFile) {
  ClassFacts Twin = sampleClass("Card", "NSObject");
  Twin.Where.File = "/a/First.m";
  SavedReport Old = saved({Twin, paddedCard()}), New = saved({paddedCard()});
  Changes Found = cantFail(compareReports(Old, New));
  ASSERT_EQ(Found.Classes.size(), 1U);
  EXPECT_EQ(Found.Classes[0].Kind, ChangeKind::Removed);
  EXPECT_EQ(Found.Classes[0].Old->File, "/a/First.m");
}

TEST(Diff, NeverComparesOtherTargetsInSilence) {
  SavedReport OnIos = saved({paddedCard()}), OnMac = saved({paddedCard()}, Mac),
              OnBoth = saved({paddedCard()}, {Ios, Mac}),
              OnWatch = saved({paddedCard()}, {"arm64_32-apple-watchos9.0"});
  auto Warnings = [](const SavedReport &Old, const SavedReport &New) {
    return cantFail(compareReports(Old, New)).Warnings;
  };
  EXPECT_THAT(Warnings(OnBoth, OnBoth), ElementsAre());
  EXPECT_THAT(Warnings(OnIos, OnMac),
              ElementsAre(StartsWith("the old report is for arm64 ios")));
  EXPECT_THAT(Warnings(OnIos, OnBoth),
              ElementsAre(StartsWith("only the new report has x86_64")));
  EXPECT_THAT(toString(compareReports(OnWatch, OnBoth).takeError()),
              HasSubstr("no architecture in common"));

  SavedReport OnMagazine;
  auto [Target, Classes] = *OnIos.Classes.begin();
  TargetKey Other = Target;
  Other.Allocator = "magazine";
  OnMagazine.Classes[Other] = Classes;
  EXPECT_THAT(Warnings(OnIos, OnMagazine), ElementsAre(HasSubstr("magazine")));
}

TEST(Diff, WarnsThatAFailedRunMayLackClasses) {
  SavedReport Old = saved({paddedCard()});
  SavedReport New = cantFail(parseReport(
      R"({"schemaVersion": 1, "classes": [], "problems": [{"message": "m"}]})",
      "r.json"));
  Changes Found = cantFail(compareReports(Old, New));
  ASSERT_EQ(Found.Classes.size(), 1U);
  EXPECT_THAT(Found.Warnings, ElementsAre(HasSubstr("lists 1 error")));
}

TEST(Diff, MarkdownFitsACommentAndSaysWhatItLeavesOut) {
  std::vector<ClassFacts> Many;
  Many.reserve(2000);
  for (int Index = 0; Index < 2000; ++Index)
    Many.push_back(sampleClass("Class" + std::to_string(Index), "NSObject"));
  SavedReport Old, New = saved(Many);
  std::string Text =
      written(writeChangesAsMarkdown, cantFail(compareReports(Old, New)));
  EXPECT_LT(Text.size(), 65536U);
  EXPECT_THAT(Text, HasSubstr("2000 classes added"));
  EXPECT_THAT(Text, HasSubstr("Not shown: 1850 classes"));
}

TEST(Diff, BadReportsNameFilePlaceAndCause) {
  const std::pair<std::string, std::string> Cases[] = {
      {" \n", "r.json: the file is empty"},
      {"Class  Superclass", "r.json: this is not a JSON report"},
      {R"([{"file": "a.m"}])", "r.json: this is not a JSON report"},
      {R"({"classes": []})", "r.json: this is not a report"},
      {R"({"schemaVersion": 3, "classes": 0})",
       "r.json:1:20: schemaVersion 3 is from a newer objc-layout"},
      {"{\n\"classes\": 3}", "r.json:2:12: expected an array"},
      {R"({"classes": [{}]})", "r.json:1:16: a class lacks \"name\""},
      {R"({"classes": [{"name": "A", "arch": "arm64", "certainty": "exact"}]})",
       "r.json:1:66: class 'A' lacks one of its four sizes"},
      {R"({"classes": [{"callocSize": -1)",
       "r.json:1:29: expected a whole number"},
      {R"({"a": "\q"})", "r.json:1:8: a string has a bad escape"},
      {"{} {}", "r.json:1:4: text follows the end"},
      {"{\"a\":" + std::string(100000, '['),
       "r.json:1:106: values are nested too deeply"}};
  for (const auto &[Text, Message] : Cases)
    EXPECT_THAT(errorIn(Text), StartsWith(Message));
}

TEST(Diff, EveryTruncationIsRefused) {
  std::string Whole = jsonOf({paddedCard()});
  for (size_t Length = 1; Length + 1 < Whole.size(); ++Length)
    ASSERT_THAT(errorIn(StringRef(Whole).take_front(Length)),
                HasSubstr("the file is cut short"))
        << Length;
}

TEST(Diff, DamagedReportsAreRefusedOrCompared) {
  std::string Whole = jsonOf({paddedCard(), sampleClass("View", "UIView")});
  SavedReport Old = cantFail(parseReport(Whole, "r.json"));
  std::mt19937 Random(11);
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Damaged = Whole;
    Damaged[Random() % Damaged.size()] = static_cast<char>(Random());
    Expected<SavedReport> New = parseReport(Damaged, "r.json");
    if (!New) {
      ASSERT_THAT(toString(New.takeError()), StartsWith("r.json:"));
      continue;
    }
    std::string Text =
        written(writeChangesAsJson, cantFail(compareReports(Old, *New)));
    ASSERT_FALSE(errorToBool(json::parse(Text).takeError())) << Text;
  }
}

} // namespace
} // namespace objclayout::test
