// What users stored with a release opens in every later one. Each folder in
// test/cases/released is a project with the files that its release wrote.

#include "test/support/Workspace.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

class Released : public testing::TestWithParam<std::string> {
protected:
  Released() { Space.copyCase("released/" + GetParam()); }

  Workspace Space;
};

TEST_P(Released, BaselineAndConfigStillPassAndStillGuard) {
  const Result Run = Space.run({"check"});
  EXPECT_EQ(Run.Status, 0) << Run;
  std::string Source = Space.read("Entry.m");
  Space.write("Entry.m",
              Source.insert(Source.find("  BOOL _read"), "id _a, _b;"));
  const Result Grown = Space.run({"check"});
  EXPECT_EQ(Grown.Status, 1);
  EXPECT_THAT(Grown.Out, testing::AllOf(HasSubstr("[size-growth]"),
                                        HasSubstr("[size-budget]")));
}

TEST_P(Released, ReportShowsNoGrowth) {
  Space.write("now.json", Space.report({}).Out);
  const Result Run = Space.run({"diff", "report.json", "now.json"});
  EXPECT_EQ(Run.Status, 0) << Run;
  for (const char *Change : {"resized", "added", "removed"})
    EXPECT_THAT(Run.Out, testing::Not(HasSubstr(Change)));
  EXPECT_THAT(Run.Out, testing::ContainsRegex("[24] classes unchanged"));
}

TEST_P(Released, FactsFileAndSnapshotGiveTheirSizes) {
  const Result Run =
      Space.report({"project.facts", "--superclass-sizes", "snapshot.txt"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_EQ(Run.json().getArray("classes")->size(), 4U);
  EXPECT_EQ(Run.size("Entry"), "64");
  EXPECT_EQ(Run.size("Pinned"), "80");
  EXPECT_EQ(Run.size("Banner"), "408");
}

INSTANTIATE_TEST_SUITE_P(Releases, Released,
                         testing::ValuesIn(casesIn("released")));

} // namespace
