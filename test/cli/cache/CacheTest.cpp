#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

class Cache : public testing::Test {
protected:
  void SetUp() override {
    Space.write("far/Types.h", "typedef char T[1];\n" + RootClass);
    Space.write("near/Unrelated.h", "");
    Space.write(
        "A.m",
        "#import <Types.h>\n#if __has_include(<More.h>)\n#define N 7\n#endif\n"
        "@interface A : NSObject { T t[N]; } @end\n@implementation A @end\n");
    Space.write("B.m",
                RootClass +
                    "@interface B : NSObject @end\n@implementation B @end\n");
    Space.write("flags.rsp", "-DN=1");
    writeDatabase(Space, {"A.m", "B.m"},
                  {"-target", Ios.Triple, "-Inear", "-Ifar", "@flags.rsp"});
    expect("9", 2);
  }

  void expect(const std::string &Size, unsigned Parsed) {
    Result Run = Space.report({"--stats", "--cache-dir", "cache"});
    EXPECT_EQ(Run.size("A"), Size);
    EXPECT_THAT(Run.Err,
                HasSubstr("parsed " + std::to_string(Parsed) + " of 2"));
    EXPECT_EQ(Run.Status, 0);
  }

  void shell(const std::string &Script) {
    ASSERT_EQ(Space.exec({"sh", "-ec", Script}).Status, 0);
  }

  Workspace Space;
};

TEST_F(Cache, ParsesNothingWhenNothingChanged) { expect("9", 0); }

TEST_F(Cache, SeesAnEditOfTheSameSizeAndTime) {
  const std::string Edit =
      "cp -p far/Types.h old; tr 12 21 <old >far/Types.h; touch -r old "
      "far/Types.h";
  shell(Edit);
  expect("10", 1);
  // The cache trusts a file's times only once they are two seconds old, and no
  // program can set the change time back. A longer wait does no harm.
  shell("sleep 2.1");
  expect("10", 0);
  shell(Edit);
  expect("9", 1);
}

TEST_F(Cache, SeesAResponseFile) {
  Space.write("flags.rsp", "-DN=2");
  expect("10", 2);
}

TEST_F(Cache, SeesAHeaderThatShadowsAnother) {
  Space.write("near/types.h", "typedef char T[4];\n" + RootClass);
  expect("12", 1);
  shell("rm near/types.h");
  expect("9", 1);
}

TEST_F(Cache, SeesAHeaderThatWasOnlyLookedFor) {
  Space.write("far/More.h", "");
  expect("15", 1);
}

TEST_F(Cache, SeesALinkThatLeadsElsewhere) {
  Space.write("other/Types.h", "typedef char T[5];\n" + RootClass);
  shell("mv far first; ln -s first far");
  expect("9", 2);
  shell("rm far; ln -s other far");
  expect("13", 2);
}

TEST_F(Cache, SeesANewFileInAFolder) {
  Space.write("src/C.m",
              RootClass +
                  "@interface C : NSObject @end\n@implementation C @end\n");
  Space.report({"src"});
  Space.write("src/D.m",
              RootClass +
                  "@interface D : NSObject @end\n@implementation D @end\n");
  Result Run = Space.report({"--stats", "src"});
  EXPECT_EQ(Run.size("D"), "8");
  EXPECT_THAT(Run.Err, HasSubstr("parsed 1 of 2"));
}

TEST(CacheOfAPod, LosesOnlyTheFilesThatANewHeaderReaches) {
  const Workspace Space;
  Space.write("Kit.podspec.json", R"({"name": "Kit", "version": "1",
    "platforms": {"ios": "15.0"}, "source_files": "kit/*"})");
  Space.write("App.podspec.json", R"({"name": "App", "version": "1",
    "platforms": {"ios": "15.0"}, "source_files": "app/*",
    "dependencies": {"Kit": []}})");
  Space.write("kit/Old.h", "");
  Space.write("kit/K.m",
              "@interface K : NSObject @end\n@implementation K @end\n");
  Space.write("app/A.m", "@import Kit;\n@interface A : NSObject {\n#ifdef NEW\n"
                         "long n;\n#endif\n} @end\n@implementation A @end\n");
  EXPECT_EQ(Space.report({"."}).size("A"), "8");

  Space.write("kit/New.h", "#define NEW\n");
  const Result Run = Space.report({"--stats", "."});
  EXPECT_EQ(Run.size("A"), "16");
  EXPECT_THAT(Run.Err, HasSubstr("parsed 1 of 2"));

  // The first file that no pod covers has the project's headers listed.
  Space.write("Loose.m", "");
  EXPECT_THAT(Space.report({"--stats", "."}).Err, HasSubstr("parsed 1 of 3"));
}

