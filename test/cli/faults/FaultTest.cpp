// A file that defeats the parser costs that file only, and an interrupted run
// leaves nothing half written.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

std::string classNamed(const std::string &Name) {
  return RootClass + "@interface " + Name +
         " : NSObject { int a; } @end\n@implementation " + Name + " @end\n";
}

std::string repeat(const std::string &Text, unsigned Times) {
  std::string All;
  while (Times--)
    All += Text;
  return All;
}

const std::string Crash = "#pragma clang __debug parser_crash\n";

/// Makes a header that is a pipe, so that a parser which imports it waits for
/// good without using memory or time.
std::string importOfPipe(const Workspace &Space) {
  Space.exec({"mkfifo", "Pipe"});
  return "#include \"Pipe\"\n";
}

void expectOnlyThatFileLost(const std::string &Bad, const std::string &Reason) {
  Workspace Space;
  Space.write("A.m", classNamed("A"));
  Space.write("Bad.m", Bad);
  Space.write("Z.m", classNamed("Z"));
  for (const char *Jobs : {"-j1", "-j2"}) {
    Result Run = Space.report({Jobs, "."});
    EXPECT_EQ(Run.Status, 2);
    EXPECT_THAT(Run.Err, testing::ContainsRegex("Bad\\.m.*error: .*" + Reason));
    EXPECT_EQ(Run.size("A"), "12");
    EXPECT_EQ(Run.size("Z"), "12");
  }
  EXPECT_EQ(Space.run({"check", "Bad.m"}).Status, 2);
}

TEST(Faults, Crash) { expectOnlyThatFileLost(Crash, "crashed"); }
TEST(Faults, StackOverflow) {
  expectOnlyThatFileLost("int x = " + repeat("-~", 500'000) + "1;", "crashed");
}
TEST(Faults, Hang) {
  Workspace Space;
  Space.write("A.m", classNamed("A"));
  // It is cached first, so that the short timeout cannot catch it.
  ASSERT_EQ(Space.report({"."}).size("A"), "12");
  Space.write("Bad.m", importOfPipe(Space));
  const Result Run = Space.report({"--timeout", "1", "."});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err, testing::ContainsRegex(
                           "Bad\\.m.*error: .*did not finish in 1 s"));
  EXPECT_EQ(Run.size("A"), "12");
}
TEST(Faults, IncludeLoop) {
  expectOnlyThatFileLost("#include \"Bad.m\"\n#include \"Bad.m\"\n",
                         "nested too deeply");
}

TEST(Faults, CrashInASharedHeader) {
  Workspace Space;
  Space.write("Bad.h", Crash);
  for (std::string Name : {"A", "B"})
    Space.write(Name + ".m", "#import \"Bad.h\"\n" + classNamed(Name));
  Space.write("Z.m", classNamed("Z"));
  Result Run = Space.report({"."});
  EXPECT_EQ(Run.json().getArray("problems")->size(), 2U) << Run;
  EXPECT_EQ(Run.size("Z"), "12");
  EXPECT_EQ(Space.report({".", "--", "-include", "Bad.h"})
                .json()
                .getArray("problems")
                ->size(),
            3U);
}

TEST(Faults, WrongEncodingIsNamedForEveryFile) {
  Workspace Space;
  const std::string Utf16("\xFF\xFE;\0", 4);
  Space.write("Wide.h", Utf16);
  Space.write("Wide.m", Utf16);
  for (const std::string Name : {"A", "B"})
    Space.write(Name + ".m", "#import \"Wide.h\"\n" + classNamed(Name));
  const Result Run = Space.report({"-j1", "."});
  for (const std::string Name : {"A", "B", "Wide"})
    EXPECT_THAT(Run.Err, testing::ContainsRegex(Name + "\\.m[^\n]*UTF-16"));
}

TEST(Faults, SymlinkLoop) {
  Workspace Space;
  Space.write("A.m", "#import \"Loop.h\"\n" + classNamed("A"));
  Space.exec(
      {"sh", "-c", "ln -s . again; ln -s Loop.h Loop.h; ln -s Loop.m Loop.m"});
  EXPECT_EQ(Space.report({"."}).size("A"), "~12");
  Result Run = Space.run({"Loop.m"});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err,
              testing::AllOf(HasSubstr("Loop.m"), HasSubstr("symbolic links")));
}

