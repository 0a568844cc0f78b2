// The tree of processes is only a faster way to run the LayoutVisitor.

#include "frontend/extract/LayoutAction.h"
#include "frontend/host/Invocation.h"
#include "frontend/host/Parse.h"
#include "test/support/Generators.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/Tooling.h"
#include "gmock/gmock.h"

using namespace objclayout;
using namespace objclayout::test;

namespace {

Project load(const Workspace &Space) {
  return llvm::cantFail(loadProject({.Databases = {Space.root()}},
                                    *llvm::vfs::getRealFileSystem()));
}

TEST(Host, GivesTheFactsOfThePlainAction) {
  Workspace Space;
  writeRandomClasses(Space, /*Seed=*/4, 120, 8);
  const Project Sources = load(Space);
  const ParseResult Forked = parseJobs(Sources, Sources.Jobs, {.Workers = 2});
  size_t Classes = 0;
  for (const auto [Job, Unit] : llvm::zip_equal(Sources.Jobs, Forked.Units)) {
    const CompileSetup &Setup = Sources.Setups[Job.Setup];
    std::vector<std::string> Arguments = Setup.Arguments;
    llvm::append_values(Arguments, "-target", Setup.Triple, "-w");
    UnitFacts Plain;
    struct : clang::tooling::FrontendActionFactory {
      std::unique_ptr<clang::FrontendAction> create() override {
        return std::make_unique<LayoutAction>(*Unit);
      }
      UnitFacts *Unit = nullptr;
    } Factory;
    Factory.Unit = &Plain;
    const clang::tooling::FixedCompilationDatabase Database(Space.root(),
                                                            Arguments);
    ASSERT_EQ(clang::tooling::ClangTool(Database, {Job.File}).run(&Factory), 0);

    // Only the recovery knows where older compilers would differ.
    std::vector<ClassFacts> Hosted = Unit.Facts.Classes;
    for (ClassFacts &Class : Hosted)
      Class.Assumptions.clear();
    EXPECT_TRUE(Hosted == Plain.Classes) << Job.File;
    EXPECT_TRUE(Unit.Facts.Ancestors == Plain.Ancestors) << Job.File;
    Classes += Hosted.size();
  }
  EXPECT_EQ(Classes, 120U);
  EXPECT_GE(
      llvm::count_if(Forked.Units, std::mem_fn(&ParsedUnit::SharedImports)), 4);
}

TEST(Host, AUnitRestsOnlyOnWhatItImports) {
  Workspace Space;
  Space.write("Common.h",
              "#import \"Inner.h\"\n#if __has_include(\"Later.h\")\n#endif\n");
  Space.write("Inner.h", "");
  Space.write("Other.h", "");
  Space.write("A.m", "#import \"Other.h\"\n#import \"Common.h\"\n");
  Space.write("B.m", "#import \"Common.h\"\n");
  writeDatabase(Space, {"A.m", "B.m"}, {"-target", "arm64-apple-ios15.0"});
  const Project Sources = load(Space);
  const ParseResult Parsed = parseJobs(Sources, Sources.Jobs, {});
  const ParsedUnit &Unit = Parsed.Units[1];
  ASSERT_TRUE(Unit.SharedImports);

  std::vector<std::string> Read;
  Read.reserve(Unit.Reads.size());
  for (const unsigned Index : Unit.Reads)
    Read.push_back(Parsed.Seen[Index].Path);
  EXPECT_THAT(Read, testing::UnorderedElementsAre(Space.path("B.m"),
                                                  Space.path("Common.h"),
                                                  Space.path("Inner.h")));
  EXPECT_THAT(Unit.HeaderNames, testing::UnorderedElementsAre(
                                    nameHash("B.m"), nameHash("Common.h"),
                                    nameHash("Inner.h"), nameHash("later.h")));
  for (const Observation &Seen : Parsed.Seen)
    if (Seen.Kind == Observation::Aspect::Presence)
      EXPECT_EQ(Seen.IsByName,
                Seen.Path.ends_with(".h") || Seen.Path.ends_with(".m"))
          << Seen.Path;
}

std::string keyOf(std::vector<std::string> Arguments,
                  const char *Triple = "arm64-apple-ios17") {
  CompileSetup Setup{.Arguments = std::move(Arguments)};
  Setup.Triple = Triple;
  return sharingKey(Setup);
}

TEST(SharingKey, IgnoresOnlyWhatOneClangCanChange) {
  EXPECT_EQ(keyOf({"-DA=1", "-U", "B", "-I", "/a", "-F", "/b", "-idirafter",
                   "/c", "-Xclang", "-include", "-Xclang", "/p.h"}),
            keyOf({}));
  EXPECT_NE(keyOf({"-fobjc-arc"}), keyOf({}));
  EXPECT_NE(keyOf({"-isysroot", "/a"}), keyOf({}));
  EXPECT_NE(keyOf({"-imacros", "/m.h", "-DA"}), keyOf({"-imacros", "/m.h"}));
}

TEST(SharingKey, TakesEachSettingAsClangDoes) {
  EXPECT_EQ(keyOf({"-std=gnu99", "-Os", "-fobjc-arc", "-std=c99", "-O3"}),
            keyOf({"-O3", "-fobjc-weak", "-std=c99", "-fobjc-arc"}));
  EXPECT_EQ(
      keyOf({"-fobjc-arc", "-fno-objc-arc", "-stdlib=libc++", "-fblocks"}),
      keyOf({}));
  EXPECT_NE(keyOf({"-fobjc-arc", "-fobjc-weak", "-fno-objc-arc"}), keyOf({}));
  EXPECT_NE(keyOf({"-std=c11", "-ansi"}), keyOf({"-ansi", "-std=c11"}));
  EXPECT_NE(keyOf({"-Xclang", "-O0", "-Os"}), keyOf({"-Xclang", "-O2", "-Os"}));
  EXPECT_NE(keyOf({"-fblocks"}, "x86_64-linux-gnu"),
            keyOf({}, "x86_64-linux-gnu"));
}

} // namespace
