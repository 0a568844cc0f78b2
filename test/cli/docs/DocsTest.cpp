// Runs the manual's `console` examples, and follows its links.

#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <set>

using namespace llvm;
using namespace objclayout::test;
namespace fs = std::filesystem;

namespace {

std::vector<std::string> pages() {
  std::vector<std::string> Paths = {projectPath("README.md")};
  for (const auto &Entry : fs::directory_iterator(projectPath("docs")))
    if (Entry.path().extension() == ".md")
      Paths.push_back(Entry.path());
  return Paths;
}

/// A line of "..." in \p Shown stands for any lines.
bool matches(StringRef Printed, StringRef Shown) {
  auto [Start, Rest] = Shown.split("...\n");
  if (!Printed.consume_front(Start))
    return false;
  if (Start.size() == Shown.size())
    return Printed.empty();
  for (; !Printed.empty() && !Rest.empty();
       Printed = Printed.split('\n').second)
    if (matches(Printed, Rest))
      return true;
  return Rest.empty();
}

TEST(Docs, ExamplesPrintWhatIsShown) {
  unsigned Count = 0;
  for (const std::string &Page : pages()) {
    Workspace Space;
    fs::copy(projectPath("docs"), Space.path("docs"),
             fs::copy_options::recursive);
    std::string Text = Space.read(Page);
    for (StringRef Block : drop_begin(split(Text, "```console\n$ "))) {
      auto [Command, Shown] = Block.split("```").first.split('\n');
      ASSERT_TRUE(Command.consume_front("./dev run") ||
                  Command.consume_front("objc-layout"))
          << Command.str();
      Result Run =
          Space.exec({"sh", "-c", "\"$0\"" + Command.str(), programPath()});
      EXPECT_TRUE(matches(Run.Out, Shown))
          << Page << ": objc-layout" << Command.str() << "\n"
          << Run;
      ++Count;
    }
  }
  EXPECT_GE(Count, 5U);
}

TEST(Docs, LinksLeadToFiles) {
  Workspace Space;
  for (const std::string &Page : pages()) {
    std::string Text = Space.read(Page);
    for (StringRef Rest : drop_begin(split(Text, "]("))) {
      StringRef Target =
          Rest.take_until([](char C) { return C == ')' || C == '#'; });
      EXPECT_TRUE(Target.contains("://") ||
                  fs::exists(fs::path(Page).parent_path() / Target.str()))
          << Page << ": " << Target.str();
    }
  }
}

/// Whole words, so that "--sdk-path" does not pass for "--sdk".
std::set<std::string> optionsIn(StringRef Text) {
  std::set<std::string> Options;
  for (StringRef Rest : drop_begin(split(Text, "--")))
    if (!Rest.empty() && isLower(Rest.front()))
      Options.insert(
          "--" +
          Rest.take_while([](char C) { return isLower(C) || C == '-'; }).str());
  return Options;
}

TEST(Docs, NameEveryOption) {
  Workspace Space;
  std::string Manual, Help = Space.run({"--help"}).Out;
  for (const std::string &Page : pages())
    Manual += Space.read(Page);
  std::set<std::string> Named = optionsIn(Manual), Offered = optionsIn(Help);
  EXPECT_TRUE(Offered.contains("--output")) << Help;
  for (const std::string &Option : Offered)
    EXPECT_TRUE(Named.contains(Option)) << Option;
}

} // namespace
