#include "support/Archive.h"
#include "support/Files.h"
#include "support/Globs.h"
#include "support/Path.h"
#include "support/Problem.h"
#include "support/Spelling.h"
#include "test/support/Generators.h"
#include "gtest/gtest.h"
#include <filesystem>

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;
namespace fs = std::filesystem;

namespace {

TEST(Archive, ReadsBackWhatItWroteAndRefusesEveryPrefix) {
  Dice Roll(1);
  std::vector<Problem> Written, Read;
  while (Written.size() < 40)
    Written.push_back({Roll.pick(std::array{Severity::Note, Severity::Error}),
                       {std::string(Roll.below(3), 'f'), Roll.below(1 << 30),
                        Roll.below(200)},
                       std::string(Roll.below(200), '\0')});
  std::string Bytes = encode(Written);
  ASSERT_TRUE(decode(Bytes, Read));
  EXPECT_EQ(Read, Written);
  for (size_t Size = 0; Size < Bytes.size(); ++Size) {
    Read.clear();
    EXPECT_FALSE(decode(StringRef(Bytes).take_front(Size), Read)) << Size;
  }
}

TEST(Archive, SealNoticesAnyChangedByte) {
  std::string Sealed = seal("contents");
  EXPECT_EQ(unseal(Sealed), "contents");
  for (char &Byte : Sealed) {
    Byte ^= 1;
    EXPECT_EQ(unseal(Sealed), std::nullopt);
    Byte ^= 1;
  }
}

TEST(Files, TextIsUtf8WithoutAMark) {
  Workspace Space;
  EXPECT_EQ(cantFail(readText(Space.write("a", "\xEF\xBB\xBFhi"))), "hi");
  EXPECT_EQ(
      cantFail(readText(Space.write("b", StringRef("\xFF\xFEh\0i\0", 6)))),
      "hi");
}

TEST(Files, WritingKeepsLinksAndModes) {
  Workspace Space;
  fs::permissions(Space.write("real", "old"), fs::perms::owner_all);
  fs::create_symlink("real", Space.path("link"));
  cantFail(
      writeFile(Space.path("link"), [](raw_ostream &Out) { Out << "new"; }));
  EXPECT_TRUE(fs::is_symlink(Space.path("link")));
  EXPECT_EQ(Space.read("real"), "new");
  EXPECT_EQ(fs::status(Space.path("real")).permissions(), fs::perms::owner_all);
}

TEST(Paths, AreShownRelativeOnlyUnderTheBase) {
  EXPECT_EQ(relativePath("/app/a.m", "/app"), "a.m");
  EXPECT_EQ(relativePath("/apple/a.m", "/app"), "/apple/a.m");
  EXPECT_EQ(absolutePath("../x/./y", "/a/b"), "/a/x/y");
  const PathShortener Shorten{"/app"};
  EXPECT_EQ(Shorten(Place{"/app/a.m", 3, 1}), "a.m:3:1");
  EXPECT_EQ(Shorten("/app/app/a.m and '/app/b.m' (/old/app/c.m, /apple/d.m)"),
            "app/a.m and 'b.m' (/old/app/c.m, /apple/d.m)");
}

TEST(Globs, SaysWhichPatternsMatchNothing) {
  const Globs Patterns = cantFail(Globs::create({"*Cell", "Crad", "{A,B}*"}));
  EXPECT_TRUE(Patterns.matches("Badge"));
  EXPECT_EQ(Patterns.unmatched({"FeedCell", "Card", "Album"}),
            std::vector<std::string>{"Crad"});
}

TEST(Spelling, OffersTheNearestNames) {
  EXPECT_EQ(didYouMean("Crad", {"Card", "Cord", "Window"}),
            "; did you mean 'Card' or 'Cord'?");
  EXPECT_EQ(didYouMean("Zebra", {"Card"}), "");
}

} // namespace
