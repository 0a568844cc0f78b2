// Compile databases in the forms that build systems write.

#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <filesystem>
#include <gmock/gmock.h>

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

namespace objclayout::test {
namespace {

using Strings = std::vector<std::string>;

Strings filesIn(const Workspace &Work) {
  Strings Paths;
  for (const auto &Entry : fs::recursive_directory_iterator(Work.root()))
    Paths.push_back(Entry.path());
  sort(Paths);
  return Paths;
}

/// Copies a case as if its database had been made in \p MadeIn.
void install(const Workspace &Work, const std::string &Name, StringRef MadeIn) {
  Work.copyCase("databases/" + Name);
  for (StringRef Path : filesIn(Work))
    if (Path.ends_with(".json") || Path.ends_with(".resp") ||
        Path.ends_with(".yaml")) {
      std::string Text = Work.read(Path);
      Work.write(Path, join(split(Text, "@ROOT@"), MadeIn));
    }
}

/// "NAME ARCH CERTAINTY SIZE" for each class in a report, sorted.
Strings rows(const Result &Run) {
  Strings Rows;
  json::Object Report = Run.json();
  if (const json::Array *Classes = Report.getArray("classes"))
    for (const json::Value &Value : *Classes) {
      const json::Object &Class = *Value.getAsObject();
      Rows.push_back(join_items(
          " ", *Class.getString("name"), *Class.getString("arch"),
          *Class.getString("certainty"),
          itostr(Class.getInteger("unalignedInstanceSize").value_or(-1))));
    }
  sort(Rows);
  return Rows;
}

/// The same from a case's expected*.json files.
Strings expectedRows(const Workspace &Work) {
  Strings Rows;
  for (StringRef Path : filesIn(Work)) {
    if (!Path.contains("/expected"))
      continue;
    json::Object Expected = Result{.Out = Work.read(Path)}.json();
    for (const auto &[Name, Class] : *Expected.getObject("classes"))
      Rows.push_back(join_items(
          " ", StringRef(Name), *Expected.getString("arch"), "exact",
          itostr(*Class.getAsObject()->getInteger("unalignedInstanceSize"))));
  }
  sort(Rows);
  return Rows;
}

class DatabaseCase : public testing::TestWithParam<std::string> {
protected:
  void expectRight(Strings Options) {
    bool HasFragments = fs::exists(Work.path("fragments"));
    append_range(Options, Strings{"--sdk", "builtin", "-p",
                                  HasFragments ? "fragments" : "."});
    Strings Before = filesIn(Work);
    Result Run = Work.report(Options);
    EXPECT_EQ(Run.Status, 0) << Run;
    EXPECT_EQ(rows(Run), expectedRows(Work)) << Run;
    EXPECT_EQ(filesIn(Work), Before);
  }

  Workspace Work;
};

TEST_P(DatabaseCase, IsRight) {
  install(Work, GetParam(), Work.root());
  expectRight({});
}

TEST_P(DatabaseCase, IsRightWhenMadeElsewhere) {
  install(Work, GetParam(), "/Users/ci/App");
  expectRight({"--path-map", "/Users/ci/App=" + Work.root()});
}

INSTANTIATE_TEST_SUITE_P(All, DatabaseCase,
                         testing::ValuesIn(casesIn("databases")));

constexpr StringLiteral Card = R"(
#ifndef SLOTS
#define SLOTS 1
#endif
__attribute__((objc_root_class)) @interface Card { Class isa; void *slots[SLOTS]; } @end
@implementation Card @end
)";

void writeDatabase(const Workspace &Work, const Strings &Commands) {
  Work.write("Card.m", Card);
  Strings Entries;
  for (const std::string &Command : Commands)
    Entries.push_back(R"({"directory": ".", "file": "Card.m", "command": ")" +
                      Command + R"( -c Card.m"})");
  Work.write("compile_commands.json", "[" + join(Entries, ",") + "]");
}

TEST(Databases, SuggestsThePathMapThatFits) {
  Workspace Work;
  install(Work, "02-response-file", "/Users/ci/App");
  Result Run = Work.run({"-p", "."});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err, HasSubstr("--path-map /Users/ci/App=" + Work.root()));
}

