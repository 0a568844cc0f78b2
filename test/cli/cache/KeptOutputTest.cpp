#include "test/cli/check/Project.h"
#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

const std::string Repeated = "objc-layout: note: no input has changed, so the "
                             "output is from the cache too\n";
const std::string Padded = "BOOL a; id b; BOOL c; id d; BOOL e;";

/// Model has an ivar that nothing uses, and Card has padding.
class KeptOutput : public testing::Test {
protected:
  void SetUp() override {
    Space.write(".git/HEAD", "");
    Space.write("App/Chunk.h", "typedef char Chunk[8];\n");
    Space.write("App/Model.m",
                "#import <Foundation/Foundation.h>\n#import \"Chunk.h\"\n"
                "@interface Model : NSObject @end\n"
                "@implementation Model { id _a, _b; Chunk _c; id _spare; }\n"
                "- (void)use { _a = _b; _c[0] = 0; }\n@end\n");
    Space.write("App/Card.m", classSource("Card", Padded));
  }

  Result shell(const std::string &Script) const {
    return Space.exec({"sh", "-c", Script, Program});
  }
  void change(const std::string &Script) const {
    const Result Run = shell(Script);
    ASSERT_EQ(Run.Status, 0) << Run;
  }
  /// All that the user sees.
  std::string run(const std::string &Arguments) const {
    return testing::PrintToString(shell(Variables + " \"$0\" " + Arguments));
  }
  bool isRepeated(const std::string &Arguments) const {
    return StringRef(run(Arguments + " --stats")).contains(Repeated);
  }

  /// Runs the command twice, and returns what it prints. The second run must be
  /// from the cache, and both must print what a run without it does.
  std::string expectRight(const std::string &Arguments) const {
    const std::string Truth = run(Arguments + " --no-cache");
    EXPECT_EQ(run(Arguments), Truth) << Arguments;
    EXPECT_EQ(run(Arguments), Truth) << Arguments;
    isRepeated(Arguments);
    EXPECT_TRUE(isRepeated(Arguments)) << Arguments;
    return Truth;
  }
  /// Each script in turn must change what the command prints.
  void expectSeen(const std::string &Arguments, const Words &Scripts) const {
    std::string Before = expectRight(Arguments);
    for (const std::string &Script : Scripts) {
      SCOPED_TRACE(Script);
      change(Script);
      const std::string After = expectRight(Arguments);
      EXPECT_NE(After, std::exchange(Before, After));
    }
  }

  Workspace Space;
  std::string Program = programPath(), Variables;
};

TEST_F(KeptOutput, HasTheMessagesAndTheStatusToo) {
  Space.write("App/Broken.m", "@interface");
  Space.write("App/Holes.m", classSource("Holes", "BOOL a; id b;"));
  for (const char *Arguments :
       {"advise", "advise --format json", "--format html", "check",
        "check --format sarif", "check --color always", "check App/Card.m"})
    EXPECT_THAT(expectRight(Arguments), HasSubstr("Card"));
  EXPECT_THAT(expectRight("check App/Card.m"), testing::StartsWith("exit 1"));
}

TEST_F(KeptOutput, IsWrittenToTheFileAgain) {
  expectRight("advise -o ../advice.txt");
  change("rm ../advice.txt");
  EXPECT_TRUE(isRepeated("advise -o ../advice.txt"));
  EXPECT_EQ(Space.read("../advice.txt"), Space.run({"advise"}).Out);
}

TEST_F(KeptOutput, SeesSourcesAndHeaders) {
  Space.write("../New.m", classSource("New", Padded));
  expectSeen("advise", {"cp ../New.m App", "echo >App/New.m", "rm App/Card.m",
                        "echo 'typedef char Chunk[24];' >App/Chunk.h",
                        "echo '#define CLEAR _spare = 0' >App/Unimported.h",
                        "rm App/Unimported.h"});
}

TEST_F(KeptOutput, SeesFilesThatNoCompilerReads) {
  for (const std::string File :
       {"App/Use.swift", "App/Main.xib", "Pods/P/P.swift",
        "App/Base.lproj/Main.storyboard"})
    expectSeen("advise",
               {"mkdir -p $(dirname " + File + "); echo '\"spare\"' >" + File,
                "echo '\"other\"' >" + File, "echo '\"spare\"' >" + File,
                "rm " + File});
  expectSeen("advise",
             {R"(printf '\0\1xspare\2' >App/Main.nib)", "rm App/Main.nib"});
}

TEST_F(KeptOutput, SeesAnEditOfTheSameSizeAndTime) {
  Space.write("App/Use.swift", "\"other\"");
  // The cache trusts a file's times only once they are two seconds old.
  change("sleep 2.1");
  expectSeen("advise", {"cp -p App/Use.swift ../old; printf '\"spare\"' "
                        ">App/Use.swift; touch -r ../old App/Use.swift"});
}

