#include "test/support/AppleBinaries.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

class Options : public testing::Test {
protected:
  void SetUp() override {
    Space.write("App/A.m", RootClass + "@interface A : NSObject { long a; } "
                                       "@end\n@implementation A @end\n");
    Space.write("Pods/B.m",
                RootClass +
                    "@interface B : NSObject @end\n@implementation B @end\n");
  }

  void expectRefusal(const Words &Arguments, const std::string &Message) {
    Result Run = Space.run(Arguments);
    EXPECT_EQ(Run.Status, 2) << Run;
    EXPECT_THAT(Run.Err, HasSubstr(Message));
  }

  size_t classCount(const Words &Arguments) {
    return Space.report(Arguments).json().getArray("classes")->size();
  }

  Workspace Space;
};

TEST_F(Options, HelpAndVersion) {
  EXPECT_THAT(Space.run({"--help"}).Out,
              testing::AllOf(HasSubstr("Examples:"), HasSubstr("--write")));
  EXPECT_THAT(Space.run({"check", "-h"}).Out,
              testing::AllOf(HasSubstr("--baseline"),
                             testing::Not(HasSubstr("  --write"))));
  EXPECT_THAT(Space.run({"--version"}).Out,
              testing::MatchesRegex("objc-layout [0-9.]+ \\(Clang 22.*"));
}

TEST_F(Options, BadUsageNamesTheMistake) {
  expectRefusal({"--formt", "json"}, "--format");
  expectRefusal({"--format"}, "--format");
  expectRefusal({"--format", "xml"}, "one of text, json");
  expectRefusal({"chek"}, "did you mean 'check'");
  expectRefusal({"--write"}, "not an option of 'report'");
  expectRefusal({"check", "--emit-facts", "f"}, "not an option of 'check'");
  expectRefusal({"diff", "a", "b", "--format=csv"},
                "text, json, markdown for 'diff'");
  expectRefusal({"check", "--baseline", ""}, "--baseline has an empty value");
  expectRefusal({"check", ""}, "an input has an empty name");
  expectRefusal({"--stats=yes"}, "--stats takes no value");
  expectRefusal({"-j", "many"}, "not 'many'");
  expectRefusal({"--shard", "3/2", "--emit-facts", "f"}, "I/N");
  expectRefusal({"--shard", "1/2"}, "needs --emit-facts");
  expectRefusal({"--path-map", "old"}, "OLD=NEW");
  expectRefusal({"--class", "[a"}, "bad pattern");
  expectRefusal({"explain"}, "usage: objc-layout explain CLASS");
  expectRefusal({"Gone.m"}, "Gone.m");
  expectRefusal({"-o", "no/folder"}, "cannot write no/folder");
}

TEST_F(Options, Filters) {
  EXPECT_EQ(classCount({}), 2U);
  EXPECT_EQ(classCount({"--class", "A*"}), 1U);
  for (const char *Pattern : {"Pods", "Pods/", "./Pods/*", "**/Pods/**", "B.m"})
    EXPECT_EQ(classCount({"--exclude", Pattern}), 1U) << Pattern;
  // As in git, the first * stands for exactly one folder.
  EXPECT_EQ(classCount({"--exclude", "*/Pods/*"}), 2U);
}

TEST_F(Options, EachPlatformGetsItsOwnRow) {
  EXPECT_EQ(
      classCount({"App", "--target", "arm64-apple-ios,arm64-apple-macos"}), 2U);
  EXPECT_EQ(classCount({"App", "--target",
                        "arm64-apple-ios,arm64-apple-ios-simulator"}),
            1U);
}

TEST_F(Options, NoClassAtAllSuitsEveryFormatButFailsACheck) {
  for (const char *Format : {"text", "json", "csv", "markdown", "html"})
    EXPECT_EQ(Space.run({"--class", "None", "--format", Format}).Status, 0)
        << Format;
  for (const char *Format :
       {"text", "json", "csv", "markdown", "html", "sarif", "github", "xcode"})
    EXPECT_EQ(
        Space.run({"check", "--class", "None", "--format", Format}).Status, 2)
        << Format;
  for (const char *Command : {"fix", "snapshot"})
    EXPECT_EQ(Space.run({Command, Space.write("Empty.m", "")}).Status, 0)
        << Command;
}

TEST_F(Options, ConfigGivesDefaultsAndTheCommandLineWins) {
  Space.write(".objc-layout.yml",
              "arch: arm64_32\nexclude: [Pods]\nformat: sarif\n");
  EXPECT_EQ(Space.report({}).size("A"), "8");
  EXPECT_EQ(Space.report({"--arch", "arm64"}).size("A"), "16");
  EXPECT_EQ(classCount({}), 1U);
  EXPECT_EQ(Space.run({}).Status, 0);
  Space.write(".objc-layout.yml", "\njobs: lots\n");
  expectRefusal({}, ".objc-layout.yml:2");
}

TEST_F(Options, BadFactsFiles) {
  Space.run({"--shard", "1/2", "--emit-facts", "one"});
  EXPECT_THAT(Space.run({"one"}).Err, HasSubstr("only 1 of 2 shards"));
  std::string Good = Space.read("one");
  expectRefusal({Space.write("cut", Good.substr(0, Good.size() - 3))},
                "cut: error: is a truncated or damaged");
  expectRefusal({Space.write("new", "objc-layout facts 3\n")},
                "from a newer objc-layout");
  expectRefusal({Space.write("empty.facts", "")}, "is empty");
  expectRefusal({Space.write("foreign.facts", "{}")}, "is not a facts file");
}

TEST_F(Options, ArchChoosesAmongTheFactsOfAFile) {
  Space.run({"--arch", "arm64,x86_64", "--emit-facts", "both"});
  EXPECT_EQ(Space.report({"both", "--arch", "x86_64"}).Out,
            Space.report({"--arch", "x86_64"}).Out);
  expectRefusal({"both", "--arch", "arm64_32"}, "none of the architectures");
}

/// The file is kept as version 1 wrote it, and must open in every release.
TEST_F(Options, FactsFilesOfVersion1StillOpen) {
  Result Run = Space.report({projectPath("test/cases/facts/version1.facts")});
  EXPECT_EQ(Run.size("Store"), "25");
  EXPECT_EQ(Run.size("DiskStore"), "41");
}

} // namespace
