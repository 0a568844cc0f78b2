// Installs the build, and uses it as a project's build and CI would.

#include "test/support/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

namespace objclayout::test {
namespace {

constexpr StringRef PaddedCard = R"(
__attribute__((objc_root_class))
@interface Card { Class isa; char _a; double _b; char _c; double _d; short _e; }
@end
@implementation Card
@end
)";

/// Installs under one prefix and moves it, as unpacking an archive does.
void install(const Workspace &Dir) {
  std::string Program = programPath();
  StringRef Build = sys::path::parent_path(sys::path::parent_path(Program));
  Result Run = Dir.exec(
      {"cmake", "--install", Build.str(), "--prefix", Dir.path("first")});
  ASSERT_EQ(Run.Status, 0) << Run;
  ASSERT_FALSE(sys::fs::rename(Dir.path("first"), Dir.path("usr")));
}

TEST(Install, GivesAProgramThatNeedsNoLlvm) {
  Workspace Dir;
  install(Dir);
  std::string Program = Dir.path("usr/bin/objc-layout");
  Dir.write("Card.m", ("#import <UIKit/UIKit.h>\n" + PaddedCard).str());
  EXPECT_EQ(Dir.exec({Program, "--no-cache", "--format", "json", "Card.m"})
                .size("Card"),
            "42");
  EXPECT_THAT(
      Dir.exec({llvmTool("llvm-readobj"), "--needed-libs", Program}).Out,
      AllOf(HasSubstr("NeededLibraries"), Not(HasSubstr("LLVM")),
            Not(HasSubstr("clang")), Not(HasSubstr("zstd"))));
  EXPECT_THAT(Dir.exec({llvmTool("llvm-nm"), Program}).Out,
              Not(HasSubstr("runReport")));
  for (StringRef File :
       {"man/man1/objc-layout.1", "bash-completion/completions/objc-layout",
        "zsh/site-functions/_objc-layout",
        "fish/vendor_completions.d/objc-layout.fish",
        "doc/objc-layout/NOTICES.txt"})
    EXPECT_TRUE(sys::fs::exists(Dir.path("usr/share/" + File.str())))
        << File.str();
}

TEST(Install, TheCMakeFunctionAddsALintTarget) {
  Workspace Dir;
  install(Dir);
  Dir.write("my app/Card.m", PaddedCard);
  Dir.write("my app/CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.20)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(App OBJC)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_library(app OBJECT Card.m)
target_compile_options(app PRIVATE --target=arm64-apple-ios)
find_package(ObjCLayout REQUIRED)
objc_layout_add_lint_target(strict OPTIONS --no-cache)
objc_layout_add_lint_target(lenient INPUTS Card.m OPTIONS --no-cache --fail-on error)
)");
  Result Run = Dir.exec({"cmake", "-S", "my app", "-B", "out", "-G", "Ninja",
                         "-DCMAKE_OBJC_COMPILER=" + llvmTool("clang"),
                         "-DCMAKE_PREFIX_PATH=" + Dir.path("usr")});
  ASSERT_EQ(Run.Status, 0) << Run;
  for (auto [Target, Passes] :
       {std::pair("strict", false), {"lenient", true}}) {
    Run = Dir.exec({"cmake", "--build", "out", "--target", Target});
    EXPECT_EQ(Run.Status == 0, Passes) << Run;
    EXPECT_THAT(Run.Out, HasSubstr("[avoidable-padding]"));
  }
}

TEST(Integrations, TheActionFetchesOnlyASoundReleaseOfItsOwnSources) {
  Workspace Dir;
  const std::string Script = projectPath(".github/actions/check/program.sh");
  // What the release workflow attaches, with a script in place of the program.
  Dir.write("package/bin/objc-layout", "#!/bin/sh\necho released\n");
  const Result Published = Dir.exec({"sh", "-ec", R"(
    version=$("$1" --version | sed -n '1s/^objc-layout \([0-9.]*\).*/\1/p')
    mkdir -p "me/tool/releases/download/v$version"
    ln -s "me/tool/releases/download/v$version" assets
    chmod +x package/bin/objc-layout
    tar -czf "assets/objc-layout-$version-$(uname -s)-$(uname -m).tar.gz" package
    cd assets
    (sha256sum objc-layout* || shasum -a 256 objc-layout*) >SHA256SUMS
    bash "$0" fingerprint >FINGERPRINT)",
                                     Script, programPath()});
  ASSERT_EQ(Published.Status, 0) << Published;
  const auto Fetch = [&](StringRef Prefix) {
    const Result Run = Dir.exec(
        {"env", "GITHUB_SERVER_URL=file://" + Dir.root(), "REPOSITORY=me/tool",
         "bash", Script, "fetch", Dir.path(Prefix)});
    EXPECT_EQ(Run.Status == 0,
              sys::fs::exists(Dir.path(Prefix) + "/bin/objc-layout"));
    return Run.Out + Run.Err;
  };
  EXPECT_EQ(Fetch("sound"), "released\n");
  Dir.write("assets/SHA256SUMS", "");
  EXPECT_THAT(Fetch("damaged"), HasSubstr("wrong checksum"));
  Dir.write("assets/FINGERPRINT", "0\n");
  EXPECT_THAT(Fetch("older"), HasSubstr("built from other sources"));
  EXPECT_THAT(Dir.exec({"bash", Script, "key"}).Out,
              testing::ContainsRegex("-(glibc-)?[0-9]+\\.[0-9.]+-"));
}

TEST(Integrations, TheActionAnnotatesSummarisesAndKeepsTheStatus) {
  Workspace Dir;
  Dir.write("my app/Card.m", PaddedCard);
  Result Run = Dir.exec(
      {"env", "PROGRAM=" + programPath(), "ARGUMENTS='my app' -- -DX=1",
       "RUNNER_TEMP=" + Dir.path("temp"), "GITHUB_OUTPUT=outputs",
       "GITHUB_STEP_SUMMARY=summary", "bash",
       projectPath(".github/actions/check/check.sh")});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out, StartsWith("::warning file=my app/Card.m,line="));
  EXPECT_EQ(Dir.read("outputs"),
            "status=1\nsarif=" + Dir.path("temp/objc-layout/findings.sarif") +
                "\n");
  EXPECT_THAT(Dir.read("temp/objc-layout/findings.sarif"),
              HasSubstr("my%20app/Card.m"));
  EXPECT_THAT(Dir.read("summary"), StartsWith("### objc-layout: 1 warning"));
}

TEST(Integrations, TheXcodePhaseWarnsWithoutFailing) {
  Workspace Dir;
  std::string Source = Dir.write("my app/Card.m", PaddedCard);
  Result Run = Dir.exec(
      {"env",
       "PATH=" + sys::path::parent_path(programPath()).str() + ":/usr/bin:/bin",
       "SRCROOT=" + Dir.path("my app"), "SDKROOT=builtin", "ARCHS=arm64 x86_64",
       "LLVM_TARGET_TRIPLE_OS_VERSION=ios17.0",
       "LLVM_TARGET_TRIPLE_SUFFIX=-simulator",
       "DERIVED_FILE_DIR=" + Dir.path("derived"), "sh",
       projectPath("tool/share/xcode-build-phase.sh")});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out,
              AllOf(StartsWith(Source + ":"), HasSubstr(": warning: ")));
}

} // namespace
} // namespace objclayout::test