TEST(Databases, AMissingResponseFileGivesNoSize) {
  Workspace Work;
  install(Work, "02-response-file", Work.root());
  fs::remove_all(Work.path("DerivedData"));
  Result Run = Work.run({"-p", "."});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err, HasSubstr("common-args.resp is missing"));
  EXPECT_THAT(Run.Out, testing::Not(HasSubstr("Download ")));
}

TEST(Databases, AnUnreadablePrecompiledHeaderIsNotLoaded) {
  Workspace Work;
  Work.write("P.pch", "#define SLOTS 3\n");
  Work.write("P.pch.gch", "CPCH not for this compiler");
  writeDatabase(Work, {"clang -include P.pch"});
  EXPECT_EQ(Work.report({}).size("Card"), "32");
}

TEST(Databases, AMissingPrefixHeaderGivesNoExactSize) {
  Workspace Work;
  writeDatabase(Work, {"clang -include /gone/P.pch"});
  EXPECT_EQ(Work.report({}).size("Card"), "~16");
}

TEST(Databases, EqualResultsAreShownOnceAndDifferentOnesBoth) {
  Workspace Work;
  writeDatabase(Work, {"clang -DA", "clang -DB", "clang -DSLOTS=2"});
  EXPECT_THAT(rows(Work.report({})),
              ElementsAre("Card arm64 exact 16", "Card arm64 exact 24"));
}

TEST(Databases, ShowsSeveralArchitectures) {
  Workspace Work;
  writeDatabase(Work, {"clang -target arm64-apple-ios15.0 -mcpu=apple-a12"});
  EXPECT_THAT(rows(Work.report({"--arch", "arm64_32", "--arch", "x86_64"})),
              ElementsAre("Card arm64_32 exact 8", "Card x86_64 exact 16"));
}

TEST(Databases, NeverWritesLoadsOrRunsWhatACommandNames) {
  Workspace Work;
  fs::permissions(Work.write("clang", "#!/bin/sh\ntouch ran\n"),
                  fs::perms::owner_all);
  Work.write("plugin.so", "loading this would fail");
  writeDatabase(
      Work, {"./clang -MJ mj -MD -MF d -Wp,-MD,wp -o o -ftime-trace=trace "
             "--serialize-diagnostics dia -gen-cdb-fragment-path fragments "
             "-fmodules -fmodules-cache-path=modules -save-temps -save-stats "
             "-fplugin=./plugin.so -Xclang -load -Xclang ./plugin.so"});
  Strings Before = filesIn(Work);
  Result Run = Work.report({});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_EQ(Run.size("Card"), "16");
  EXPECT_EQ(filesIn(Work), Before);
}

TEST(Databases, ReadsWhatClangItselfWrites) {
  Workspace Work;
  Work.write("Card.m", Card);
  Strings Compile = {llvmTool("clang"),
                     "--target=arm64-apple-ios15.0",
                     "-O2",
                     "-g",
                     "-fobjc-arc",
                     "-DSLOTS=5",
                     "-c",
                     "Card.m"};
  Compile.insert(Compile.end(), {"-gen-cdb-fragment-path", "fragments"});
  ASSERT_EQ(Work.exec(Compile).Status, 0);
  Result Run = Work.report({"-p", "fragments"});
  EXPECT_EQ(Run.size("Card"), "48");
  EXPECT_EQ(Run.Err, "");

  Compile.emplace_back("-###");
  std::string Printed = Work.exec(Compile).Err;
  StringRef Frontend = StringRef(Printed).rtrim().rsplit('\n').second;
  ASSERT_THAT(Frontend.str(), HasSubstr("-cc1"));
  Work.write("compile_commands.json",
             formatv("[{0}]", json::Value(json::Object{{"file", "Card.m"},
                                                       {"command", Frontend}}))
                 .str());
  Run = Work.report({});
  EXPECT_EQ(Run.size("Card"), "48");
  EXPECT_EQ(Run.Err, "");
}

} // namespace
} // namespace objclayout::test
