#include "syntax/NameIndex.h"
#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;
using Use = NameIndex::Use;

namespace {

std::string filesOf(const NameIndex &Index, StringRef Name,
                    Use How = Use::Anywhere) {
  std::vector<StringRef> Names;
  for (StringRef Path : Index.filesMentioning(Name, How))
    Names.push_back(Path.rsplit('/').second);
  return join(Names, " ");
}

TEST(NameIndex, FindsNamesInEveryKindOfFile) {
  const Workspace Work;
  Work.write("a.m", "#define M(x) \\\n  title\n@interface A : B\nc->d;");
  Work.write("b.swift", "card.title");
  Work.write("c.storyboard", "<outlet property=\"title\"/>");
  Work.write("d.nib/keyedobjects.nib", StringRef("bplist00\0UtitleWa", 17));
  Work.write("e.m", "subtitle");
  Work.write("f.png", "title");
  Work.write("DerivedData/g.m", "title");
  Work.write("Pods/h.m", "title");
  const NameIndex Own({{Work.root()}, /*SkipsVendored=*/true});
  EXPECT_EQ(filesOf(Own, "title"), "a.m b.swift c.storyboard keyedobjects.nib");
  EXPECT_EQ(filesOf(Own, "title", Use::InMacro), "a.m");
  EXPECT_EQ(filesOf(Own, "M", Use::Defined), "a.m");
  EXPECT_EQ(filesOf(Own, "A", Use::Container), "a.m");
  EXPECT_EQ(filesOf(Own, "B", Use::Superclass), "a.m");
  EXPECT_EQ(filesOf(Own, "d", Use::Member), "a.m");
  EXPECT_EQ(filesOf(Own, "c", Use::Member), "");
  EXPECT_THAT(filesOf(NameIndex({{Work.root()}}), "title"),
              testing::StartsWith("h.m"));
}

TEST(NameIndex, ANameMayBePastedOnlyFromWordsThatOccur) {
  const Workspace Work;
  Work.write("a.h", "#define I(x) _##x\n#define J(x) f(x ## Count, y)");
  Work.write("b.m", "title");
  const NameIndex Index({{Work.root()}});
  EXPECT_TRUE(Index.fileThatMayPaste("_title"));
  EXPECT_TRUE(Index.fileThatMayPaste("titleCount"));
  EXPECT_FALSE(Index.fileThatMayPaste("_body"));
  EXPECT_FALSE(Index.fileThatMayPaste("title"));
}

TEST(NameIndex, ACachedIndexFollowsAnySeriesOfChanges) {
  const Workspace Work, Cache;
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round < 60; ++Round) {
    const std::string File = "f" + utostr(Random() % 6) + ".m";
    if (Random() % 4)
      Work.write(File, "w" + utostr(Random() % 4) + " shared");
    else
      ASSERT_FALSE(sys::fs::remove(Work.path(File)));
    const NameIndex Cached({{Work.root()}, false, Cache.root()}),
        Cold({{Work.root()}});
    for (StringRef Name : {"w0", "w1", "w2", "w3", "shared"})
      ASSERT_EQ(filesOf(Cached, Name), filesOf(Cold, Name)) << Round;
  }
  // Pruning passes over a file with any other name.
  std::error_code Failure;
  EXPECT_THAT(sys::fs::directory_iterator(Cache.root(), Failure)->path(),
              testing::HasSubstr("/llvmcache-"));
}

} // namespace
