#include "test/cli/advise/Advised.h"
#include <map>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <random>

using namespace llvm;
using namespace testing;

namespace objclayout::test {
namespace {

struct Ivar {
  std::string Type, Name, Width;
};

/// A class with an enum of its own, and a subclass.
struct Model {
  std::string Name, EnumType = "long";
  std::vector<Ivar> Ivars;
  std::string Uses;

  std::string text() const {
    std::string Lines;
    for (const Ivar &Each : Ivars)
      Lines += "  " + Each.Type + " " + Each.Name + Each.Width + ";\n";
    return formatv(
        "typedef enum {0}Kind : {1} {{ {0}First, {0}Last = 200 } {0}Kind;\n"
        "@interface {0} : NSObject @end\n@implementation {0} {{\n{2}}\n- "
        "(void)use {{ {3} }\n@end\n"
        "@interface {0}Sub : {0} @end\n@implementation {0}Sub {{ char c; }\n- "
        "(char)use2 {{ return c; }\n@end\n",
        Name, EnumType, Lines, Uses);
  }

  auto find(StringRef IvarName) {
    return std::ranges::find(Ivars, IvarName, &Ivar::Name);
  }

  /// Does what a step's message says, as a reader would.
  void apply(StringRef Message) {
    SmallVector<StringRef> Parts;
    if (Regex("^remove '([^']+)'").match(Message, &Parts)) {
      Ivars.erase(find(Parts[1]));
    } else if (Message.contains("to uint8_t")) {
      EnumType = "unsigned char";
    } else if (Message.contains("as bit-fields")) {
      for (Ivar &Each : Ivars)
        if (Message.contains("'" + Each.Name + "'"))
          Each.Width = " : 1";
    } else {
      ASSERT_TRUE(Regex("^move '([^']+)' (after|before) '([^']+)'")
                      .match(Message, &Parts))
          << Message.str();
      const Ivar Moved = *find(Parts[1]);
      Ivars.erase(find(Parts[1]));
      Ivars.insert(find(Parts[3]) + (Parts[2] == "after"), Moved);
    }
  }
};

Model randomModel(std::mt19937 &Random, const std::string &Name) {
  const std::string Types[] = {"BOOL", "BOOL", "BOOL",   "short",
                               "int",  "id",   "double", Name + "Kind"};
  Model Made{Name};
  for (unsigned Count = 3 + Random() % 12; Count--;) {
    Made.Ivars.push_back(
        {Types[Random() % std::size(Types)], "_v" + utostr(Count)});
    if (Random() % 6)
      Made.Uses += "(void)" + Made.Ivars.back().Name + "; ";
  }
  return Made;
}

using Proof = Advised;

TEST_F(Proof, FollowingTheStepsReachesThePromisedSize) {
  std::mt19937 Random(15);
  std::map<std::string, Model> Models;
  const std::string Heading = "#import <objc/NSObject.h>\n";
  std::string Source = Heading;
  for (unsigned Index = 0; Index < 120; ++Index) {
    const std::string Name = "C" + utostr(Index);
    Source += (Models[Name] = randomModel(Random, Name)).text();
  }
  Space.write("main.m", Source);

  // The pieces for one class are alternatives, so each gets a file of its own.
  std::vector<std::string> Edited;
  std::vector<std::map<std::string, int64_t>> Promised;
  std::map<std::string, unsigned> Pieces, Kinds;
  for (const json::Value &Each : advice()) {
    const json::Object &Piece = *Each.getAsObject();
    const std::string Name = Piece.getString("class")->str();
    Model Changed = Models.at(Name);
    for (const json::Value &Step : *Piece.getArray("steps")) {
      Changed.apply(*Step.getAsObject()->getString("message"));
      ++Kinds[Step.getAsObject()->getString("kind")->str()];
    }
    const unsigned File = Pieces[Name]++;
    Edited.resize(std::max<size_t>(Edited.size(), File + 1), Heading);
    Promised.resize(Edited.size());
    Edited[File] += Changed.text();
    Promised[File][Name] = *Piece.getInteger("to");
    for (const json::Value &Subclass : *Piece.getArray("subclasses"))
      Promised[File][Name + "Sub"] = *Subclass.getAsObject()->getInteger("to");
  }
  for (const char *Kind :
       {"reorder", "remove-unused", "narrow-enum", "fold-bools"})
    EXPECT_GT(Kinds[Kind], 2U) << Kind;
  for (auto [Text, Sizes] : zip(Edited, Promised)) {
    Space.write("main.m", Text);
    const json::Object Report = Space.report({}).json();
    std::map<std::string, int64_t> Reached;
    for (const json::Value &Class : *Report.getArray("classes"))
      if (const std::string Name =
              Class.getAsObject()->getString("name")->str();
          Sizes.contains(Name))
        Reached[Name] = *Class.getAsObject()->getInteger("callocSize");
    EXPECT_EQ(Reached, Sizes);
  }
}

} // namespace
} // namespace objclayout::test
