// An Objective-C++ file is spared its parse only if it has no class.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

class ClassScan : public testing::Test {
protected:
  void SetUp() override {
    Space.write("Root.h", RootClass + "@interface A : NSObject @end\n");
    Space.write("Macros.h", "#define DEFINE(C) @implementation C @end\n");
    Space.write("Other.m", RootClass + "@interface O : NSObject @end\n"
                                       "@implementation O @end\n");
  }

  Result report(const std::string &Text, const Words &Flags = {},
                const Words &Options = {}) {
    Space.write("A.mm", "#import \"Root.h\"\n" + Text + "\n");
    writeDatabase(Space, {"A.mm", "Other.m"},
                  Words{"-target", Ios.Triple, "-I."} + Flags);
    return Space.report(Words{"--stats"} + Options);
  }
  std::string sizeOfA(const std::string &Text, const Words &Flags = {}) {
    return report(Text, Flags).size("A");
  }

  Workspace Space;
};

TEST_F(ClassScan, SparesAFileWithNoClass) {
  Space.write("Lib.h", "// The implementation is elsewhere.\n"
                       "#pragma mark interface\n#include <vector>\n"
                       "#include \"Lib.h\"\n#import \"Missing.h\"\n");
  for (const std::string Way : {"-j1", "-j2", "--no-share", "--in-process"})
    EXPECT_THAT(
        report("#import \"Lib.h\"\n@import UIKit;", {}, {"--no-cache", Way})
            .Err,
        HasSubstr("only scanned"))
        << Way;
}

TEST_F(ClassScan, FindsAClassFromAMacroOrAHeader) {
  Space.write("Whole.h", "@implementation A @end\n");
  Space.write("Split.h", "#define D @\\\nimple\\\nmentation A @end\n");
  Space.write("Word.h", "#define AT(W) @W A @end\n");
  Space.write("Own.h", "#define D @interface B : NSObject { int i; } @end\n");
  for (const std::string Text :
       {"#import \"Macros.h\"\nDEFINE(A)", "%: include <Whole.h>",
        "#if 1\n# /* */ include \"Split.h\"\n#endif\nD",
        "#import \"Word.h\"\nAT(implementation)",
        "#define NAME \"Whole.h\"\n#include NAME", "#include \"Who\\\nle.h\""})
    EXPECT_EQ(sizeOfA(Text), "8") << Text;
  // It may be the superclass of another file's class.
  EXPECT_THAT(report("#import \"Own.h\"\nD").Err,
              testing::Not(HasSubstr("only scanned")));
}

TEST_F(ClassScan, FindsAClassFromTheCommandLine) {
  EXPECT_EQ(sizeOfA("D", {"-DD=@implementation A @end"}), "8");
  EXPECT_EQ(sizeOfA("DEFINE(A)", {"-include", "Macros.h"}), "8");
  EXPECT_EQ(sizeOfA("DEFINE(A)", {"-imacros", "Macros.h"}), "8");
}

TEST_F(ClassScan, FollowsThePrefixHeaderOfAPod) {
  Space.write("Kit.podspec.json", R"({"name": "Kit", "source_files": "*.mm",
    "platforms": {"ios": "15.0"}, "prefix_header_file": "Macros.h"})");
  Space.write("A.mm", "DEFINE(A)\n");
  Space.write("Macros.h",
              "@interface A : NSObject @end\n" + Space.read("Macros.h"));
  EXPECT_EQ(Space.report({}).size("A"), "8");
}

TEST_F(ClassScan, FindsAClassBehindTheNextHeaderOfAName) {
  Space.write("first/Lib.h", "#include_next <Lib.h>\n");
  Space.write("second/Lib.h", "#import <Macros.h>\n");
  EXPECT_EQ(sizeOfA("#import <Lib.h>\nDEFINE(A)", {"-Ifirst", "-Isecond"}),
            "8");
}

TEST_F(ClassScan, FindsAClassFromAnotherHeaderOfTheModule) {
  Space.write("kit/Empty.h", "");
  Space.write("kit/Spec.h", Space.read("Macros.h"));
  Space.write("kit/module.modulemap",
              "module Kit { header \"Empty.h\" header \"Spec.h\" export * }");
  for (const std::string Import : {"#import <Empty.h>", "@import Kit;"})
    EXPECT_EQ(sizeOfA(Import + "\nDEFINE(A)",
                      {"-Ikit", "-fmodules", "-fcxx-modules"}),
              "8")
        << Import;
}

TEST_F(ClassScan, IsRepeatedWhenAHeaderChangesOrAppears) {
  const std::string Text = "#import \"Outer.h\"\nDEFINE(A)";
  Space.write("Outer.h", "#import \"Later.h\"\n");
  EXPECT_THAT(report(Text).Err, HasSubstr("only scanned"));
  Space.write("Unrelated.h", "");
  EXPECT_THAT(Space.report({"--stats"}).Err, HasSubstr("parsed 0 of"));
  Space.write("Later.h", "#define DEFINE(C)\n");
  EXPECT_THAT(Space.report({"--stats"}).Err, HasSubstr("parsed 1 of"));
  Space.write("Later.h", Space.read("Macros.h"));
  EXPECT_EQ(Space.report({}).size("A"), "8");
}

} // namespace
