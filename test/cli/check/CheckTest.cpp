#include "test/support/Workspace.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout::test;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

namespace {

const std::string Foundation = "#import <Foundation/Foundation.h>\n";
const std::string Padded = R"(@interface Card : NSObject {
  BOOL _a;
  id _p;
  BOOL _b;
  id _q;
}
@end
@implementation Card
@end
)";

/// "RULE SEVERITY CLASS BYTES" for each finding.
std::vector<std::string> findings(const Workspace &Work,
                                  std::vector<std::string> Arguments) {
  Arguments.insert(Arguments.begin(), {"check", "--format", "json"});
  const json::Object Report = Work.run(Arguments).json();
  std::vector<std::string> Lines;
  for (const json::Value &Value : *Report.getArray("findings")) {
    const json::Object &Found = *Value.getAsObject();
    Lines.push_back(
        (*Found.getString("rule") + " " + *Found.getString("severity") + " " +
         *Found.getString("class") + " " + Twine(*Found.getInteger("bytes")))
            .str());
  }
  return Lines;
}

Result checkCase(StringRef Name) {
  const Workspace Work;
  Work.copyCase(("reports/" + Name).str());
  return Work.run({"check", "input.m"});
}

TEST(Reports, BoolsBetweenPointers) {
  const Result Run = checkCase("02-bools-between-pointers");
  EXPECT_EQ(Run.Status, 1) << Run;
  EXPECT_THAT(
      Run.Out,
      AllOf(HasSubstr(
                "input.m:23:17: warning: 'Card' allocates 64 bytes, but 48"),
            HasSubstr("[avoidable-padding]"), HasSubstr("35 in the tightest"),
            HasSubstr("to reach 32 bytes, narrow the enum 'CardStyle'"),
            HasSubstr("the type is in 1 file"),
            Not(HasSubstr("CardReordered"))));
}

TEST(Reports, WhatFreesNothingGetsNoFinding) {
  for (StringRef Name :
       {"01-three-sizes", "03-saving-that-frees-nothing",
        "04-atomic-bool-properties", "06-subclass-before-superclass",
        "12-synthesized-order", "13-hidden-superclass-ivars"}) {
    const Result Run = checkCase(Name);
    EXPECT_EQ(Run.Status, 0) << Run;
    EXPECT_THAT(Run.Out, HasSubstr("No findings"));
  }
  EXPECT_THAT(checkCase("03-saving-that-frees-nothing").Err,
              HasSubstr("frees nothing"));
}

TEST(Reports, IvarsInAPrivateHeader) {
  const Result Run = checkCase("05-ivars-in-private-header");
  EXPECT_THAT(Run.Out,
              AllOf(HasSubstr("allocates 48 bytes, but 32"),
                    HasSubstr("to the class extension in Player+Looping.h")));
}

TEST(Reports, OverAligned) {
  const Result Run = checkCase("09-over-aligned");
  EXPECT_EQ(Run.Status, 1) << Run;
  EXPECT_THAT(Run.Out,
              AllOf(HasSubstr("error: '_line' in 'Ring' needs 64-byte"),
                    Not(HasSubstr("Mixer")),
                    Not(HasSubstr("avoidable-padding"))));
}

TEST(Check, LevelsDecideTheExitStatus) {
  const Workspace Work;
  Work.write("Card.m", Foundation + Padded);
  EXPECT_EQ(Work.run({"check"}).Status, 1);
  EXPECT_EQ(Work.run({"check", "--fail-on", "error"}).Status, 0);
  Work.write(".objc-layout.yml", "rules:\n  avoidable-padding: note\n");
  EXPECT_EQ(Work.run({"check"}).Status, 0);
  EXPECT_EQ(Work.run({"check", "--fail-on", "note"}).Status, 1);
  EXPECT_EQ(Work.run({"check", "Card.m", "Gone.m"}).Status, 2);
  Work.write(".objc-layout.yml",
             "rules: {avoidable-padding: off}\nbudgets: {C*: 32, Crad: 1}\n");
  EXPECT_THAT(findings(Work, {}), ElementsAre("size-budget error Card 16"));
  EXPECT_THAT(Work.run({"check"}).Err,
              HasSubstr("no class matches the budget for 'Crad'"));
}

