// With -fmodules the sizes are those of a modular build. Clang's code
// generator, which does build the modules, is the judge.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

using namespace objclayout::test;

namespace {

class Modules : public testing::Test {
protected:
  void SetUp() override {
    const std::string Stack = "#ifndef DEPTH\n#define DEPTH 2\n#endif\ntypedef "
                              "struct { char c[DEPTH]; } Stack;\n";
    Space.write("kit/Kit.h", Stack);
    Space.write("kit/Config.h", "#define DEPTH 5\n");
    Space.write(
        "kit/Tuned.h",
        "#import \"Loose.h\"\ntypedef struct { char c[LOOSE]; } Stack;\n");
    Space.write("kit/Loose.h",
                "#ifndef LOOSE_H\n#define LOOSE_H\n#define LOOSE 7\n#endif\n");
    Space.write("kit/module.modulemap",
                "module Kit { header \"Kit.h\" export * }\n"
                "module Config { header \"Config.h\" export * }\n"
                "module Tuned { header \"Tuned.h\" export * }\n");
    Space.write("fw/Fw.framework/Headers/Fw.h", Stack);
    Space.write("fw/Fw.framework/Modules/module.modulemap",
                "framework module Fw { umbrella header \"Fw.h\" export * }\n");
    Space.write("kit/Parts/Parts.h",
                "#import \"Depth.h\"\n#import \"Stack.h\"\n");
    Space.write("kit/Parts/Depth.h", "#define DEPTH 6\n");
    Space.write("kit/Parts/Stack.h", Stack);
    Space.write("kit/Parts/module.modulemap",
                "module Parts { umbrella header \"Parts.h\" export * "
                "module * { export * } }\n");
    Space.write("Prefix.h", "#define DEPTH 9\n");
  }

  /// The size of a class that holds a Stack after \p Text, in two files that
  /// share their imports. An estimate is returned as it is.
  std::string sizeAfter(const std::string &Text, Words Flags = {"-fmodules"}) {
    for (const std::string Name : {"A", "B"})
      Space.write(Name + ".m",
                  llvm::formatv("{0}\n{1}@interface {2} : NSObject {{ Stack s; "
                                "} @end @implementation {2} @end\n",
                                Text, RootClass, Name)
                      .str());
    llvm::append_values(Flags, "-Ikit", "-Ffw", "-fmodules-cache-path=modules",
                        "-w");
    const std::string Compiled =
        Space.report(compile(Space, Ios, {"A.m"}, Flags)).size("A");
    llvm::append_values(Flags, "-target", Ios.Triple);
    writeDatabase(Space, {"A.m", "B.m"}, Flags);
    const Result Run = Space.report({"-j1", "-p", "."});
    const std::string Size = Run.size("A");
    EXPECT_EQ(Run.size("B"), Size);
    EXPECT_TRUE(Size == Compiled || Size.starts_with("~")) << Compiled;
    return Size;
  }

