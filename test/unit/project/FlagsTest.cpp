#include "Fixture.h"
#include "support/ShellWords.h"
#include <random>

namespace objclayout::test {
namespace {

using Flags = ProjectTest;

TEST_F(Flags, KeepsWhatBearsOnLayoutInOrder) {
  const std::string Kept =
      "-DA=1 -UA -DB -std=gnu11 -fobjc-arc -fobjc-weak -Os -fshort-enums "
      "-fpack-struct=2 -mms-bitfields -fshort-wchar -fsanitize=address "
      "-mcpu=apple-a14 -fblocks -fno-exceptions -fno-rtti -funsigned-char "
      "-fms-extensions -fmax-type-align=8 -stdlib=libc++ -fno-short-enums "
      "-fobjc-runtime=ios-15.0 -mlong-double-64 -fno-objc-arc";
  loadCommand("clang " + Kept);
  EXPECT_EQ(flags(), Kept);
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Flags, KeepsWhatOnlyChangesAPredefinedMacro) {
  const std::string Kept =
      "-fno-threadsafe-statics -fno-inline-functions -fprofile-instr-generate "
      "-fsjlj-exceptions -static -fno-honor-nans -ffp-eval-method=double "
      "-mbranch-protection=bti -mcmodel=large";
  loadCommand("clang " + Kept);
  EXPECT_EQ(flags(), Kept);
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Flags, DropsWhatIsHarmlessInSilence) {
  loadCommand(
      "ccache clang -ivfsstatcache /c -fmessage-length=0 -fmodules -gmodules "
      "-fdiagnostics-show-note-include-stack -fmacro-backtrace-limit=0 -g "
      "-fmodules-cache-path=/m -fbuild-session-file=/s -fmodule-name=App -w "
      "-fmodules-validate-once-per-build-session -Wall -Werror=x -pedantic "
      "-fno-common -fstrict-aliasing -fvisibility=hidden -index-store-path /i "
      "-iapinotes-path /n -fobjc-msgsend-selector-stubs -fembed-bitcode-marker "
      "-Xclang -fno-odr-hash-protocols -ftyped-memory-operations -flto=thin "
      "-fprofile-arcs -fcoverage-mapping -fobjc-legacy-dispatch "
      "-fno-color-diagnostics -fno-sanitize-recover=all DEBUG_PREFIX_MAP_PWD=. "
      "-no-canonical-prefixes -framework UIKit -lobjc -Wl,-dead_strip -DKEPT");
  EXPECT_EQ(flags(), "-DKEPT");
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Flags, NeverKeepsWhatWritesLoadsOrRuns) {
  for (std::string Flag : {"-MJ /x",
                           "-MJ/x",
                           "-MD -MF /x",
                           "-Wp,-MD,/x",
                           "-o /x",
                           "-o/x",
                           "-B/x",
                           "-fplugin=/x",
                           "-fpass-plugin=/x",
                           "-Xclang -load -Xclang /x",
                           "-Xpreprocessor -load -Xpreprocessor /x",
                           "-Wp,-load,/x",
                           "-mllvm /x",
                           "--config /x",
                           "--config=/x",
                           "-fcrash-diagnostics-dir=/x",
                           "-fprofile-instr-use=/x",
                           "-fmodule-file=/x",
                           "-ftime-trace=/x",
                           "-gen-cdb-fragment-path /x",
                           "--serialize-diagnostics /x",
                           "-Xclang -dependency-file -Xclang /x",
                           "-Xclang -stats-file=/x",
                           "-Xarch_arm64 -fplugin=/x",
                           "-fsanitize-ignorelist=/x",
                           "-fcas-plugin-path /x",
                           "-Xclang -diagnostic-log-file -Xclang /x",
                           "-Xclang -header-include-file -Xclang /x"}) {
    loadCommand("clang -DA " + Flag + " -DB");
    EXPECT_EQ(flags(), "-DA -DB") << Flag;
  }
}

TEST_F(Flags, NamesEachUnknownFlagOnce) {
  compile("a.m", "clang -fbounds-safety -DA");
  compile("b.m", "clang -fbounds-safety -DB --config x.cfg");
  compile("c.c", "clang -fonly-for-c");
  load();
  EXPECT_THAT(problems(),
              ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("x.cfg")),
                          HasSubstr("'-fbounds-safety'")));
}

TEST_F(Flags, UnwrapsWhatIsPassedOnAfterTheDriversOwn) {
  loadCommand("clang -Xclang -fshort-enums -Wp,-DA,-UB -Xpreprocessor -DC -DB "
              "-Xclang -fwchar-type=short");
  EXPECT_EQ(flags(),
            "-DB -DA -UB -DC -fshort-enums -Xclang -fwchar-type=short");
}

