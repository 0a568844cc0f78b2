// Each way in which `check` could pass without having checked.

#include "Project.h"

using namespace objclayout::test;
using testing::HasSubstr;
using testing::Not;

namespace {

const std::string Baseline = ".objc-layout-baseline.json",
                  Config = ".objc-layout.yml";
const std::string Small = classSource("Card", "long _slots[1];"),
                  Large = classSource("Card", "long _slots[50];");

class FailsClosed : public ProjectTest {
protected:
  FailsClosed() {
    Work.write("App/Card.m", Small);
    Work.write("App/Deck.m", classSource("Deck", "id _cards;"));
  }
  void writeDatabase(std::initializer_list<const char *> Files) const {
    llvm::json::Array Commands;
    for (const char *File : Files)
      Commands.push_back(llvm::json::Object{
          {"directory", Work.root()},
          {"file", File},
          {"arguments",
           {"clang", "-target", "arm64-apple-ios17", "-c", File}}});
    Work.write(
        "compile_commands.json",
        llvm::formatv("{0}", llvm::json::Value(std::move(Commands))).str());
  }
};

TEST_F(FailsClosed, FindsTheBaselineFromASubfolderAndFromAnInput) {
  record();
  Work.write("App/Card.m", Large);
  EXPECT_THAT(checkIn("App"), Exits(1, "size-growth"));
  EXPECT_THAT(checkIn("/", Work.path("App")), Exits(1, "size-growth"));
  EXPECT_THAT(checkIn("App", "--update-baseline"), Exits(0, "Wrote"));
  EXPECT_THAT(check(), Exits(0, "2 classes compared"));
}

TEST_F(FailsClosed, ReadsTheConfigUnderEitherExtensionAndBesideAnInput) {
  Work.write(".objc-layout.yaml", "budgets: {Card: 8}");
  EXPECT_THAT(check(), Exits(1, "size-budget"));
  Work.write(Config, "version: 1");
  EXPECT_THAT(check(), Exits(2, "delete one of them"));
  Work.exec({"rm", Config});
  move(".objc-layout.yaml", "App/" + Config);
  EXPECT_THAT(check({"App"}), Exits(1, "size-budget"));
}

TEST_F(FailsClosed, RefusesToPassByAFileThatWasMeant) {
  for (const std::string Name :
       {"objc-layout.yml", ".objc_layout.yml", ".objc-layout.yml.txt",
        ".objc-layout", "objc-layout-baseline.json",
        ".objc-layout.baseline.json", "App/.objc-layout.yml",
        "App/.objc-layout-baseline.json"}) {
    Work.write(Name, "version: 1");
    EXPECT_THAT(check(), Exits(2, Name + ": error: was not read"));
    Work.exec({"rm", Name});
  }
  Work.write("objc-layout.json", "{}");
  Work.write("objc-layout.yml", "version: 1");
  EXPECT_EQ(check({"--config", "objc-layout.yml"}).Status, 0);
}

TEST_F(FailsClosed, ABaselineThatCannotServeIsAnError) {
  EXPECT_THAT(check({"--baseline", ""}), Exits(2, "empty"));
  Work.exec({"ln", "-s", "gone", Baseline});
  EXPECT_THAT(check(), Exits(2, "No such file"));
  Work.exec({"rm", Baseline});
  record();
  Work.exec({"rm", "-r", "App"});
  Work.write("Other.m", classSource("Other", "int _n;"));
  EXPECT_THAT(check(), Exits(2, "nothing was compared"));
}

TEST_F(FailsClosed, NeedsEveryShard) {
  Work.run({"App", "--shard", "1/2", "--emit-facts", "1.facts"});
  Work.run({"App", "--shard", "2/2", "--emit-facts", "2.facts"});
  EXPECT_EQ(check({"1.facts", "2.facts"}).Status, 0);
  EXPECT_THAT(check({"1.facts", "1.facts"}), Exits(2, "only 1 of 2 shards"));
  EXPECT_THAT(check({"2.facts", "--update-baseline"}), Exits(2, "not updated"));
  EXPECT_EQ(check({"--emit-facts", "3.facts"}).Status, 2);
  Work.write("App/Added.m", "");
  Work.run({"App", "--shard", "2/2", "--emit-facts", "2.facts"});
  EXPECT_THAT(check({"1.facts", "2.facts"}), Exits(2, "of different runs"));
}

TEST_F(FailsClosed, NeedsAClass) {
  Work.write("Empty.m", "int x;");
  EXPECT_THAT(check({"Empty.m"}), Exits(2, "no class to check"));
  EXPECT_THAT(check({"--exclude", "App"}), Exits(2, "no class to check"));
  EXPECT_THAT(check({"--class", "Card", "--class", "Dekc"}),
              Exits(2, "'Dekc'"));
  Work.exec({"mv", "App", "Pods"});
  EXPECT_THAT(check(), Exits(2, "all are vendored"));
}

TEST_F(FailsClosed, AClassUnderAnIfCannotDropOutAndKeepsItsEntry) {
  Work.write("App/Features.h", "#define CARDS 1");
  const std::string Guard = "#import \"Features.h\"\n#if CARDS\n";
  Work.write("App/Card.m", Guard + Small + "#endif\n");
  record();
  Work.write("App/Card.m", Guard + Large + "#endif\n");
  Work.exec({"rm", "App/Features.h"});
  EXPECT_THAT(check(), Exits(1, "'Card' has dropped out"));
  record();
  EXPECT_THAT(check(), Exits(0, "1 not compared"));
  Work.write("App/Features.h", "#define CARDS 1");
  EXPECT_THAT(check(), Exits(1, "up from 16"));
}

TEST_F(FailsClosed, ABudgetedClassCannotDropOut) {
  Work.write("App/Card.m", "#if 0\n" + Large + "#endif\n");
  for (const std::string Pattern : {"Card", "C*"}) {
    Work.write(Config, "budgets: {" + Pattern + ": 16}");
    EXPECT_THAT(check(), Exits(1, "its budget cannot be checked"));
  }
  Work.write("App/Card.m", Large);
  Work.write(Config, "budgets: {Card: 16}\nexclude: [Card.m]");
  EXPECT_THAT(check(), Exits(1, "its file is excluded"));
}

TEST_F(FailsClosed, AClassCannotLeaveTheDatabaseOrMoveOutOfSight) {
  writeDatabase({"App/Card.m", "App/Deck.m"});
  record({"-p", "."});
  writeDatabase({"App/Deck.m"});
  EXPECT_THAT(check({"-p", "."}),
              Exits(1, "not among those that were compiled"));
  EXPECT_EQ(check({"-p", ".", "App/Deck.m"}).Status, 0);
  move("App/Card.m", "App/Old/Moved.m");
  EXPECT_THAT(check(), Exits(1, "App/Old/Moved.m"));

  writeDatabase({"App/Old/Moved.m", "App/Deck.m"});
  EXPECT_EQ(check().Status, 0);
  EXPECT_THAT(check({"--exclude", "Old"}), Exits(1, "its file is excluded"));
  EXPECT_THAT(check({"--exclude", "Deck.m"}),
              Exits(0, "excluded or not reported (Deck)"));
}

TEST_F(FailsClosed, AClassCannotMoveToAFileThatIsNotCompiled) {
  record();
  move("App/Card.m", "App/Card.inc");
  EXPECT_THAT(check(), Exits(1, "App/Card.inc:"));
}

TEST_F(FailsClosed, ADeletedClassIsNamedAndFailsNothing) {
  record();
  Work.write("App/Card.m", "/*\n" + Small + "*/\n");
  EXPECT_THAT(check(), Exits(0, "1 gone (Card)"));
  record();
  EXPECT_THAT(Work.read(Baseline), Not(HasSubstr("Card")));
}

TEST_F(FailsClosed, AHeaderAloneChecksNoBudget) {
  Work.write("Only.h",
             "#import <UIKit/UIKit.h>\n@interface Only : NSObject @end\n");
  Work.write(Config, "budgets: {Only: 16}");
  EXPECT_THAT(check({"Only.h"}), Exits(1, "its budget cannot be checked"));
}

TEST_F(FailsClosed, GrowthThroughAnUncheckedSuperclassCounts) {
  auto WriteBase = [&](const std::string &Ivars) {
    Work.write("Pods/Base.h",
               "#import <UIKit/UIKit.h>\n@interface Base : UIView @end\n");
    Work.write("Pods/Base.m", "#import \"Base.h\"\n@implementation Base {" +
                                  Ivars + "} @end\n");
  };
  Work.write("App/Tile.m",
             "#import \"Base.h\"\n" + classSource("Tile", "id _p;", "Base"));
  WriteBase("long _a[1];");
  record();
  WriteBase("long _a[51];");
  EXPECT_THAT(check(),
              Exits(1, "'Tile' grew by 400 bytes because its superclass"));
}

TEST_F(FailsClosed, ARecordedClassIsStillCheckedInAVendorsFolder) {
  record();
  Work.exec({"rm", "App/Card.m"});
  Work.write("Vendor/Card.m", Large);
  EXPECT_THAT(check(), Exits(1, "size-growth"));
}

TEST_F(FailsClosed, APatternExcludesNoMoreThanInGit) {
  Work.write(Config,
             "budgets: {'*': 16}\nexclude: ['/*.m', 'Model/*', Card.m/]");
  Work.exec({"rm", "App/Card.m"});
  Work.write("App/Model/Card.m", Large);
  EXPECT_THAT(check(), Exits(1, "size-budget"));
}

} // namespace
