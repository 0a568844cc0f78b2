// Each conformance case, compiled and linked, reads back as its expected file
// has it.

#include "test/support/AppleBinaries.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <filesystem>

using namespace llvm;
using namespace objclayout::test;

namespace {

std::string valuesOf(const json::Object &Record, ArrayRef<StringRef> Keys) {
  std::string Text;
  for (StringRef Key : Keys)
    Text += formatv("{0}={1} ", Key,
                    Record.get(Key) ? *Record.get(Key) : json::Value("absent"));
  return Text;
}

/// A line for each class and ivar, from a report or an expected file.
std::string figuresOf(const json::Object &Report) {
  std::string Text;
  const json::Array *Classes = Report.getArray("classes");
  for (const json::Value &Value : Classes ? *Classes : json::Array()) {
    const json::Object &Class = *Value.getAsObject();
    bool IsExact = Class.getBoolean("exact").value_or(
        Class.getString("certainty") == "exact");
    Text += valuesOf(Class,
                     {"name", "superclass", "compiledStart", "compiledSize",
                      "slide", "unalignedInstanceSize", "alignedInstanceSize"});
    Text += IsExact ? valuesOf(Class, {"hasCxxCtor", "hasCxxDtor"}) : "inexact";
    for (const json::Value &Ivar : *Class.getArray("ivars"))
      Text += "\n  " + valuesOf(*Ivar.getAsObject(),
                                {"name", "offset", "size", "alignment"});
    Text += "\n";
  }
  return Text;
}

class Built : public testing::TestWithParam<std::string> {
protected:
  Built() {
    for (const auto &Entry : std::filesystem::directory_iterator(Folder))
      if (StringRef(Entry.path().extension().string()).starts_with(".m"))
        Sources.push_back(Entry.path());
    sort(Sources);
    if (std::filesystem::exists(Folder + "/flags")) {
      std::string Text = Space.read(Folder + "/flags");
      for (StringRef Flag : split(StringRef(Text).trim(), ' '))
        Flags.push_back(Flag.str());
    }
  }

  void expectFigures(const AppleTarget &Target, const Words &Inputs) {
    json::Value Expected = cantFail(
        json::parse(Space.read(Folder + "/expected." + Target.Arch + ".json")));
    Result Run = Space.report(Inputs);
    EXPECT_EQ(Run.Status, 0) << Run;
    EXPECT_EQ(figuresOf(Run.json()), figuresOf(*Expected.getAsObject()))
        << Target.Arch << " " << Inputs.front();
  }

  void expectDylib(const AppleTarget &Target, const Words &Objects,
                   const std::string &Fixups) {
    std::string Name = "lib" + Fixups + ".dylib";
    linkDylib(Space, Target, Objects, Name, {Fixups});
    expectFigures(Target, {Name});
  }

  Workspace Space;
  std::string Folder = projectPath("test/cases/conformance/" + GetParam());
  Words Sources, Flags;
};

TEST_P(Built, ReadsBackInEveryForm) {
  Words Objects = compile(Space, Ios, Sources, Flags);
  expectFigures(Ios, Objects);
  Words Archive = {"rc", "case.a"};
  append_range(Archive, Objects);
  runTool(Space, "llvm-ar", Archive);
  expectFigures(Ios, {"case.a"});
  expectDylib(Ios, Objects, "-no_fixup_chains");
  expectDylib(Ios, Objects, "-fixup_chains");
}

TEST_P(Built, ReadsBackOnOtherArchitectures) {
  // lld writes no 32-bit chains.
  for (const auto &[Target, Fixups] : {std::pair(Mac, "-fixup_chains"),
                                       std::pair(Watch, "-no_fixup_chains")}) {
    Words Objects = compile(Space, Target, Sources, Flags);
    expectFigures(Target, Objects);
    expectDylib(Target, Objects, Fixups);
  }
}

INSTANTIATE_TEST_SUITE_P(Conformance, Built,
                         testing::ValuesIn(casesIn("conformance")));

} // namespace
