// The figures of Clang's code generator, slid as objc4 does, are the truth.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"
#include <filesystem>
#include <map>

using namespace llvm;
using namespace objclayout::test;

namespace {

/// By class, the values of \p Keys and the place of each ivar, as text.
std::map<std::string, std::string> figuresOf(const json::Object &Report,
                                             ArrayRef<StringRef> Keys) {
  std::map<std::string, std::string> Figures;
  for (const json::Value &Entry : *Report.getArray("classes")) {
    const json::Object &Class = *Entry.getAsObject();
    std::string &Text = Figures[Class.getString("name")->str()];
    bool IsExact = Class.getBoolean("exact").value_or(
        Class.getString("certainty") == "exact");
    Text = IsExact ? "exact" : "inexact";
    for (StringRef Key : Keys)
      if (IsExact || !Key.starts_with("has"))
        Text += formatv(" {0}={1}", Key, *Class.get(Key));
    for (const json::Value &Ivar : *Class.getArray("ivars"))
      for (StringRef Key : {"name", "offset", "size", "alignment"})
        Text += formatv(" {0}", *Ivar.getAsObject()->get(Key));
  }
  return Figures;
}

const StringRef Keys[] = {"superclass",
                          "compiledStart",
                          "compiledSize",
                          "slide",
                          "unalignedInstanceSize",
                          "alignedInstanceSize",
                          "hasCxxCtor",
                          "hasCxxDtor"};

class Conformance : public testing::TestWithParam<std::string> {
protected:
  Words arguments(const AppleTarget &Target, Words Options) const {
    std::string Folder = projectPath("test/cases/conformance/" + GetParam());
    append_values(Options, Folder, "--", "-target", Target.Triple,
                  "-fobjc-arc");
    if (std::filesystem::exists(Folder + "/flags")) {
      std::string Flags = Space.read(Folder + "/flags");
      for (StringRef Flag : split(StringRef(Flags).trim(), ' '))
        Options.push_back(Flag.str());
    }
    return Options;
  }

  Workspace Space;
};

TEST_P(Conformance, MatchesCodeGeneration) {
  for (const AppleTarget &Target : {Ios, Mac, Watch}) {
    Result Expected{
        0, Space.read(projectPath("test/cases/conformance/" + GetParam() +
                                  "/expected." + Target.Arch + ".json"))};
    Result Run = Space.report(arguments(Target, {}));
    EXPECT_EQ(Run.Status, 0) << Run;
    EXPECT_EQ(figuresOf(Run.json(), Keys), figuresOf(Expected.json(), Keys))
        << Target.Arch;
  }
}

TEST_P(Conformance, SameWithAnyCacheJobsOrShards) {
  const Result Plain =
      Space.report(arguments(Ios, {"--no-cache", "--no-share", "-j1"}));
  ASSERT_EQ(Plain.Status, 0) << Plain;
  EXPECT_EQ(Space.report(arguments(Ios, {"-j3"})).Out, Plain.Out) << "cold";
  EXPECT_EQ(Space.report(arguments(Ios, {"-j1"})).Out, Plain.Out) << "warm";
  for (std::string Part : {"1", "2", "3"})
    EXPECT_EQ(
        Space
            .run(arguments(Ios, {"--shard", Part + "/3", "--emit-facts", Part}))
            .Status,
        0);
  EXPECT_EQ(Space.report({"3", "1", "2"}).Out, Plain.Out) << "sharded";
}

/// Most cases have one file, so it takes all of them together to share much.
TEST(AllCases, SameWithSharingWithoutAndInProcess) {
  Workspace Space;
  auto Report = [&](const std::string &Option) {
    return Space.report({Option, "--no-cache", "--stats",
                         projectPath("test/cases/conformance"), "--", "-target",
                         Ios.Triple, "-fobjc-arc"});
  };
  const Result Shared = Report("-j1");
  EXPECT_THAT(Shared.Err, testing::ContainsRegex("of which [4-9][0-9] shared"));
  EXPECT_GT(Shared.json().getArray("classes")->size(), 100U);
  EXPECT_EQ(Shared.Out, Report("--no-share").Out);
  EXPECT_EQ(Shared.Out, Report("--in-process").Out);
}

INSTANTIATE_TEST_SUITE_P(Cases, Conformance,
                         testing::ValuesIn(casesIn("conformance")),
                         [](const auto &Info) {
                           return Info.param.substr(0, 2);
                         });

TEST(DeepHierarchy, InheritedPropertiesStillGetNoIvar) {
  Workspace Space;
  std::string Text = RootClass + "@interface C0 : NSObject\n@property int "
                                 "shared;\n@end\n@implementation C0 @end\n";
  for (unsigned Level = 1; Level <= 40; ++Level)
    Text +=
        formatv("@interface C{0} : C{1} {{ int v{0}; }\n@property int "
                "{2};\n@end\n@implementation C{0} @end\n",
                Level, Level - 1, Level % 2 ? "shared" : "own" + utostr(Level));
  Space.write("Deep.m", Text);
  EXPECT_EQ(Space.report({"."}).size("C40"), utostr(8 + 4 + 40 * 4 + 20 * 4));
}

/// The object files come from code generation, which shares nothing with our
/// reading of the AST.
TEST(RandomClasses, MatchTheCompiledObjects) {
  for (unsigned Seed : {1, 2, 3}) {
    Workspace Space;
    GeneratedProject Project = writeRandomClasses(Space, Seed, 300, 8);
    Result FromSource = Space.report({"-p", "."});
    Result FromObjects =
        Space.report(compile(Space, Ios, Project.Sources, {"-Iinclude", "-w"}));
    ASSERT_EQ(FromSource.json().getArray("classes")->size(), 300U)
        << FromSource.Err;
    // The classes come in any order, but here the compiler is known.
    json::Object Report = FromSource.json();
    for (json::Value &Entry : *Report.getArray("classes")) {
      json::Object &Class = *Entry.getAsObject();
      const json::Array &Guesses = *Class.getArray("assumptions");
      if (Class.getString("certainty") == "estimate" && Guesses.size() == 1 &&
          Guesses[0].getAsObject()->getString("kind") == "guessed-compiler")
        Class["certainty"] = "exact";
    }
    EXPECT_EQ(figuresOf(Report, Keys), figuresOf(FromObjects.json(), Keys))
        << "seed " << Seed;
  }
}

} // namespace
