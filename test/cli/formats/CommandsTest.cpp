#include "test/support/Workspace.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

namespace objclayout::test {
namespace {

std::string card(StringRef Ivars) {
  return ("#import <Foundation/Foundation.h>\n"
          "@interface Card : NSObject { " +
          Ivars + " }\n@end\n@implementation Card\n@end\n")
      .str();
}

constexpr StringRef Padded =
    "BOOL _a; double _b; BOOL _c; double _d; short _e;";

TEST(Report, NamesTheApiBehindEachFigure) {
  Workspace Dir;
  Dir.copyCase("reports/01-three-sizes");
  Result Run = Dir.run({"input.m"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(
      Run.Out,
      AllOf(ContainsRegex("Colour +NSObject +20 +24 +32 +32 +12 +12 +exact"),
            ContainsRegex("Marker +NSObject +8 +8 +16 +16 +0 +0 +exact"),
            HasSubstr("class_getInstanceSize"), HasSubstr("malloc_size"),
            Not(HasSubstr("\x1b"))));
}

TEST(Report, RefusesBadUsageBeforeReadingAnyInput) {
  Workspace Dir;
  const std::pair<std::vector<std::string>, std::string> Cases[] = {
      {{"--format", "sarif", "Gone.m"}, "'check'"},
      {{"--sort", "weight", "Gone.m"}, "the keys are name, file, size"},
      {{"check", "--heap", "heap.txt", "Gone.m"}, "heap.txt"},
      {{"diff", "--format", "csv", "a.json", "b.json"}, "markdown"}};
  for (const auto &[Arguments, Message] : Cases) {
    Result Run = Dir.run(Arguments);
    EXPECT_EQ(Run.Status, 2) << Run;
    EXPECT_EQ(Run.Out, "");
    EXPECT_THAT(Run.Err, AllOf(HasSubstr(Message), Not(HasSubstr("Gone.m"))));
  }
}

TEST(Report, WeighsByAHeapListing) {
  Workspace Dir;
  Dir.write("Card.m", card(Padded));
  Dir.write("heap.txt", R"(
   COUNT      BYTES       AVG   CLASS_NAME                  TYPE    BINARY
   =====      =====       ===   ==========                  ====    ======
     100       6400      64.0   Card                        ObjC    App
)");
  json::Object Card =
      Dir.report({"--heap", "heap.txt", "Card.m"}).classNamed("Card");
  EXPECT_EQ(Card.getInteger("instances"), 100);
  EXPECT_EQ(Card.getInteger("totalBytes"), 6400);
  EXPECT_EQ(Card.getInteger("freeableBytes"), 1600);
  EXPECT_EQ(Card.getInteger("measuredSize"), 64);
  EXPECT_EQ(Card.getBoolean("heapDisagrees"), true);
  EXPECT_THAT(Dir.run({"check", "--heap", "heap.txt", "Card.m"}).Out,
              HasSubstr("measured allocation of 64 disagrees with our 48"));
}

TEST(Diff, ComparesTwoRuns) {
  Workspace Dir;
  Dir.write("Card.m", card("int _a;"));
  Dir.report({"-o", "old.json", "Card.m"});
  Dir.write("Card.m", card("int _a; double _b;"));
  Dir.report({"-o", "new.json", "Card.m"});
  Dir.report(
      {"-o", "watch.json", "--target", "arm64_32-apple-watchos", "Card.m"});

  Result Run =
      Dir.run({"diff", "--format", "markdown", "old.json", "new.json"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_EQ(Run.Err, "");
  EXPECT_THAT(Run.Out, AllOf(HasSubstr("| 16 → 32 | +16 | exact | resized |"),
                             HasSubstr("| `_b` | added | 8 | `double` |")));
  EXPECT_THAT(Dir.run({"diff", "new.json", "new.json"}).Out,
              StartsWith("No changes."));
  EXPECT_THAT(Dir.run({"diff", "new.json", "watch.json"}).Err,
              HasSubstr("the new one is for arm64_32"));

  Dir.write("cut.json", Dir.read("new.json").substr(0, 100));
  Run = Dir.run({"diff", "old.json", "cut.json"});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err,
              ContainsRegex("cut.json:4:[0-9]+: the file is cut short"));
}

} // namespace
} // namespace objclayout::test
