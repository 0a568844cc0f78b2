// Sizes that people measured on Apple's systems or met in public bug reports,
// reproduced with the built-in SDK.

#include "support/Files.h"
#include "test/support/Workspace.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace objclayout::test {
namespace {

json::Value readJson(const std::string &Name) {
  return cantFail(json::parse(cantFail(readText(projectPath(Name)))));
}

TEST(Published, EveryMeasurementIsReproduced) {
  const json::Value All =
      readJson("test/cases/measurements/published-measurements.json");
  unsigned Figures = 0;
  for (const json::Value &Value : *All.getAsArray()) {
    const json::Object &Entry = *Value.getAsObject();
    const auto Text = [&](StringRef Key) {
      return Entry.getString(Key)->str();
    };
    SCOPED_TRACE(Text("id"));
    const Workspace Folder;
    Folder.write("main.m", Text("source"));
    const std::string Kind = Text("kind");
    std::vector<std::string> Arguments = {"main.m", "--sdk",      "builtin",
                                          "--arch", Text("arch"), "--format",
                                          "json"};
    if (Kind != "class")
      Arguments.insert(
          Arguments.begin(),
          {"explain", Text(Kind == "struct" ? "struct" : "class")});
    const Result Run = Folder.run(Arguments);
    ASSERT_EQ(Run.Status, 0) << Run;

    if (Kind == "struct") {
      const json::Object Lesson = Run.json();
      EXPECT_EQ(
          Lesson.getArray("structs")->front().getAsObject()->getInteger("size"),
          Entry.getInteger("structSize"));
      ++Figures;
      continue;
    }
    const json::Object Class = Run.classNamed(Text("class"));
    EXPECT_EQ(Class.getString("certainty"), "exact");
    for (const StringRef Key : {"alignedInstanceSize", "callocSize"})
      if (const std::optional<int64_t> Figure = Entry.getInteger(Key)) {
        EXPECT_EQ(Class.getInteger(Key), Figure) << Key.str();
        ++Figures;
      }
  }
  EXPECT_EQ(Figures, 39U);
}

class BugReport : public testing::TestWithParam<std::string> {};

TEST_P(BugReport, HasTheExpectedSizes) {
  const Workspace Folder;
  Folder.copyCase("reports/" + GetParam());
  const Result Run = Folder.report({".", "--sdk", "builtin"});
  ASSERT_EQ(Run.Status, 0) << Run;
  const json::Value Expected =
      readJson("test/cases/reports/" + GetParam() + "/expected.json");
  for (const auto &[Name, Figures] :
       *Expected.getAsObject()->getObject("classes")) {
    const json::Object Class = Run.classNamed(Name);
    EXPECT_EQ(Class.getString("certainty"), "exact") << Name.str();
    for (const auto &[Key, Figure] : *Figures.getAsObject())
      EXPECT_EQ(Class.getInteger(Key), Figure.getAsInteger())
          << Name.str() << " " << Key.str();
  }
}

INSTANTIATE_TEST_SUITE_P(Published, BugReport,
                         testing::ValuesIn(casesIn("reports")));

} // namespace
} // namespace objclayout::test
