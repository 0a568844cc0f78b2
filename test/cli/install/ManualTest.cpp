// Holds the man page and the completions to what --help says.

#include "support/Files.h"
#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "gmock/gmock.h"
#include <set>

using namespace llvm;

namespace objclayout::test {
namespace {

using Names = std::set<std::string>;

/// The first group of \p Pattern on each line that has it.
Names findAll(StringRef Text, StringRef Pattern) {
  Regex Wanted(Pattern);
  Names Found;
  SmallVector<StringRef> Groups;
  for (StringRef Line : split(Text, '\n'))
    if (Wanted.match(Line, &Groups))
      Found.insert(Groups[1].ltrim('-').str());
  return Found;
}

std::string shared(StringRef Name) {
  return cantFail(readText(projectPath("tool/share/" + Name.str())));
}

class Manual : public testing::Test {
protected:
  void SetUp() override {
    std::string Help = Dir.run({"--help"}).Out;
    Options = findAll(Help, "^  [-a-z, ]{0,4}(--[a-z-]+)");
    Commands = findAll(Help, "^  ([a-z]+) ");
    ASSERT_THAT(Options,
                testing::IsSupersetOf({"format", "database", "version"}));
    ASSERT_THAT(Commands, testing::IsSupersetOf({"report", "snapshot"}));
  }

  /// What bash offers for the last of \p Words.
  Names completeInBash(StringRef Words) {
    std::string Script = shared("completions/objc-layout.bash") +
                         "COMP_WORDS=(objc-layout " + Words.str() + R"()
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _objc_layout
      printf '%s\n' "${COMPREPLY[@]}")";
    return findAll(Dir.exec({"bash", "-c", Script}).Out, "(.+)");
  }

  Workspace Dir;
  Names Options, Commands;
};

TEST_F(Manual, TheManPageHasEveryOptionAndCommand) {
  std::string Page =
      join(to_vector(split(shared("objc-layout.1"), "\\-")), "-");
  auto [Head, Rest] = StringRef(Page).split(".SH OPTIONS");
  EXPECT_EQ(findAll(Head.split(".SH COMMANDS").second, "^.BI? ([a-z]+)"),
            Commands);
  EXPECT_EQ(findAll(Rest, "^.BI? .{0,5}(--[a-z-]+)"), Options);
}

TEST_F(Manual, BashCompletesEveryOptionAndCommand) {
  EXPECT_EQ(completeInBash("''"), Commands);
  EXPECT_EQ(completeInBash("check -"), Options);
  EXPECT_EQ(completeInBash("check --format s"), Names{"sarif"});
}

TEST_F(Manual, ZshAndFishHaveEveryOptionAndCommand) {
  std::string Zsh = shared("completions/objc-layout.zsh");
  EXPECT_EQ(findAll(Zsh, "^  '([a-z]+):"), Commands);
  EXPECT_EQ(findAll(Zsh, "^  '\\*(--[a-z-]+)"), Options);
  std::string Fish = shared("completions/objc-layout.fish");
  EXPECT_EQ(findAll(Fish, "subcommand -a ([a-z]+)"), Commands);
  EXPECT_EQ(findAll(Fish, "^complete -c objc-layout -l ([a-z-]+)"), Options);
}

} // namespace
} // namespace objclayout::test
