#include "advise/Advisor.h"
#include "check/Check.h"
#include "test/support/Generators.h"
#include "test/support/HandMadeClasses.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

using Classes = std::vector<ClassFacts>;

/// A program, compared with a baseline.
struct Checked {
  Checked(const Classes &All, StringRef Text, Baseline Stored)
      : Linked(linkByHand(All)), Old(std::move(Stored)),
        Settings(cantFail(parseConfig(Text, "/c.yml", {}))),
        Taken(takeInventory(Linked, Linked.Listed, Old, Settings, {})) {}

  Program Linked;
  Baseline Old;
  Config Settings;
  Inventory Taken;
  Savings Saved{Linked, EditScope()};
  Advisor Advised{Saved, nullptr};
};

std::string baselineText(const Classes &All, StringRef Settings = "") {
  Checked Run(All, Settings, {"/project/baseline.json"});
  std::string Text;
  raw_string_ostream OS(Text);
  writeBaseline(OS, updateBaseline(Run.Old, Run.Taken,
                                   findingsToAccept(Run.Linked, Run.Taken,
                                                    Run.Settings, Run.Advised),
                                   {}));
  return Text;
}

/// "LEVEL: MESSAGE" for each finding, with \p Before as the baseline.
std::vector<std::string> findings(const Classes &Now, StringRef Settings = "",
                                  const Classes &Before = {}) {
  Checked Run(Now, Settings,
              cantFail(parseBaseline(baselineText(Before, Settings),
                                     "/project/baseline.json")));
  std::vector<std::string> Lines;
  for (const Finding &Next :
       mergeBuilds(applyRules(Run.Linked, Run.Taken, Run.Settings, Run.Advised),
                   Run.Linked))
    Lines.push_back((severityName(Next.Level) + ": " + Next.Message).str());
  return Lines;
}

Classes family(StringRef Base, StringRef First = "|d",
               StringRef Second = "|dd") {
  return {handMadeClass("Base", Base), handMadeClass("First", First, "Base"),
          handMadeClass("Second", Second, "Base")};
}

TEST(Growth, BlamesTheBaseEvenIfOnlyASubclassCrossesASizeClass) {
  EXPECT_THAT(
      findings(family("|ddi"), "", family("|dd")),
      ElementsAre("error: 'Base' grew from 24 to 28 bytes because '_2' "
                  "(4 bytes) was added; 1 subclass pays for it: First"));
}

TEST(Growth, IsSilentWhileNoAllocationGrows) {
  EXPECT_THAT(findings(family("|ddii"), "", family("|ddi")), IsEmpty());
}

TEST(Growth, BlamesEachClassThatChanged) {
  EXPECT_THAT(
      findings(family("|ddd", "|d", "|dddd"), "", family("|d")),
      ElementsAre(HasSubstr("'Base' now allocates 32 bytes, up from 16"),
                  HasSubstr("'Second' now allocates 64 bytes, up from 32")));
}

TEST(Growth, NamesAnIvarThatWasWidened) {
  EXPECT_THAT(
      findings({handMadeClass("A", "id")}, "", {handMadeClass("A", "ii")}),
      ElementsAre(HasSubstr("'_1' grew from 4 bytes to 8 bytes")));
}

std::vector<std::string> growthUnder(StringRef Hidden, StringRef Before,
                                     StringRef Now, StringRef Settings = "") {
  return findings({handMadeClass("A", Now, Hidden)},
                  ("rules: {avoidable-padding: off}\n" + Settings).str(),
                  {handMadeClass("A", Before, Hidden)});
}

TEST(Growth, AnIvarThatFitsInPaddingCostsNothing) {
  EXPECT_THAT(growthUnder("NSOperation", "bd", "bbd"), IsEmpty());
  EXPECT_THAT(growthUnder("NSOperation", "db", "dbbi"), IsEmpty());
}

