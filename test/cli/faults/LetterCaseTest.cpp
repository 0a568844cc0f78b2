// A Mac's disk finds "model.h" when the file is Model.h. Elsewhere a preloaded
// library makes lstat do so.

#include "test/support/AppleBinaries.h"
#include "llvm/ADT/STLExtras.h"
#include "gmock/gmock.h"

using namespace objclayout::test;

namespace {

[[maybe_unused]] constexpr const char *IgnoreCase = R"(
#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
int lstat(const char *path, struct stat *info) {
  DIR *folder = opendir(dirname(strdup(path)));
  int result = fstatat(AT_FDCWD, path, info, AT_SYMLINK_NOFOLLOW);
  for (struct dirent *entry; result && folder && (entry = readdir(folder));)
    if (!strcasecmp(entry->d_name, basename(strdup(path))))
      result = fstatat(dirfd(folder), entry->d_name, info, AT_SYMLINK_NOFOLLOW);
  if (folder)
    closedir(folder);
  return result;
}
)";

TEST(LetterCase, AHeaderHasOneNameHoweverItIsImported) {
  Workspace Space;
  Space.write("app/Model.h",
              RootClass + "@interface One : NSObject { Missing a; } @end\n");
  Space.write("app/One.m", "#import \"model.h\"\n@implementation One @end\n");
  Words Command = {"env"};
#ifndef __APPLE__
  Space.write("case.c", IgnoreCase);
  runTool(Space, "clang", {"-shared", "-fPIC", "case.c", "-o", "case.so"});
  llvm::append_values(Command, "LD_PRELOAD=" + Space.path("case.so"),
                      "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0:"
                      "allow_user_poisoning=0");
#endif
  llvm::append_values(Command, programPath(), "--no-cache", "--format=json",
                      "app");
  const Result Run = Space.exec(Command);
  EXPECT_EQ(Run.size("One"), "unknown") << Run;
  EXPECT_THAT(Run.Out, testing::HasSubstr("Model.h"));
  EXPECT_THAT(Run.Out, testing::Not(testing::HasSubstr("model.h")));
}

} // namespace