TEST(CacheOfAPod, KeepsTheFilesThatCannotReachNewGeneratedFiles) {
  const Workspace Space;
  auto WritePod = [&](const std::string &Folder, const std::string &Name,
                      const std::string &Prefix) {
    Space.write(Folder + Name + ".podspec.json", R"({"name": ")" + Name +
                                                     R"(", "version": "1",
      "platforms": {"ios": "15.0"}, "source_files": "src/*",
      "prefix_header_contents": ")" + Prefix + "\"}");
    Space.write(Folder + "src/Shared.h", "");
    Space.write(Folder + "src/" + Name + ".m",
                "#import \"Shared.h\"\n@interface " + Name +
                    " : NSObject { T t; } @end\n@implementation " + Name +
                    " @end\n");
  };
  auto Expect = [&](const std::string &Size, const std::string &Parsed) {
    const Result Run = Space.report({"--stats", "."});
    EXPECT_EQ(Run.size("Kit"), Size);
    EXPECT_THAT(Run.Err, HasSubstr("parsed " + Parsed));
  };
  WritePod("", "Kit", "typedef char T;");
  Expect("9", "1 of 1");
  // It brings header maps, a module map and a header of a name that Kit uses.
  WritePod("Example/", "Demo", "typedef char T;");
  Expect("9", "1 of 2");
  WritePod("", "Kit", "typedef int T;");
  Expect("12", "1 of 2");
  Space.write("Loose.m", "");
  Expect("12", "1 of 3");
  Space.exec({"rm", "Loose.m"});
  Expect("12", "0 of 2");
}

TEST(CacheOfAModule, SeesANewMapWhileAnotherFileUsesOne) {
  const Workspace Space;
  Space.write("Old/Old.h", "");
  Space.write("Old/module.modulemap", R"(module Old { header "Old.h" })");
  Space.write("B.m", "#import <Old/Old.h>\n");
  Space.write("Kit/Pair.h", "struct Pair { char c;\n#ifdef WIDE\nlong l;\n"
                            "#endif\n};\n");
  Space.write("A.m", RootClass + "#define WIDE\n#import <Kit/Pair.h>\n"
                                 "@interface A : NSObject { struct Pair p; } "
                                 "@end\n@implementation A @end\n");
  writeDatabase(Space, {"A.m", "B.m"},
                {"-target", Ios.Triple, "-fmodules", "-I."});
  EXPECT_EQ(Space.report({}).size("A"), "24");
  Space.write("Kit/module.modulemap", R"(module Kit { header "Pair.h" })");
  EXPECT_EQ(Space.report({}).size("A"), "9");
}

TEST(CacheOfAModule, SeesANewSiblingOfAnImportedHeader) {
  for (const bool IsPod : {true, false}) {
    const Workspace Space;
    std::vector<std::string> Input = {"."};
    if (IsPod) {
      Space.write("Kit.podspec.json", R"({"name": "Kit", "version": "1",
        "platforms": {"ios": "15.0"}, "source_files": "Kit/*"})");
      Space.write("App.podspec.json", R"({"name": "App", "version": "1",
        "platforms": {"ios": "15.0"}, "source_files": "app/*",
        "dependencies": {"Kit": []}})");
    } else {
      Space.write("Kit/module.modulemap",
                  R"(module Kit { umbrella "." module * { export * } })");
      Input = {"app/A.m", "--", "-fmodules", "-I.", "-UWIDE"};
    }
    Space.write("Kit/Pair.h", "struct Pair { char c;\n#ifdef WIDE\nlong l;\n"
                              "#endif\n};\n");
    // The sibling's macro reaches the header, and not the file.
    Space.write("app/A.m",
                "#import <Foundation/Foundation.h>\n#import <Kit/Pair.h>\n"
                "@interface A : NSObject { struct Pair p;\n#ifdef WIDE\n"
                "long n;\n#endif\n} @end\n@implementation A @end\n");
    EXPECT_EQ(Space.report(Input).size("A"), "9") << IsPod;
    Space.write("Kit/Config.h", "#define WIDE\n");
    EXPECT_EQ(Space.report(Input).size("A"), "24") << IsPod;
  }
}

