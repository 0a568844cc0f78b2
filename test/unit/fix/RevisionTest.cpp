#include "fix/Revision.h"
#include "test/support/Workspace.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout;
using testing::HasSubstr;

namespace {

void replace(Revision &File, StringRef Old, StringRef New) {
  const Edit Change{{}, {}, File.text().find(Old), Old.size(), New.str()};
  File.apply({&Change});
}

TEST(Revision, TheDiffSpansEveryRoundOfEdits) {
  Revision File("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\nend");
  replace(File, "2\n", "");
  replace(File, "end", "last");
  replace(File, "3\n", "3\n2\n");
  std::string Hunks;
  raw_string_ostream OS(Hunks);
  File.writeHunks(OS);
  EXPECT_THAT(Hunks, HasSubstr("@@ -1,6 +1,6 @@\n 1\n-2\n"));
  EXPECT_THAT(Hunks, HasSubstr("@@ -9,4 +9,4 @@\n 9\n 10\n 11\n-end\n"
                               "\\ No newline at end of file\n+last\n"));
}

TEST(Revision, NothingIsSavedIfAnyFileHasChanged) {
  const test::Workspace Work;
  Revisions Files;
  for (StringRef Name : {"a.h", "b.m"})
    replace(Files.try_emplace(Work.write(Name, "old"), "old").first->second,
            "old", "new");
  Work.write("b.m", "edited meanwhile");
  EXPECT_THAT(toString(saveRevisions(Files)), HasSubstr("b.m: changed while"));
  EXPECT_EQ(Work.read("a.h"), "old");
  Work.write("b.m", "old");
  EXPECT_EQ(toString(saveRevisions(Files)), "");
  EXPECT_EQ(Work.read("a.h"), "new");
}

} // namespace
