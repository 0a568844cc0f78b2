#include "FormatSample.h"
#include "support/Files.h"
#include "test/support/HandMadeClasses.h"
#include "test/support/Workspace.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace objclayout::test {

ClassFacts sampleClass(StringRef Name, StringRef Superclass,
                       ArrayRef<SampleIvar> Ivars) {
  ClassFacts Class;
  Class.Name = Name;
  Class.Superclass = Superclass;
  Class.Where = Class.Interface = {"/project/" + Name.str() + ".m", 3, 17};
  Class.Blocks = {{IvarBlock::Section::Implementation, Class.Where}};
  Class.VisibleSuperclassSize = 8;
  for (const SampleIvar &Wanted : Ivars) {
    IvarFacts &Ivar = Class.Ivars.emplace_back();
    Ivar.Name = Wanted.Name;
    Ivar.Type = Wanted.Type;
    Ivar.Block = 0;
    Ivar.Size = Ivar.Alignment = Ivar.PlacedAlignment = Wanted.Size;
  }
  layOutByHand(Class);
  return Class;
}

ClassFacts paddedCard() {
  return sampleClass("Card", "NSObject",
                     {{"_hidden", "BOOL", 1},
                      {"_width", "double", 8},
                      {"_dirty", "BOOL", 1},
                      {"_height", "double", 8},
                      {"_rank", "short", 2}});
}

Program linkSample(const std::vector<ClassFacts> &Classes,
                   ArrayRef<StringRef> Triples) {
  std::vector<LinkInput> Inputs;
  for (StringRef Triple : Triples) {
    auto Unit = std::make_shared<UnitFacts>();
    Unit->File = "/project/All.m";
    Unit->Triple = Triple;
    Unit->Classes = Classes;
    Unit->Ancestors = {{"NSObject", ""}, {"UIView", "NSObject"}};
    Inputs.push_back({Unit});
  }
  Program Linked = cantFail(linkProgram(std::move(Inputs), {}));
  // The golden files are about the formats, not the linker's wording.
  for (ClassLayout &Class : Linked.Layouts) {
    if (!Class.Why)
      continue;
    if (Class.Level == Certainty::LowerBound)
      Class.Why = {"UIView hides ivars"};
    else if (Class.Super)
      Class.Why = Class.Super->Why;
    Class.HasCxxCtor = Class.HasCxxDtor = Class.HasCustomAWZ =
        Class.CanAllocNonpointer = std::nullopt;
  }
  return Linked;
}

void expectGolden(StringRef Name, StringRef Text) {
  std::string Path = projectPath("test/cases/formats/" + Name.str());
  if (getenv("OBJCLAYOUT_UPDATE_GOLDEN"))
    cantFail(writeFile(Path, [&](raw_ostream &OS) { OS << Text; }));
  EXPECT_EQ(Text.str(), cantFail(readText(Path))) << Name.str();
}

} // namespace objclayout::test