TEST_F(Flags, KeepsTheFrontendFlagThatStopsSynthesis) {
  const std::string Flag =
      "-Xclang -disable-objc-default-synthesize-properties";
  loadCommand("clang -Xclang -disable-free " + Flag);
  EXPECT_EQ(flags(), Flag);
}

TEST_F(Flags, LeavesOutWhatTheDriverWouldRefuse) {
  loadCommand("clang -flto -fsanitize=cfi -fsanitize=cfi-icall,address "
              "-mcpu=apple-m99");
  EXPECT_EQ(flags(), "-fsanitize=address");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("'-mcpu=apple-m99'")));
}

TEST_F(Flags, PassesOverXcodesDiagnosticsAndScudo) {
  loadCommand("clang -fdiagnostics-add-output=sarif:file=x -fsanitize=scudo");
  EXPECT_EQ(flags(), "");
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Flags, TellsWhetherModulesApply) {
  const std::pair<const char *, bool> Cases[] = {
      {"clang", false},
      {"clang -fmodules", true},
      {"clang -fmodules -fno-modules", false},
      {"clang -fmodules -x objective-c++", true},
      {"clang -fmodules -x objective-c++ -fno-cxx-modules", false},
      {"/X.xctoolchain/clang -fmodules -x objective-c++", false}};
  for (const auto &[Command, UsesModules] : Cases) {
    loadCommand(Command);
    EXPECT_EQ(setup().UsesModules, UsesModules) << Command;
  }
}

TEST(PathMapping, TheLongestWinsInEitherOrder) {
  std::vector<PathMapping> Mappings = {{"/ci/App", "/new"},
                                       {"/ci/App/Pods", "/pods"}};
  for (int Order = 0; Order < 2; ++Order, std::swap(Mappings[0], Mappings[1])) {
    EXPECT_EQ(mapPath("/ci/App/Pods/T.h", Mappings), "/pods/T.h");
    EXPECT_EQ(mapPath("/ci/App/Podsx/T.h", Mappings), "/new/Podsx/T.h");
    EXPECT_EQ(mapPath("/ci/Apple/T.h", Mappings), std::nullopt);
  }
}

TEST_F(Flags, FilesOfOneTargetShareASetup) {
  compile("/p/a/a.m", "clang -I../inc -D X -o T.dir/a.o -MF a.d", "/p/a");
  compile("/p/b/b.m", "clang -I /p/inc -DX -oT.dir/b.o -Wall", "/p/b");
  load();
  EXPECT_EQ(Result.Setups.size(), 1U);
  EXPECT_EQ(flags(), "-I /p/inc -DX");
}

TEST_F(Flags, KeepsTheDirectoryForAHeaderMap) {
  write("own.hmap");
  compile("a.m", "clang -iquote own.hmap");
  load();
  EXPECT_EQ(setup().Directory, "/p");
  EXPECT_FALSE(setup().IsGuessed);
}

TEST_F(Flags, MissingHeaderMapsAndOverlaysGiveOneNoteEach) {
  write("inc/a.h");
  compile("a.m", "clang -Ia.hmap -Ib.hmap -ivfsoverlay a.yaml");
  compile("b.m", "clang -Ic.hmap -ivfsoverlay b.yaml");
  load();
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("note: : VFS overlays"),
                                      HasSubstr("a.hmap and 2 more")));
  EXPECT_TRUE(setup().IsGuessed);
  EXPECT_FALSE(setup().GuessArc);
  EXPECT_THAT(Result.Headers, ElementsAre("/p/inc/a.h"));
}

TEST_F(Flags, ABrokenOverlayFailsItsEntry) {
  write("o.yaml", "{'version': 0,\n 'roots': 7}");
  compile("a.m", "clang -ivfsoverlay o.yaml");
  load();
  EXPECT_THAT(files(), IsEmpty());
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("o.yaml:2: not a valid VFS")));
}

TEST_F(Flags, ExpandsResponseFilesHoweverTheyWereSaved) {
  write("outer.resp", "\xEF\xBB\xBF'-DA=a b'\r\n@inner.resp\r\n");
  write("inner.resp", "-fshort-enums");
  compile("a.m", "clang @outer.resp -DB");
  load();
  EXPECT_EQ(flags(), "-DA=a b -fshort-enums -DB");
}

