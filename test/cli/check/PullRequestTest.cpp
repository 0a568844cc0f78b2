// The pull requests of an ordinary app, and what the gate makes of each.

#include "Project.h"

using namespace objclayout::test;
using testing::AllOf;
using testing::HasSubstr;

namespace {

const std::string ItemMembers = "@property id title;\n@property id url;\n";
const std::string CellMembers =
    "@property BOOL busy;\n@property UILabel *name;\n";
const std::string PaddedIvars = "BOOL _a;\nid _p;\nBOOL _b;\nid _q;";

std::string outlets(int Count) {
  std::string Text;
  while (Count--)
    Text += "@property UILabel *label" + std::to_string(Count) + ";\n";
  return Text;
}

class PullRequest : public ProjectTest {
protected:
  PullRequest() {
    Work.write("Item.m", classSource("Item", ItemMembers));
    setCell("");
    Work.write("Padded.m", classSource("Padded", PaddedIvars));
    Work.write("Mesh.m", classSource("Mesh", "Vec3 _origin;"));
    record();
  }
  void setCell(const std::string &More) const {
    Work.write("Cell.m",
               classSource("Cell", CellMembers + More, "UITableViewCell"));
  }
};

TEST_F(PullRequest, APointerInsideTheSizeClassPasses) {
  Work.write("Item.m", classSource("Item", ItemMembers + "@property id tag;"));
  EXPECT_THAT(check(), Exits(0, "No findings"));
}

TEST_F(PullRequest, APointerAndARectFailAtTheProperty) {
  Work.write(
      "Item.m",
      classSource("Item",
                  ItemMembers + "@property id tag;\n@property CGRect crop;"));
  EXPECT_THAT(check(),
              Exits(1, "Item.m:6:18: error: 'Item' now allocates 64 bytes, up "
                       "from 32, because '_crop' (32 bytes) was added"));
}

TEST_F(PullRequest, AnOutletOnACellIsANoteUntilThereAreMany) {
  setCell(outlets(1));
  EXPECT_THAT(check(), Exits(0, "note: 'Cell' grew by 8 bytes"));
  EXPECT_EQ(check({"--quiet"}).Out, "");
  setCell(outlets(4));
  EXPECT_THAT(check(), Exits(1, "error: 'Cell' grew by 32 bytes"));
}

TEST_F(PullRequest, SystemSizesChangeNoVerdictAndNoBaseline) {
  const std::string Recorded = Work.read(".objc-layout-baseline.json");
  record({"--system-sizes", "none"});
  EXPECT_EQ(Work.read(".objc-layout-baseline.json"), Recorded);
  Work.write(".objc-layout.yml", "budgets: {Cell: 64}");
  setCell(outlets(1));
  for (const char *Source : {"none", "table"})
    EXPECT_THAT(check({"--system-sizes", Source}), Exits(0, "grew by 8 bytes"));
}

TEST_F(PullRequest, ABoolInPaddingIsNothing) {
  setCell("@property BOOL shown;");
  EXPECT_THAT(check(), Exits(0, "No findings"));
}

TEST_F(PullRequest, ARenamedClassKeepsItsAcceptedFinding) {
  Work.exec({"rm", "Padded.m"});
  Work.write("Roomy.m", classSource("Roomy", PaddedIvars));
  EXPECT_THAT(check(), Exits(0, "1 renamed (Padded to Roomy)"));
}

TEST_F(PullRequest, ARenamedClassKeepsItsSizeAndItsBudget) {
  Work.exec({"rm", "Item.m"});
  Work.write("Entry.m", classSource("Entry", ItemMembers + outlets(5)));
  EXPECT_THAT(check(),
              Exits(1, "'Entry' (renamed from 'Item') now allocates 64"));
  Work.write(".objc-layout.yml", "budgets: {Item: 32}");
  EXPECT_THAT(check(), AllOf(Exits(1, "over its budget of 32"),
                             Exits(1, "renamed to 'Entry'")));
}

TEST_F(PullRequest, AnUnrelatedClassIsNotTakenForARename) {
  Work.exec({"rm", "Item.m"});
  Work.write("Player.m", classSource("Player", outlets(9)));
  EXPECT_THAT(check(), Exits(0, "1 new (Player), 1 gone (Item)"));
}

TEST_F(PullRequest, MovedFilesChangeNothing) {
  move("Item.m", "Model/Item.m");
  move("Padded.m", "Model/Padded.m");
  EXPECT_THAT(check(), Exits(0, "3 classes compared"));
}

TEST_F(PullRequest, AnEnumFromAnAbsentPodFails) {
  Work.write(
      "Item.m",
      "#import <Player/Player.h>\n" +
          classSource("Item", ItemMembers + "@property PlayerState state;"));
  EXPECT_THAT(check(), AllOf(Exits(1, "cannot be compared"),
                             Exits(1, "Player/Player.h")));
}

TEST_F(PullRequest, AClassThatWasUnknownIsCountedAsNotCompared) {
  Work.write("Mesh.m", classSource("Mesh", "Vec3 _origin; CGRect _box;"));
  EXPECT_THAT(check(), Exits(0, "1 not compared, for want of a size (Mesh)"));
}

TEST_F(PullRequest, AGreenRunIsShortWhateverItMeets) {
  for (const std::string Name : {"A", "B", "C", "D", "E", "F", "G", "H"}) {
    Work.write(Name + ".m", "#import \"Gone" + Name + ".h\"\n" +
                                classSource(Name, "Type" + Name + " _x;"));
    Work.write("Pods/P" + Name + ".m", classSource("P" + Name, PaddedIvars));
  }
  const Result Run = check();
  EXPECT_THAT(Run, Exits(0, "8 vendored classes in Pods"));
  EXPECT_LE(llvm::count(Run.Out + Run.Err, '\n'), 8) << Run;
  EXPECT_THAT(check({"--verbose"}).Out, HasSubstr("'H' could not be sized"));
  const Result Quiet = check({"-q"});
  EXPECT_EQ(Quiet.Out + Quiet.Err, "");
  Work.write(".objc-layout.yml", "budgets: {'P?': 16}");
  EXPECT_EQ(check().Status, 0);
  EXPECT_THAT(check({"--vendored"}), Exits(1, "'PA' allocates"));
  EXPECT_THAT(check({"Pods"}), Exits(1, "'PA' allocates"));
}

TEST_F(PullRequest, ClassesThatShareACauseShareAFinding) {
  for (const std::string Name : {"Item", "Cell", "Padded"})
    Work.write(Name + ".m", classSource(Name, "Vec3 _origin;"));
  EXPECT_THAT(check(), Exits(1, "the same goes for Item, Padded"));
}

TEST_F(PullRequest, GitHubGetsTheLargestFindingsFirst) {
  for (int Words = 4; Words < 16; ++Words) {
    const std::string Name = "Grown" + std::to_string(100 + Words);
    Work.write(
        Name + ".m",
        classSource(Name, "long _a[" + std::to_string(2 * Words) + "];"));
  }
  Work.write(".objc-layout.yml", "budgets: {'Grown*': 16}");
  const std::string Out = check({"--format", "github"}).Out;
  EXPECT_THAT(Out, HasSubstr("has 2 more findings\n::error file=Grown11"));
  EXPECT_LT(Out.find("Grown115"), Out.find("Grown104"));
}

TEST_F(PullRequest, ADuplicateCountsOnlyWithinOneProgram) {
  for (const char *Path : {"iOS/Hub.m", "watchOS/Hub.m"})
    Work.write(Path, classSource("Hub", "id _p;"));
  EXPECT_THAT(check(), Exits(0, "No findings"));
  move("watchOS/Hub.m", "iOS/Copy.m");
  EXPECT_THAT(check(), Exits(1, "duplicate-class"));
}

} // namespace
