#include "analyzer/Analyzer.h"
#include "test/support/Workspace.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <random>

using namespace llvm;

namespace objclayout {

namespace {

using test::Workspace;

constexpr unsigned Classes = 4;

/// A text for one of the files of a small project. Between them the variants
/// change macros, imports, superclasses and the platform, and break the code.
std::pair<std::string, std::string> randomFile(std::mt19937 &Random,
                                               unsigned Number) {
  auto OneOf = [&](std::initializer_list<const char *> Choices) {
    return std::data(Choices)[Random() % Choices.size()];
  };
  const unsigned Class = Number / 2;
  const char *Ivars = OneOf({"", "char c;", "Cell cell;", "Gone gone;",
                             "\n#if WIDE\ndouble wide;\n#endif\n"});
  if (Class == Classes)
    return {Number % 2 ? "Late.h" : "Types.h",
            OneOf({"typedef int Cell;", "typedef long Cell;\n#define WIDE 1",
                   "#import \"Late.h\"", "#import <AppKit/AppKit.h>"})};
  if (Number % 2)
    return {formatv("C{0}.m", Class),
            formatv("#import \"C{0}.h\"\n@implementation C{0} {{ {1} long own; "
                    "}\n@end\n",
                    Class, OneOf({"", "BOOL flag;", "Cell more;"}))};
  const std::string Super =
      Class && Random() % 2 ? formatv("C{0}", Class - 1).str() : "NSObject";
  return {formatv("C{0}.h", Class),
          formatv("#import <Foundation/Foundation.h>\n#import \"Types.h\"\n{0}"
                  "@interface C{1} : {2} {{ {3} }\n@end\n",
                  Class ? formatv("#import \"C{0}.h\"\n", Class - 1).str() : "",
                  Class, Super, Ivars)};
}

AnalysisRequest requestFor(const Workspace &Space) {
  return {.Sources = {.WorkingDirectory = Space.root(),
                      .Inputs = {Space.path("App")},
                      .Sdk = "builtin"}};
}

std::vector<UnitFacts> factsOf(Analyzer &Inputs) {
  std::vector<UnitFacts> Units;
  for (const LinkInput &Input : cantFail(Inputs.analyze()).Linked.Inputs)
    Units.push_back(*Input.Unit);
  return Units;
}

TEST(Texts, AnySeriesOfEditsGivesWhatAColdRunOnThemGives) {
  std::mt19937 Random(11);
  Workspace Space;
  FileTexts OnDisk, Edited;
  // Late.h exists only in memory.
  for (unsigned Number = 0; Number <= 2 * Classes; ++Number) {
    auto [Name, Text] = randomFile(Random, Number);
    OnDisk[Space.write("App/" + Name, Text)] = Text;
  }
  AnalysisRequest Cached = requestFor(Space);
  Cached.CacheDir = Space.path("cache");
  Analyzer Inputs(Cached);
  const std::vector<UnitFacts> Original = factsOf(Inputs);

  unsigned Changes = 0;
  for (unsigned Step = 0; Step < 25; ++Step) {
    auto [Name, Text] = randomFile(Random, Random() % (2 * Classes + 2));
    if (Random() % 4)
      Edited[Space.path("App/" + Name)] = Text;
    else
      Edited.erase(Space.path("App/" + Name));
    Inputs.setTexts(Edited);
    const std::vector<UnitFacts> InMemory = factsOf(Inputs);
    Changes += InMemory != Original;

    for (const auto &[Path, NewText] : Edited)
      Space.write(Path, NewText);
    Analyzer Cold(requestFor(Space));
    EXPECT_TRUE(InMemory == factsOf(Cold)) << "after edit " << Step;
    std::filesystem::remove(Space.path("App/Late.h"));
    for (const auto &[Path, OldText] : OnDisk)
      Space.write(Path, OldText);
  }
  EXPECT_GT(Changes, 12U);

  // None of it has reached the cache on disk.
  Cached.OnParsed = [](const ParseCounts &Counts) {
    EXPECT_EQ(Counts.Parsed, 0U);
  };
  Analyzer Later(Cached);
  EXPECT_TRUE(factsOf(Later) == Original);
}

TEST(Texts, OnlyTheReadersOfAnEditedFileAreParsedAgain) {
  Workspace Space;
  for (const char *Name : {"A", "B"})
    Space.write(formatv("App/{0}.m", Name).str(),
                formatv("#import <Foundation/Foundation.h>\n@interface {0} : "
                        "NSObject @end\n@implementation {0} @end\n",
                        Name)
                    .str());
  Analyzer Inputs(requestFor(Space));
  const Analysis Before = cantFail(Inputs.analyze());
  Inputs.setText(Space.path("App/B.m"), "");
  const Analysis After = cantFail(Inputs.analyze());
  EXPECT_EQ(After.Parsed[0], Before.Parsed[0]);
  EXPECT_EQ(After.Linked.Listed.size(), 1U);
  Inputs.setTexts({});
  EXPECT_EQ(cantFail(Inputs.analyze()).Parsed, Before.Parsed);
}

} // namespace

} // namespace objclayout