TEST_F(Flags, ABadResponseFileFailsOnlyItsEntry) {
  write("loop.resp", "@loop.resp @loop.resp");
  compile("a.m", "clang @gone.resp");
  compile("b.m", "clang @loop.resp");
  compile("c.m", "clang");
  load();
  EXPECT_THAT(files(), ElementsAre("c.m"));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("gone.resp is missing"),
                                      HasSubstr("loop.resp includes itself")));
}

TEST_F(Flags, FindsTheHeaderBehindAPrecompiledOne) {
  write("S/P.pch");
  write("cmake.h");
  Entries.push_back(entry("S/P.pch", "clang -c S/P.pch -o /d/1/Q.pch.gch"));
  compile("a.m", "clang -include /d/1/Q.pch");
  compile("b.m", "clang -include /d/SharedPrecompiledHeaders/2/P.pch");
  compile("c.m", "clang -Xclang -include-pch -Xclang cmake.h.pch "
                 "-Xclang -include -Xclang cmake.h");
  compile("d.m", "clang -include UIKit/UIKit.h");
  load();
  EXPECT_EQ(flags(0), "-Xclang -include -Xclang /p/S/P.pch");
  EXPECT_EQ(flags(1), flags(0));
  EXPECT_EQ(flags(2), "-Xclang -include -Xclang /p/cmake.h");
  EXPECT_EQ(flags(3), "-Xclang -include -Xclang UIKit/UIKit.h");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("taken for the missing")));
}

TEST_F(Flags, TheUsersFlagsComeLastAndAreRelativeToWhereTheyWereTyped) {
  Request.ExtraFlags = {"-UA", "-Iinc", "-std=c++17"};
  compile("/p/a.m", "clang -DA", "/p/build");
  compile("/p/b.mm", "clang -DA", "/p/build");
  load();
  EXPECT_EQ(flags(0), "-DA -UA -I /p/inc");
  EXPECT_EQ(flags(1), "-DA -UA -I /p/inc -std=c++17");
}

TEST_F(Flags, AFlagWithoutItsValueIsAnError) {
  write("a.m");
  Request.ExtraFlags = {"-isysroot"};
  EXPECT_THAT(tryLoad(), HasSubstr("'-isysroot' lacks its value"));
}

TEST_F(Flags, ReadsAFrontendLineOnlyIfThereIsNoDriverLine) {
  const std::string Frontend =
      "clang -cc1 -triple arm64-apple-ios15.0.0 -emit-obj -disable-free "
      "-mrelocation-model pic -pic-level 2 -target-cpu apple-a7 -resource-dir "
      "/r -internal-isystem /r/include -D A -fobjc-arc -x objective-c ";
  write("b.m");
  compile("a.m", "clang -DDRIVER");
  Entries.push_back(entry("a.m", Frontend + "a.m"));
  Entries.push_back(entry("b.m", Frontend + "b.m"));
  load();
  EXPECT_THAT(files(), ElementsAre("a.m", "b.m"));
  EXPECT_EQ(flags(0), "-DDRIVER");
  EXPECT_EQ(flags(1), "-Xclang -pic-level -Xclang 2 "
                      "-Xclang -target-cpu -Xclang apple-a7 -DA -fobjc-arc");
  EXPECT_EQ(setup(1).Triple, "arm64-apple-ios15.0");
  EXPECT_THAT(problems(), IsEmpty());
}

Strings split(llvm::StringRef Command) {
  std::string Storage;
  std::vector<llvm::StringRef> Words;
  if (!splitShellWords(Command, Storage, Words))
    return {"<open quote>"};
  return {Words.begin(), Words.end()};
}

TEST(ShellWords, FollowsTheShell) {
  EXPECT_THAT(split(R"(a\=b\ c '' '\"' "\n\"" x"y z"'w')"),
              ElementsAre("a=b c", "", R"(\")", R"(\n")", "xy zw"));
  EXPECT_THAT(split("a \\\n b"), ElementsAre("a", "b"));
  EXPECT_THAT(split("a 'b"), ElementsAre("<open quote>"));
}

TEST(ShellWords, UndoesAnyQuoting) {
  std::mt19937 Random(1);
  const llvm::StringRef Alphabet = "a \t\\\"'$=@\xC3";
  for (int Round = 0; Round < 500; ++Round) {
    Strings Words(1 + Random() % 4);
    std::string Command;
    for (std::string &Word : Words) {
      Command += " ''";
      for (unsigned Length = Random() % 6; Length; --Length) {
        char Next = Alphabet[Random() % Alphabet.size()];
        Word += Next;
        if (Random() % 2 && Next != '\'')
          Command += {'\'', Next, '\''};
        else
          Command += {'\\', Next};
      }
    }
    ASSERT_EQ(split(Command), Words) << Command;
  }
}

} // namespace
} // namespace objclayout::test
