// Writes the built-in SDK to a folder and has Clang compile against it.

#include "sdk/Catalog.h"
#include "sdk/Embedded.h"
#include "sdk/Table.h"
#include "support/ApplePlatform.h"
#include "test/support/Workspace.h"
#include "llvm/Support/Path.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace objclayout;

namespace {

class Headers : public testing::TestWithParam<const char *> {
protected:
  void SetUp() override {
    sdk::Catalog &Files = sdk::Catalog::of(Triple(GetParam()));
    for (const std::string &Path : Files.paths()) {
      StringRef Header = Path;
      if (!Header.consume_front("sdk/") && !Header.consume_front("modules/"))
        continue;
      Folder.write(Path, Files.file(Path).value_or("#error not served"));
      if (!Header.contains("/c++/") && !Header.contains("/__sdk/"))
        Everything += "#include \"" + Path + "\"\n";
    }
  }

  /// Clang's errors; none is the empty string.
  std::string errors(const std::string &File, std::vector<std::string> Flags) {
    Flags.insert(Flags.begin(),
                 {test::llvmTool("clang"), "-fsyntax-only", "-w", "-target",
                  GetParam(), "-isysroot", "sdk", "-nostdinc++"});
    Flags.push_back(File);
    test::Result Run = Folder.exec(Flags);
    return Run.Status == 0 ? "" : "failed: " + Run.Err;
  }

  std::string cxxErrors(const std::string &File, const std::string &Standard) {
    return errors(File, {"-xobjective-c++", "-fobjc-arc", "-std=" + Standard,
                         "-isystem", "sdk/usr/include/c++/v1"});
  }

  test::Workspace Folder;
  std::string Everything;
};

TEST_P(Headers, AllCompileTogetherAndHaveDarwinsSizes) {
  std::string All = Folder.write("all.m", Everything);
  EXPECT_EQ(errors(All, {"-fobjc-arc"}), "");
  EXPECT_EQ(errors(All, {"-fno-objc-arc"}), "");
  EXPECT_EQ(cxxErrors(All, "c++17"), "");

  std::string Sizes = test::projectPath("test/cases/sdk/sizes.m");
  EXPECT_EQ(errors(Sizes, {"-fobjc-arc"}), "");
  EXPECT_EQ(cxxErrors(Sizes, "c++17"), "");
}

INSTANTIATE_TEST_SUITE_P(
    Sdk, Headers,
    testing::Values("arm64-apple-ios15", "x86_64-apple-ios15-simulator",
                    "arm64-apple-macos13", "x86_64-apple-macos13",
                    "arm64_32-apple-watchos9", "arm64-apple-tvos15",
                    "arm64-apple-xros1", "x86_64-apple-ios15-macabi"));

class MainTargets : public Headers {};

TEST_P(MainTargets, LibcxxCompilesAndHasDarwinsSizes) {
  for (const char *Standard : {"c++11", "c++23"})
    EXPECT_EQ(
        cxxErrors(test::projectPath("test/cases/sdk/libcxx.mm"), Standard), "");
}

TEST_P(MainTargets, EachTableImportsWhatItNeeds) {
  std::vector<std::string> Sources;
  for (const std::string &Path : sdk::Catalog::of(Triple(GetParam())).paths())
    if (StringRef Name = sys::path::filename(Path);
        Name.consume_back(".types.h"))
      Sources.push_back(Folder.write(
          (Name + ".m").str(), ("#import <__sdk/" + Name + ".h>\n").str()));
  ASSERT_GT(Sources.size(), 50U);
  std::string Last = Sources.back();
  Sources.back() = "-fobjc-arc";
  EXPECT_EQ(errors(Last, Sources), "");
}

INSTANTIATE_TEST_SUITE_P(Sdk, MainTargets,
                         testing::Values("arm64-apple-ios15",
                                         "x86_64-apple-macos13",
                                         "arm64_32-apple-watchos9"));

TEST(Tables, ImportOnlyTablesThatExist) {
  auto Exists = [](StringRef Name) {
    EXPECT_TRUE(
        sdk::findEmbedded(("tables/frameworks/" + Name + ".table").str()) ||
        sdk::findEmbedded(("tables/libraries/" + Name + ".table").str()))
        << Name.str();
    return true;
  };
  for (const sdk::EmbeddedFile &File : sdk::embeddedFiles("tables/"))
    if (File.name().ends_with(".table"))
      for (const ApplePlatform &Platform : ApplePlatforms)
        EXPECT_EQ(toString(sdk::expandTable(sys::path::stem(File.name()),
                                            File.text(), Platform.Name, Exists)
                               .takeError()),
                  "");
}

} // namespace
