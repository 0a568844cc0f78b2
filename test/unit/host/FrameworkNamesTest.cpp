// A table says which names each of its declarations has. This holds that to
// what Clang finds: one that has a further name could be left out unnoticed.

#include "frontend/host/Invocation.h"
#include "sdk/BuiltinSdk.h"
#include "sdk/Catalog.h"
#include "support/Path.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "gmock/gmock.h"

using namespace clang;
using namespace objclayout;

namespace {

class NameJudge {
public:
  NameJudge(sdk::Catalog &Files, const SourceManager &Sources)
      : Files(Files), Sources(Sources) {}

  void judge(const Decl &Each) {
    // What a class or a struct holds is found only through it, except for tags.
    if (isa<TranslationUnitDecl, LinkageSpecDecl, TagDecl>(Each))
      for (const Decl *Inner : cast<DeclContext>(Each).decls())
        if (!isa<FieldDecl, IndirectFieldDecl>(Inner) && !Inner->isImplicit())
          judge(*Inner);
    const auto *Extension = dyn_cast<ObjCCategoryDecl>(&Each);
    const NamedDecl *Named =
        Extension ? Extension->getClassInterface() : dyn_cast<NamedDecl>(&Each);
    const sdk::Declaration *Entry = entryAt(Each.getLocation());
    if (!Entry || !Named || !Named->getIdentifier())
      return;
    ++Judged;
    EXPECT_THAT(Entry->Names, testing::Contains(Named->getName()));
    EXPECT_EQ(entryAt(Each.getEndLoc()), Entry) << Named->getName().str();
  }

  unsigned Judged = 0;

private:
  const sdk::Declaration *entryAt(SourceLocation Loc) const {
    Loc = Sources.getExpansionLoc(Loc);
    const sdk::TableHeader *Header = Files.frameworkHeader(
        relativePath(Sources.getFilename(Loc), sdk::Root));
    if (!Header)
      return nullptr;
    const size_t Offset = Sources.getFileOffset(Loc);
    const auto Entry = std::ranges::upper_bound(Header->Declarations, Offset,
                                                {}, &sdk::Declaration::End);
    return Entry != Header->Declarations.end() && Entry->Begin <= Offset
               ? &*Entry
               : nullptr;
  }

  sdk::Catalog &Files;
  const SourceManager &Sources;
};

class FrameworkNames
    : public testing::TestWithParam<std::pair<const char *, const char *>> {};

TEST_P(FrameworkNames, AgreeWithClang) {
  const auto [Target, Language] = GetParam();
  sdk::Catalog &Files = sdk::Catalog::of(llvm::Triple(Target));
  std::string Imports;
  for (const std::string &Path : Files.paths())
    if (Files.frameworkHeader(Path))
      Imports += ("#import \"" + sdk::Root + "/" + Path + "\"\n").str();

  const std::vector<std::string> Words = driverArguments(
      {.Triple = Target,
       .Arguments = {"-x", Language, "-isysroot", sdk::Sysroot.str()}},
      false, "");
  const std::unique_ptr<ASTUnit> Unit = tooling::buildASTFromCodeWithArgs(
      Imports, {Words.begin() + 1, Words.end() - 1}, "/All.m", Words.front(),
      std::make_shared<PCHContainerOperations>(),
      tooling::getClangStripDependencyFileAdjuster(), {}, nullptr,
      sdk::createFileSystem(llvm::Triple(Target)));
  ASSERT_TRUE(Unit && !Unit->getDiagnostics().hasErrorOccurred());

  NameJudge Judge(Files, Unit->getSourceManager());
  Judge.judge(*Unit->getASTContext().getTranslationUnitDecl());
  EXPECT_GT(Judge.Judged, 5'000U);
}

INSTANTIATE_TEST_SUITE_P(
    Platforms, FrameworkNames,
    testing::Values(std::pair("arm64-apple-ios15", "objective-c"),
                    std::pair("arm64-apple-ios15", "objective-c++"),
                    std::pair("x86_64-apple-macos13", "objective-c"),
                    std::pair("x86_64-apple-macos13", "objective-c++"),
                    std::pair("arm64_32-apple-watchos9", "objective-c"),
                    std::pair("arm64-apple-tvos15", "objective-c"),
                    std::pair("arm64-apple-xros1", "objective-c"),
                    std::pair("x86_64-apple-ios15-macabi", "objective-c")));

} // namespace