TEST(Check, CommentsAndExclusionsSilenceAClass) {
  const Workspace Work;
  Work.write("Card.m", Foundation +
                           "// objc-layout: ignore(avoidable-padding)\n" +
                           Padded);
  EXPECT_THAT(findings(Work, {}), IsEmpty());
  Work.write("Card.m", Foundation +
                           "/* objc-layout: ignore(avoidable-padding) */\n\n" +
                           Padded);
  EXPECT_THAT(findings(Work, {}), IsEmpty());
  Work.write("Card.m", Foundation +
                           "// objc-layout: ignore(avoidable-pading)\n" +
                           Padded);
  const Result Run = Work.run({"check"});
  EXPECT_EQ(Run.Status, 1);
  EXPECT_THAT(Run.Err, HasSubstr("did you mean 'avoidable-padding'?"));
  Work.write("Deck.m",
             Foundation +
                 "@interface Deck : NSObject @end @implementation Deck @end");
  Work.write(".objc-layout.yml", "exclude: [Card.m]\n");
  EXPECT_THAT(findings(Work, {}), IsEmpty());
}

TEST(Check, SeveralArchitecturesShareOneFinding) {
  const Workspace Work;
  Work.write("Card.m", Foundation + Padded);
  EXPECT_THAT(Work.run({"check", "--arch", "arm64", "--arch", "x86_64"}).Out,
              AllOf(HasSubstr("(on arm64, x86_64)"), HasSubstr("1 warning")));
}

TEST(Check, SarifCarriesTheEditsAndAStableFingerprint) {
  auto ResultFor = [](const std::string &Source) {
    const Workspace Work;
    Work.write("Card.m", Source);
    const json::Object Log = Work.run({"check", "--format", "sarif"}).json();
    return *Log.getArray("runs")
                ->front()
                .getAsObject()
                ->getArray("results")
                ->front()
                .getAsObject();
  };
  const json::Object First = ResultFor(Foundation + Padded);
  const json::Object Moved = ResultFor(Foundation + "\n\n" + Padded);
  EXPECT_TRUE(First.getArray("fixes"));
  EXPECT_TRUE(*First.get("partialFingerprints") ==
              *Moved.get("partialFingerprints"));
}

/// A base class, two subclasses, and an old class that nobody will fix today.
class Team : public testing::Test {
protected:
  Team() {
    setBase("BOOL _a;\n  id _p;\n  id _q;");
    Work.write("Base.h", Foundation + "@interface Base : NSObject\n@end\n");
    Work.write("Card.m", Foundation + Padded);
    addSubclass("Left");
    addSubclass("Right");
  }
  void addSubclass(const std::string &Name) {
    Work.write(Name + ".m", "#import \"Base.h\"\n@interface " + Name +
                                " : Base\n@end\n@implementation " + Name +
                                " {\n  id _x, _y;\n}\n@end\n");
  }
  void setBase(const std::string &Ivars) {
    Work.write("Base.m", "#import \"Base.h\"\n@implementation Base {\n  " +
                             Ivars + "\n}\n@end\n");
  }
  Result check(std::vector<std::string> Arguments = {}) const {
    Arguments.insert(Arguments.begin(), {"check", "--baseline", "sizes.json"});
    return Work.run(Arguments);
  }

  Workspace Work;
};