TEST(Growth, KnownBytesCountUnderAHiddenSuperclass) {
  EXPECT_THAT(growthUnder("NSOperation", "d", "dd"),
              ElementsAre(HasSubstr("error: 'A' grew by 8 bytes")));
  EXPECT_THAT(growthUnder("NSOperation", "bbdd", "bdbd"),
              ElementsAre(HasSubstr("error: 'A' grew by 8 bytes")));
}

TEST(Growth, OfAViewIsANoteUpToTheTolerance) {
  EXPECT_THAT(
      growthUnder("UIView", "d", "dddd", "growth-tolerance: 0"),
      ElementsAre(testing::MatchesRegex("note: .*may grow by 24 bytes")));
  EXPECT_THAT(growthUnder("UIView", "d", "ddddd"),
              ElementsAre(HasSubstr("error: 'A' grew by 32 bytes")));
  EXPECT_THAT(growthUnder("UIView", "d", "dd", "view-growth-tolerance: 0"),
              ElementsAre(HasSubstr("error: ")));
}

TEST(Growth, CountsANewSuperclassUnderAHiddenOne) {
  EXPECT_THAT(findings({handMadeClass("Big", "dddddddd", "UIView"),
                        handMadeClass("A", "d", "Big")},
                       "", {handMadeClass("A", "d", "UIView")}),
              ElementsAre("error: 'A' grew by 64 bytes because its superclass "
                          "changed from 'UIView' to 'Big'"));
}

TEST(Growth, IsNotSeenInASuperclassWhoseSourceHasTurnedUp) {
  for (StringRef Root : {"UIView", "NSObject"})
    EXPECT_THAT(findings({handMadeClass("Pod", "dddddddd", Root),
                          handMadeClass("A", "d", "Pod")},
                         "", {handMadeClass("A", "d", "Pod")}),
                IsEmpty());
}

TEST(Growth, ACommentExcusesItsClassButNotTheSubclasses) {
  Classes Now = family("|ddd");
  Now[0].IgnoredRules = {"size-growth"};
  EXPECT_THAT(findings(Now, "", family("|d")),
              ElementsAre(HasSubstr("'First' now allocates 48"),
                          HasSubstr("'Second' now allocates 48")));
}

TEST(Growth, EachBuildIsHeldToItsOwnEntry) {
  const ClassFacts Debug = handMadeClass("A", "iiiiiiiiiiii");
  const Classes Before = {Debug, handMadeClass("A", "d")};
  EXPECT_THAT(findings(Before, "", Before), IsEmpty());
  EXPECT_THAT(findings({Debug, handMadeClass("A", "dd")}, "", Before),
              ElementsAre(HasSubstr("now allocates 32 bytes, up from 16")));
}

TEST(Growth, FiresJustWhenSomeAllocationGrows) {
  Dice Roll(1);
  auto RandomIvars = [&] {
    std::string Ivars = "|";
    for (unsigned Left = Roll.below(5); Left; --Left)
      Ivars += Roll.pick(std::array{'b', 'i', 'd'});
    return Ivars;
  };
  for (int Round = 0; Round < 200; ++Round) {
    std::array Ivars{RandomIvars(), RandomIvars(), RandomIvars()};
    const Classes Before = family(Ivars[0], Ivars[1], Ivars[2]);
    for (std::string &Each : Ivars)
      Each = Roll.below(2) ? Each : RandomIvars();
    const Classes Now = family(Ivars[0], Ivars[1], Ivars[2]);
    const Program Old = linkByHand(Before), New = linkByHand(Now);
    const bool HasGrown =
        any_of(zip_equal(Old.Listed, New.Listed), [](const auto &Pair) {
          return std::get<0>(Pair)->Size.Calloc <
                 std::get<1>(Pair)->Size.Calloc;
        });
    EXPECT_EQ(!findings(Now, "rules: {avoidable-padding: off}", Before).empty(),
              HasGrown)
        << "round " << Round;
  }
}

TEST(Growth, StaysWithinTheTolerance) {
  const Classes Before = {handMadeClass("A", "d")};
  EXPECT_THAT(
      findings({handMadeClass("A", "dd")}, "growth-tolerance: 16", Before),
      IsEmpty());
  EXPECT_THAT(
      findings({handMadeClass("A", "dddd")}, "growth-tolerance: 16", Before),
      ElementsAre(HasSubstr("up from 16")));
}