TEST(Faults, ClassTooLargeForTheRuntime) {
  Workspace Space;
  Space.write("A.m", RootClass + "@interface A : NSObject { char a[1L << 32]; "
                                 "} @end\n@implementation A @end\n");
  Result Run = Space.report({"A.m"});
  EXPECT_EQ(Run.size("A"), "unknown");
  EXPECT_THAT(Run.Err, HasSubstr("32-bit"));
}

TEST(Faults, SuperclassCycle) {
  Workspace Space;
  Space.write("A.m", RootClass + "@interface B : NSObject @end\n@interface A : "
                                 "B @end\n@implementation A @end\n");
  Space.write("B.m", RootClass + "@interface A : NSObject @end\n@interface B : "
                                 "A @end\n@implementation B @end\n");
  Result Run = Space.report({"."});
  EXPECT_EQ(Run.size("A"), "unknown");
  EXPECT_EQ(Run.size("B"), "unknown");
  EXPECT_THAT(Run.Err, HasSubstr("A inherits from itself through B"));
}

class Interrupted : public testing::Test {
protected:
  void SetUp() override {
    writeRandomClasses(Space, /*Seed=*/1, 400, 4);
    Space.write("out/report", "old");
  }

  /// Runs a script in which $0 is the program, and lists out/ afterwards.
  Result script(const std::string &Text) {
    return Space.exec(
        {"bash", "-c", Text + "; echo $?; ls -A out", programPath()});
  }

  Workspace Space;
};

TEST_F(Interrupted, FullDiskKeepsTheOldFile) {
  for (std::string Options :
       {"--format json -o", "--emit-facts",
        "check --update-baseline --cache-dir out --baseline"}) {
    Space.write("out/report", "");
    if (Options.starts_with("check"))
      Space.run({"check", "--update-baseline", "--baseline", "out/report",
                 "--class", "C1"});
    std::string Old = Space.read("out/report");
    Result Run = script("ulimit -f 1; \"$0\" " + Options +
                        " out/report; s=$?; rm -f out/*.timestamp; (exit $s)");
    EXPECT_EQ(Run.Out, "2\nreport\n") << Options << Run;
    EXPECT_EQ(Space.read("out/report"), Old);
  }
}

TEST_F(Interrupted, FullStandardOutputIsAnError) {
  Result Run = script("ulimit -f 1; \"$0\" --no-cache >full");
  EXPECT_EQ(Run.Out, "2\nreport\n");
  EXPECT_THAT(Run.Err, HasSubstr("cannot write the output"));
}

TEST_F(Interrupted, ClosedPipeIsQuietAndKeepsTheCache) {
  EXPECT_EQ(script("\"$0\" --format json | head -c1 >/dev/null").Err, "");
  EXPECT_THAT(Space.run({"--stats"}).Err, HasSubstr("parsed 0 of 4"));
}

/// Opening the pipe to write returns once a parser has it open to read, and
/// writes succeed for as long as that parser lives.
TEST_F(Interrupted, NoFileOrProcessIsLeftBehind) {
  Space.write("file0.m", importOfPipe(Space));
  for (const auto &[Signal, Status] :
       {std::pair("INT", "130"), {"TERM", "143"}, {"KILL", "137"}}) {
    // Without job control a shell starts a background job with SIGINT ignored.
    const Result Run =
        script(std::string("set -m; \"$0\" -j1 --timeout 600 --cache-dir out "
                           "-o out/report & exec 3>Pipe; kill -") +
               Signal +
               " $!; wait $!; s=$?; trap '' PIPE; n=0; while echo >&3 && ((++n "
               "< 3000)); do sleep 0.02; done; "
               "((n < 3000)) || echo alive; (exit $s)");
    EXPECT_EQ(Run.Out, std::string(Status) + "\nreport\n") << Run;
    EXPECT_EQ(Space.read("out/report"), "old");
  }
}

} // namespace