TEST_F(Team, AdoptsGrowsFixesAndAccepts) {
  EXPECT_EQ(Work.run({"check"}).Status, 1);
  EXPECT_EQ(check({"--update-baseline"}).Status, 0);
  EXPECT_THAT(Work.read("sizes.json"), Not(HasSubstr(Work.root())));
  EXPECT_EQ(check().Status, 0);

  setBase("BOOL _a;\n  id _p;\n  id _q;\n  BOOL _new;");
  EXPECT_THAT(findings(Work, {"--baseline", "sizes.json"}),
              ElementsAre("size-growth error Base 16"));
  const Result Grown = check();
  EXPECT_EQ(Grown.Status, 1);
  EXPECT_THAT(Grown.Out,
              AllOf(HasSubstr("Base.m:6:8: error: 'Base' now allocates 48"),
                    HasSubstr("'_new' (1 byte) was added; 2 subclasses pay"),
                    HasSubstr("objc-layout fix")));
  EXPECT_EQ(Work.run({"fix", "--write", "--class", "Base"}).Status, 0);
  EXPECT_EQ(check().Status, 0) << check();

  setBase("id _p, _q, _r;\n  BOOL _a;");
  EXPECT_EQ(check().Status, 1);
  EXPECT_EQ(check({"--update-baseline"}).Status, 0);
  EXPECT_EQ(check().Status, 0);
}

TEST_F(Team, TheBaselineBesideTheConfigNeedsNoOption) {
  EXPECT_EQ(Work.run({"check", "--update-baseline"}).Status, 0);
  EXPECT_EQ(Work.run({"check"}).Status, 0);
}

TEST_F(Team, ABudgetOnAnAcceptedUnknownClassIsNotExcused) {
  setBase("Missing _value;");
  check({"--update-baseline"});
  EXPECT_EQ(check().Status, 0);
  Work.write(".objc-layout.yml", "budgets:\n  Base: 64\n");
  const Result Run = check();
  EXPECT_EQ(Run.Status, 1);
  EXPECT_THAT(Run.Out, HasSubstr("its budget cannot be checked"));
}

TEST_F(Team, NeverComparesAcrossTargets) {
  check({"--update-baseline"});
  for (const Result &Run :
       {check({"--arch", "x86_64"}), check({"--allocator", "magazine"})}) {
    EXPECT_EQ(Run.Status, 2) << Run;
    EXPECT_THAT(Run.Err,
                HasSubstr("was made for arm64 ios with the xzone allocator"));
  }
  check({"--update-baseline", "--arch", "x86_64"});
  EXPECT_EQ(check({"--arch", "x86_64"}).Status, 0);
  EXPECT_EQ(check().Status, 0);
}

TEST_F(Team, ADamagedBaselineIsNeitherUsedNorOverwritten) {
  EXPECT_THAT(check().Err, HasSubstr("no such baseline"));
  check({"--update-baseline"});
  const std::string Good = Work.read("sizes.json");
  std::string Newer = Good;
  Newer.replace(Good.find("\"version\": 2"), 12, "\"version\": 3");
  for (const auto &[Text, Message] :
       {std::pair(Newer, "needs a newer objc-layout"),
        std::pair(Good.substr(0, 300), "cut short")}) {
    Work.write("sizes.json", Text);
    for (const Result &Run : {check(), check({"--update-baseline"})}) {
      EXPECT_EQ(Run.Status, 2);
      EXPECT_THAT(Run.Err, HasSubstr(Message));
    }
    EXPECT_EQ(Work.read("sizes.json"), Text);
  }
}

TEST_F(Team, APartialRunDropsOnlyWhatIsGone) {
  check({"--update-baseline"});
  const std::string Full = Work.read("sizes.json");
  EXPECT_EQ(check({"--update-baseline", "--class", "Left"}).Status, 0);
  EXPECT_EQ(check({"--update-baseline", "Card.m"}).Status, 0);
  EXPECT_EQ(check({"--update-baseline", "Left.m"}).Status, 0);
  EXPECT_EQ(check({"--update-baseline", "Card.m", "Gone.m"}).Status, 2);
  EXPECT_EQ(Work.read("sizes.json"), Full);
  Work.exec({"rm", "Right.m"});
  check({"--update-baseline"});
  EXPECT_THAT(Work.read("sizes.json"),
              AllOf(HasSubstr("Left"), Not(HasSubstr("Right"))));
}

} // namespace