TEST_F(Cache, SurvivesAFreshCheckout) {
  shell("mkdir new; cp -R *.m *.rsp *.json far near new; rm -r far near; mv "
        "new/* .");
  expect("9", 0);
}

/// Two copies of a project, whose A.m imports a header from beside the project.
class Copies : public testing::Test {
protected:
  void SetUp() override {
    for (const std::string Copy : {"one/app/", "two/deeper/app/"}) {
      Space.write(Copy + "Root.h", RootClass);
      Space.write(
          Copy + "A.m",
          "#import \"Root.h\"\n#import \"../Near.h\"\n"
          "@interface A : NSObject { T t; } @end\n@implementation A @end\n");
      Space.write(Copy + "Base.h",
                  "#import \"Root.h\"\n@interface Base : NSObject @end\n");
      Space.write(Copy + "Base.m",
                  "#import \"Base.h\"\n@implementation Base { int i; } @end\n");
      Space.write(Copy + "Sub.m", "#import \"Base.h\"\n@interface Sub : Base { "
                                  "char c; } @end\n@implementation Sub @end\n");
    }
    Space.write("one/Near.h", "typedef char T[1];");
    Space.write("two/deeper/Near.h", "typedef char T[2];");
  }

  Result runIn(const std::string &Folder, const std::string &Arguments) {
    return Space.exec({"sh", "-c",
                       "cd " + Folder + " && '" + programPath() +
                           "' --format json --stats --cache-dir '" +
                           Space.path("cache") + "' " + Arguments});
  }

  Workspace Space;
};

TEST_F(Copies, ShareTheCacheExceptForWhatLiesBesideThem) {
  EXPECT_EQ(runIn("one/app", "").size("A"), "9");
  const Result Second = runIn("two/deeper/app", "");
  EXPECT_THAT(Second.Err, HasSubstr("parsed 1 of 3"));
  EXPECT_EQ(Second.size("A"), "10");
  EXPECT_EQ(Second.Out, runIn("two/deeper/app", "--no-cache").Out);
}

TEST_F(Copies, ParseWhatDiffers) {
  runIn("one/app", "");
  Space.write("two/deeper/app/Base.m",
              "#import \"Base.h\"\n@implementation Base { long i; } @end\n");
  const Result Second = runIn("two/deeper/app", "");
  EXPECT_THAT(Second.Err, HasSubstr("parsed 2 of 3"));
  EXPECT_EQ(Second.size("Sub"), "17");
}

TEST_F(Copies, MergeTheirShards) {
  Space.write("one/Near.h", "typedef char T[2];");
  runIn("one/app", "--shard 2/2 --emit-facts ../../2.facts");
  runIn("two/deeper/app", "--shard 1/2 --emit-facts ../../../1.facts");
  EXPECT_EQ(runIn("one/app", "../../1.facts ../../2.facts").Out,
            runIn("one/app", "").Out);
  // With no sources at hand, all are named as in the first.
  const Result Elsewhere = runIn(".", "1.facts 2.facts");
  EXPECT_EQ(Elsewhere.size("Sub"), "13");
  EXPECT_THAT(Elsewhere.Out, testing::Not(HasSubstr("one/app")));
}

TEST_F(Cache, ServesARunThatAsksForFewerFiles) {
  Space.report({"-p", "."});
  Result Run = Space.report({"--stats", "-p", ".", "B.m"});
  EXPECT_EQ(Run.size("B"), "8");
  EXPECT_THAT(Run.Out, testing::Not(HasSubstr("\"A\"")));
  EXPECT_THAT(Run.Err, HasSubstr("parsed 0 of 2"));
}

TEST_F(Cache, IgnoresADamagedEntry) {
  for (std::string Damage : {": >$f", "head -c 200 $f >x; mv x $f",
                             "LC_ALL=C tr A Q <$f >x; mv x $f"}) {
    shell("for f in cache/llvmcache-*; do " + Damage + "; done");
    expect("9", 2);
  }
}

TEST_F(Cache, WorksWhenItCannotBeWritten) {
  shell("rm -r cache; touch cache");
  expect("9", 2);
}

TEST_F(Cache, ServesRunsAtOnce) {
  shell("rm -r cache; for i in 1 2 3 4 5 6; do '" + programPath() +
        "' --cache-dir cache -o out$i & done; wait; "
        "for i in 2 3 4 5 6; do cmp out1 out$i; done");
  expect("9", 0);
}

} // namespace