TEST_F(KeptOutput, SeesWhichFilesMayBeEdited) {
  expectSeen("advise", {"chmod a-w App/Card.m", "chmod u+w App/Card.m",
                        "echo Card.m >.gitignore", "rm .gitignore",
                        "touch App/CMakeCache.txt"});
}

TEST_F(KeptOutput, SeesWhatOnlyTheProofOfAnEditReads) {
  // The header is outside the repository, and the Mac's build is not reported.
  Space.write("App.podspec.json", R"({"name": "App", "version": "1",
    "platforms": {"ios": "15.0", "osx": "12.0"}, "source_files": "App/*"})");
  Space.write("../Mac.h", "");
  Space.write(
      "App/Card.m",
      "#import <Foundation/Foundation.h>\n#if TARGET_OS_OSX\n"
      "#import \"../../Mac.h\"\n#endif\n@interface Card : NSObject @end\n"
      "@implementation Card { " +
          Padded + " }\n@end\n");
  EXPECT_THAT(expectRight("check"), HasSubstr("avoidable-padding"));
  expectRight("advise");
  Space.write("../Mac.h", "// Edited.\n");
  EXPECT_FALSE(isRepeated("check"));
  EXPECT_TRUE(isRepeated("advise"));
}

TEST_F(KeptOutput, SeesOptions) {
  const std::string Usual = expectRight("advise");
  for (const std::string Option :
       {"--class Card", "--arch x86_64 --format json", "--exclude Card.m"})
    EXPECT_NE(expectRight("advise " + Option), Usual) << Option;
  EXPECT_EQ(expectRight("advise"), Usual);
}

TEST_F(KeptOutput, SeesTheTerminal) {
  expectRight("advise");
  Variables = "COLUMNS=40";
  EXPECT_FALSE(isRepeated("advise"));
  expectRight("advise");
  Variables = "";
  EXPECT_NE(expectRight("check --color always"), expectRight("check"));
}

TEST_F(KeptOutput, SeesTheConfig) {
  expectSeen("check", {"printf 'budgets:\\n  Model: 16\\n' >.objc-layout.yml",
                       "printf 'budgets:\\n  Model: 32\\n' >.objc-layout.yml",
                       "rm .objc-layout.yml", "touch App/objc-layout.yml"});
}

TEST_F(KeptOutput, SeesTheBaseline) {
  expectSeen("check",
             {"\"$0\" check --update-baseline",
              "\"$0\" check --update-baseline --baseline ../other.json "
              "--class Model; mv ../other.json .objc-layout-baseline.json",
              "rm .objc-layout-baseline.json"});
  change("ln -s nowhere .objc-layout-baseline.json");
  EXPECT_THAT(run("check"), testing::StartsWith("exit 2"));
}

TEST_F(KeptOutput, NeverStandsInForUpdatingTheBaseline) {
  for (unsigned Round = 0; Round < 3; ++Round)
    change("\"$0\" check --update-baseline && rm .objc-layout-baseline.json");
}

TEST_F(KeptOutput, SeesTheHeapListing) {
  auto Listing = [](const std::string &Class) {
    return "printf 'COUNT BYTES AVG CLASS_NAME TYPE BINARY\\n100 4800 48.0 " +
           Class + " ObjC App\\n'";
  };
  change(Listing("Card") + " >../heap.txt");
  expectSeen("advise --heap ../heap.txt", {Listing("Model") + " >../heap.txt"});
  // A pipe cannot be read twice.
  for (const std::string Class : {"Card", "Model"}) {
    const std::string Command =
        Listing(Class) + " | \"$0\" advise --heap /dev/stdin";
    const Result Run = shell(Command);
    EXPECT_EQ(Run.Status, 0) << Run;
    EXPECT_EQ(Run.Out, shell(Command + " --no-cache").Out);
  }
}

TEST_F(KeptOutput, SeesSuperclassSizesAndBinaries) {
  Space.write("App/Sub.m",
              "#import <UIKit/UIKit.h>\n@interface Base : NSObject @end\n" +
                  classSource("Sub", Padded, "Base"));
  Space.write("../sizes.csv", "Base,16\n");
  expectSeen("advise --superclass-sizes ../sizes.csv",
             {"echo Base,32 >../sizes.csv"});

  for (const std::string Size : {"8", "24"}) {
    Space.write("../Base.m", RootClass +
                                 "@interface Base : NSObject @end\n"
                                 "@implementation Base { char c[" +
                                 Size + "]; } @end\n");
    linkDylib(Space, Ios, compile(Space, Ios, {"../Base.m"}),
              "../" + Size + ".dylib");
  }
  change("cp ../8.dylib ../Base.dylib");
  expectSeen("advise App --link ../Base.dylib",
             {"cp ../24.dylib ../Base.dylib"});
}