  Workspace Space;
};

// clang-format off
TEST_F(Modules, AFilesMacrosDoNotReachThem) {
  EXPECT_EQ(sizeAfter("#define DEPTH 16\n#import <Kit.h>"), "10");
  EXPECT_EQ(sizeAfter("#define DEPTH 16\n@import Kit;"), "10");
  EXPECT_EQ(sizeAfter("#define DEPTH 16\n#import <Fw/Fw.h>"), "10");
  EXPECT_EQ(sizeAfter("#import <Kit.h>", {"-fmodules", "-include", "Prefix.h"}), "10");
}

TEST_F(Modules, NorDoThoseOfAnotherModule) {
  EXPECT_EQ(sizeAfter("#import <Config.h>\n#import <Kit.h>"), "10");
}

TEST_F(Modules, ButThoseOfTheCommandLineAndOfTheirOwnImportsDo) {
  EXPECT_EQ(sizeAfter("#import <Kit.h>", {"-fmodules", "-DDEPTH=4"}), "12");
  EXPECT_EQ(sizeAfter("#import <Loose.h>\n#import <Tuned.h>"), "15");
  EXPECT_EQ(sizeAfter("#include <Loose.h>\n#import <Tuned.h>"), "15");
}

TEST_F(Modules, AHeaderSeesAllThatItsUmbrellaPutsBeforeIt) {
  EXPECT_EQ(sizeAfter("#import <Parts/Stack.h>"), "14");
  EXPECT_EQ(sizeAfter("@import Parts.Stack;"), "14");
}

TEST_F(Modules, UnlessEachSubmoduleIsCompiledApart) {
  EXPECT_EQ(sizeAfter("#import <Parts/Stack.h>", {"-fmodules", "-fcxx-modules", "-xobjective-c++", "-std=c++20"}), "~14");
  EXPECT_EQ(sizeAfter("#import <Parts/Stack.h>", {"-fmodules", "-fcxx-modules", "-xobjective-c++", "-std=c++17"}), "14");
  EXPECT_EQ(sizeAfter("#import <Parts/Stack.h>", {"-fmodules", "-Xclang", "-fmodules-local-submodule-visibility"}), "~14");
}

TEST_F(Modules, AnExtensionCountsThoughItsSubmoduleIsNotImported) {
  Space.write("kit/Parts/Depth.h", RootClass + "@interface Base : NSObject @end\n");
  Space.write("kit/Parts/Stack.h", "#import \"Depth.h\"\n@interface Base () { char hidden; } @end\n");
  Space.write("A.m", "#import <Parts/Depth.h>\n@implementation Base @end\n");
  Words Flags = {"-fmodules", "-Ikit", "-fmodules-cache-path=modules"};
  const std::string Compiled = Space.report(compile(Space, Ios, {"A.m"}, Flags)).size("Base");
  EXPECT_EQ(Compiled, "9");
  llvm::append_values(Flags, "-target", Ios.Triple);
  writeDatabase(Space, {"A.m"}, Flags);
  EXPECT_EQ(Space.report({"-p", "."}).size("Base"), Compiled);
}

TEST_F(Modules, TheFileSeesOnlyThePartThatItImports) {
  const std::string Test = "\n#ifndef DEPTH\n#define Stack long\n#endif";
  EXPECT_EQ(sizeAfter("#import <Parts/Stack.h>" + Test), "16");
  EXPECT_EQ(sizeAfter("@import Parts;" + Test), "14");
}

TEST_F(Modules, AHeaderThatMeansTwoThingsMakesAnEstimate) {
  Space.write("kit/Loose.h", "#ifdef TIGHT\n#define LOOSE 3\n#else\n#define LOOSE 7\n#endif\n");
  EXPECT_EQ(sizeAfter("#define TIGHT\n#import <Loose.h>\n#import <Tuned.h>"), "~11");
}

TEST_F(Modules, SoDoesAPragmaAroundTheImport) {
  EXPECT_EQ(sizeAfter("#pragma pack(push, 1)\n#import <Kit.h>\n#pragma pack(pop)"), "~10");
}

TEST_F(Modules, HeadersAreTextWithoutThemAndInTheModuleBeingBuilt) {
  EXPECT_EQ(sizeAfter("#define DEPTH 16\n#import <Kit.h>", {}), "24");
  EXPECT_EQ(sizeAfter("#define DEPTH 16\n#import <Kit.h>", {"-fmodules", "-fmodule-name=Kit"}), "24");
}

TEST_F(Modules, AHeaderThatTheyIncludeTwiceIsStillShared) {
  Space.write("kit/Loose.h", "#ifndef LOOSE_H\n#define LOOSE_H\ntypedef char Stack[3];\n#endif\n");
  Space.write("kit/Tuned.h", "#include \"Loose.h\"\n#include \"Loose.h\"\n");
  EXPECT_EQ(sizeAfter("#import <Tuned.h>"), "11");
  EXPECT_THAT(Space.report({"--no-cache", "--stats", "-j1", "-p", "."}).Err, testing::Not(testing::HasSubstr("not parsed for it")));
}

TEST_F(Modules, FeatureTest) {
  const std::string Text = "#if __has_feature(modules)\n@import Kit;\n#else\ntypedef long Stack;\n#endif";
  EXPECT_EQ(sizeAfter(Text), "10");
  EXPECT_EQ(sizeAfter(Text, {}), "16");
}
// clang-format on

} // namespace
