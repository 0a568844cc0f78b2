#include "frontend/recover/HeaderIndex.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace objclayout;

namespace {

/// The header chosen for an import in /p/App/A.m, after a '~' if it is a guess.
/// Files differ from each other unless their path has "Copy" in it.
std::string choose(StringRef Name, const std::vector<std::string> &Headers) {
  vfs::InMemoryFileSystem Files;
  for (const StringRef Path : Headers)
    Files.addFile(
        Path, 0, MemoryBuffer::getMemBuffer(Path.contains("Copy") ? "" : Path));
  const HeaderIndex::Choice Choice =
      HeaderIndex(Headers).choose(Name, "/p/App/A.m", Files);
  return (Choice.IsGuess ? "~" : "") + Choice.Path.str();
}

TEST(HeaderIndex, TrustsTheOnlyHeaderOfItsName) {
  EXPECT_EQ(choose("T.h", {"/p/Model/T.h"}), "/p/Model/T.h");
  EXPECT_EQ(choose("Kit/T.h", {"/p/Kit/Sources/T.h", "/p/Other/T.h"}),
            "/p/Kit/Sources/T.h");
  EXPECT_EQ(choose("T.h", {"/p/Copy1/T.h", "/p/Copy2/T.h"}), "/p/Copy1/T.h");
  EXPECT_EQ(choose("Charts.h", {"/p/Pods/Charts/Charts.h"}),
            "/p/Pods/Charts/Charts.h");
}

TEST(HeaderIndex, GuessesAmongRivalsAndAcrossLibraries) {
  EXPECT_EQ(choose("T.h", {"/p/App/Model/T.h", "/p/Other/T.h"}),
            "~/p/App/Model/T.h");
  EXPECT_EQ(choose("T.h", {"/p/One/T.h", "/p/Two/T.h"}), "~");
  EXPECT_EQ(choose("Kit/T.h", {"/p/Sources/T.h"}), "~/p/Sources/T.h");
  EXPECT_EQ(choose("T.h", {"/p/Pods/Charts/T.h"}), "~/p/Pods/Charts/T.h");
  EXPECT_EQ(choose("Kit/T.h", {"/p/Kit/Other.framework/Headers/T.h"}),
            "~/p/Kit/Other.framework/Headers/T.h");
}

TEST(HeaderIndex, FindsNoNamesakeForAnotherKindOfLibrary) {
  EXPECT_EQ(choose("glog/logging.h", {"/p/App/logging.h"}), "~");
  EXPECT_EQ(choose("UIKit/UIColor.h", {"/p/App/UIColor.h"}), "~");
  EXPECT_EQ(choose("__modules/Kit.h", {"/p/Kit/Kit.h"}), "~");
}

} // namespace