TEST_F(KeptOutput, SeesFactsFiles) {
  const std::string Emit = "\"$0\" App --emit-facts ../all.facts";
  change(Emit);
  Space.write("App/New.m", classSource("New", Padded));
  expectSeen("advise ../all.facts", {Emit});
}

TEST_F(KeptOutput, SeesAnotherBuildOfTheProgram) {
  change("cp \"$0\" ../program");
  Program = Space.path("../program");
  expectRight("advise");
  change("cp \"$0\" ../next; mv ../next \"$0\"");
  EXPECT_FALSE(isRepeated("advise"));
}

TEST_F(KeptOutput, IsNotKeptAfterATimeout) {
  change("mkfifo ../Never.h");
  Space.write("App/Slow.m", "#import \"../../Never.h\"\n");
  for (unsigned Round = 0; Round < 2; ++Round)
    EXPECT_FALSE(isRepeated("advise --timeout 1"));
}

TEST_F(KeptOutput, IsIgnoredIfDamaged) {
  const std::string Truth = expectRight("advise");
  for (const std::string Damage : {": >$f", "head -c 200 $f >../x; mv ../x $f",
                                   "LC_ALL=C tr C Q <$f >../x; mv ../x $f"}) {
    change("for f in ../cache/llvmcache-entry-*; do " + Damage + "; done");
    EXPECT_FALSE(isRepeated("advise"));
    EXPECT_EQ(expectRight("advise"), Truth);
  }
}

TEST_F(KeptOutput, IsNeitherReadNorWrittenWithoutTheCache) {
  EXPECT_FALSE(isRepeated("advise --no-cache"));
  EXPECT_FALSE(isRepeated("advise --no-cache"));
  EXPECT_NE(shell("test -e ../cache").Status, 0);
  // The config can turn the cache off for the very same command line.
  expectRight("advise");
  Space.write(".objc-layout.yml", "no-cache: true\n");
  const std::string Files = shell("cksum ../cache/*").Out;
  EXPECT_FALSE(isRepeated("advise"));
  EXPECT_FALSE(isRepeated("advise"));
  EXPECT_EQ(shell("cksum ../cache/*").Out, Files);
}

TEST_F(KeptOutput, EqualsAFreshRunAfterRandomEdits) {
  const Words Files = {"App/A.m",         "App/B.m",       "App/More/C.m",
                       "App/Use.h",       "App/Use.swift", "App/Main.xib",
                       "Pods/P/P.swift",  "App/Chunk.h",   ".gitignore",
                       ".objc-layout.yml"};
  const Words Ivars = {"BOOL", "id", "int", "double", "Chunk"};
  Dice Roll(15);
  auto TextFor = [&](StringRef File) -> std::string {
    const std::string Name(1, File.drop_back(2).back());
    std::string Members;
    for (unsigned Left = 2 + Roll.below(5); Left; --Left)
      Members += formatv("{0} _v{1};\n", Roll.pick(Ivars), Left);
    if (File.ends_with(".m"))
      return formatv("#import <Foundation/Foundation.h>\n#import \"Chunk.h\"\n"
                     "@interface {0} : NSObject @end\n@implementation {0} {{\n"
                     "{1}}\n- (void)f {{}\n@end\n",
                     Name, Members);
    if (File == "App/Chunk.h")
      return formatv("typedef char Chunk[{0}];\n", 1 + Roll.below(30));
    if (File == ".gitignore")
      return Roll.pick(Words{"A.m\n", "More\n", "Card.m\n"});
    if (File == ".objc-layout.yml")
      return formatv("budgets:\n  Model: {0}\n", 16 * (1 + Roll.below(4)));
    return Roll.pick(Words{"\"spare\"", "\"v1\" \"v2\"", "\"v3\"", ""});
  };
  std::set<std::string> Outputs;
  for (unsigned Round = 0; Round < 40; ++Round) {
    const std::string File = Roll.pick(Files);
    if (Roll.chance(25))
      change("rm -f " + File);
    else if (Roll.chance(10))
      change("\"$0\" check --update-baseline; true");
    else
      Space.write(File, TextFor(File));
    for (const std::string Command : {"advise", "check"}) {
      const std::string Truth = run(Command + " --no-cache");
      ASSERT_EQ(run(Command), Truth) << "round " << Round << ", " << File;
      ASSERT_EQ(run(Command), Truth) << "round " << Round << ", " << File;
      Outputs.insert(Truth);
    }
  }
  EXPECT_GT(Outputs.size(), 20U);
}

} // namespace
} // namespace objclayout::test
