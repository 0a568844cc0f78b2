#include "support/PathGlobs.h"
#include "test/support/Generators.h"
#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;

namespace {

bool matches(const std::string &Pattern, StringRef Path,
             StringRef Base = "/src/app") {
  PathGlobs Patterns;
  Patterns.add(Pattern, Base);
  return Patterns.matches(Path);
}

TEST(PathGlobs, FoldersAboveTheBaseDoNotCount) {
  EXPECT_TRUE(matches("Pods", "/src/app/ios/Pods/A/a.m"));
  EXPECT_TRUE(matches("Pods", "/src/other/Pods/a.m"));
  EXPECT_FALSE(matches("Pods", "/Pods/app/a.m", "/Pods/app"));
  EXPECT_FALSE(matches("/src", "/src/app/a.m"));
  EXPECT_FALSE(matches("/*/app", "/src/app/a.m"));
  EXPECT_TRUE(matches("/src", "/src/app/src/a.m"));
}

TEST(PathGlobs, TakesPathsAsAShellWritesThem) {
  EXPECT_TRUE(matches("/opt/vendor", "/opt/vendor/a.m"));
  EXPECT_TRUE(matches("/a [1]/Old", "/a [1]/Old/a.m", "/a [1]"));
  EXPECT_TRUE(matches("../lib/", "/src/lib/a.m"));
  EXPECT_TRUE(matches("./Old", "/src/app/Old/a.m"));
  EXPECT_FALSE(matches("./Old", "/src/app/New/Old/a.m"));
}

TEST(PathGlobs, AgreesWithGit) {
  const Workspace Work;
  ASSERT_EQ(Work.exec({"git", "init", "-q"}).Status, 0);
  std::vector<std::string> Files;
  for (StringRef Folder : {"", "a/", "b/", "a/a/", "a/b/", "ab/a/", "b/a/b/"})
    for (StringRef Name : {"a.m", "b.m", "abc"})
      Work.write(Files.emplace_back((Folder + Name).str()), "");
  sort(Files);

  Dice Roll(1);
  constexpr std::array Parts{"a",  "b",   "*",   "**",    "a*",
                             "?b", "*.m", "a.m", "[!a]*", "abc"};
  for (int Round = 0; Round < 150; ++Round) {
    std::vector<std::string> Lines(1 + Roll.below(3));
    for (std::string &Line : Lines) {
      Line = Roll.pick(std::array{"", "", "", "/", "!", "!/"});
      for (unsigned Left = Roll.below(3); Left; --Left)
        Line.append(Roll.pick(Parts)).append("/");
      Line.append(Roll.pick(Parts)).append(Roll.below(4) ? "" : "/");
    }
    Work.write(".git/patterns", join(Lines, "\n"));
    PathGlobs Patterns;
    Patterns.add(Lines, Work.root());
    std::string Ours;
    for (const std::string &File : Files)
      if (Patterns.matches(Work.path(File)))
        Ours += File + "\n";
    ASSERT_EQ(
        Ours,
        Work.exec({"git", "ls-files", "-o", "-i", "-X", ".git/patterns"}).Out)
        << join(Lines, " ");
  }
}

} // namespace