TEST(Growth, TakesInThePaddingThatCameWithIt) {
  EXPECT_THAT(
      findings({handMadeClass("A", "bddb")}, "", {handMadeClass("A", "bdd")}),
      ElementsAre(HasSubstr("error: 'A' now allocates 48")));
}

TEST(Rules, AnAcceptedBudgetFailsAgainWhenItGetsWorse) {
  const StringRef Settings = "budgets: {A: 16}\nrules: {size-growth: off}";
  const Classes Before = {handMadeClass("A", "dd")};
  EXPECT_THAT(findings(Before, Settings, Before), IsEmpty());
  EXPECT_THAT(
      findings({handMadeClass("A", "dddd")}, Settings, Before),
      ElementsAre("error: 'A' allocates 48 bytes, 32 over its budget of 16"));
}

TEST(Rules, AnUnknownClassIsAnErrorOnlyWhereALimitGoesUnchecked) {
  ClassFacts Lost = handMadeClass("A", "");
  Lost.Doubt = Cause{"unknown type 'Vec'"};
  EXPECT_THAT(findings({Lost}), ElementsAre(HasSubstr("note: 'A' could not")));
  EXPECT_THAT(findings({Lost}, "budgets: {A: 16}"),
              ElementsAre(HasSubstr("error: ")));
  EXPECT_THAT(findings({Lost}, "", {handMadeClass("A", "d")}),
              ElementsAre(HasSubstr("error: ")));
  EXPECT_THAT(findings({Lost}, "", {Lost}), IsEmpty());
}

TEST(Rules, ADuplicateIsReportedOnce) {
  ClassFacts Twin = handMadeClass("A", "d");
  Twin.Where.File = "/project/Twin.m";
  EXPECT_THAT(
      findings({handMadeClass("A", "d"), Twin}),
      ElementsAre(HasSubstr("in both /project/A.m and /project/Twin.m")));
}

TEST(BaselineFile, ReadsBackAsItWasWritten) {
  const std::string Text = baselineText(family("bdbd1"));
  EXPECT_THAT(Text, HasSubstr(R"("ivars":"_0:1 _1:8 _2:1 _3:8 _4:3b")"));
  EXPECT_THAT(Text, HasSubstr(R"("file":"Base.m")"));
  std::string Again;
  raw_string_ostream OS(Again);
  writeBaseline(OS, cantFail(parseBaseline(Text, "b")));
  EXPECT_EQ(Again, Text);
}

TEST(BaselineFile, RefusesEveryTruncationAndOtherFiles) {
  auto ErrorFor = [](StringRef Text) {
    return toString(parseBaseline(Text, "b").takeError());
  };
  const std::string Text = baselineText(family("d"));
  for (size_t Size = 0; Size < Text.size() - 1; ++Size)
    EXPECT_THAT(ErrorFor(Text.substr(0, Size)),
                testing::AllOf(testing::StartsWith("b:"),
                               HasSubstr("restore the baseline")));
  EXPECT_THAT(ErrorFor(R"({"schemaVersion": 1})"), HasSubstr("not a baseline"));
  EXPECT_THAT(ErrorFor("int main;"), HasSubstr("not a baseline"));
  EXPECT_THAT(ErrorFor("{\"a\":" + std::string(1 << 20, '[')),
              HasSubstr("too deeply"));
  EXPECT_THAT(ErrorFor("{\n<<<<<<< ours\n"), HasSubstr("merge conflict"));
  std::string Damaged = Text;
  Damaged.insert(Text.find("\"own\":") + 6, "-");
  EXPECT_THAT(ErrorFor(Damaged),
              testing::MatchesRegex("b:6:[0-9]+: expected a whole number.*"));
  Damaged = Text;
  Damaged.insert(Text.find("\"own\":") + 1, "x");
  EXPECT_THAT(ErrorFor(Damaged), HasSubstr("lacks its name, certainty"));
}

} // namespace
