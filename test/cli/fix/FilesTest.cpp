// Which files may be written, and what becomes of them.

#include "test/support/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include <gmock/gmock.h>
#include <unistd.h>

using namespace llvm;
using namespace objclayout::test;
using testing::HasSubstr;

namespace {

const std::string Padded = R"(#import <objc/NSObject.h>
@interface Card : NSObject
@end
@implementation Card { BOOL _a; id _p; BOOL _b; id _q; }
@end
)";

void expectLeftAlone(const Workspace &Work, StringRef File,
                     const std::string &Input, const std::string &Reason) {
  SCOPED_TRACE(File.str());
  const std::string Before = Work.read(File);
  const Result Run = Work.run({"fix", "--write", Input});
  EXPECT_THAT(Run.Err, HasSubstr(Reason));
  EXPECT_EQ(Work.read(File), Before);
  EXPECT_EQ(Work.run({"check", Input}).Status, 0);
  Work.run({"fix", "--write", File.str()});
  EXPECT_NE(Work.read(File), Before) << "a file that is named is edited";
}

TEST(Files, OtherPeoplesFilesAreEditedOnlyIfNamed) {
  for (const auto &[File, Text, Reason] :
       std::vector<std::array<std::string, 3>>{
           {"Pods/Kit/Card.m", Padded, "vendored"},
           {"a/Third_Party/Card.m", Padded, "vendored"},
           {"Module/Card.m", Padded, "in another repository"},
           {"Generated/Card.m", Padded, "generated"},
           {"out/Card.m", Padded, "ignored by git"},
           {"Lib/Card.m", Padded, "marked as"},
           {"Card.pbobjc.m", Padded, "generated"},
           {"Card.m", "// DO NOT EDIT.\n" + Padded, "generated"},
           {"Card.m", "/*\n * Auto-generated\n */\n" + Padded, "generated"}}) {
    const Workspace Work;
    Work.write(File, Text);
    Work.write(
        "main.m",
        "#import <objc/NSObject.h>\n@implementation Own : NSObject\n@end\n");
    Work.write(".git/HEAD", "");
    Work.write(".gitignore", "# Products\r\nout/\r\n");
    Work.write(".gitattributes", "Lib/** -diff linguist-vendored=true\n");
    Work.write("Module/.git", "gitdir: ../.git/modules/Module");
    expectLeftAlone(Work, File, ".", Reason);
  }
}

TEST(Files, AReadOnlyFileIsEditedOnlyIfNamed) {
  const Workspace Work;
  ASSERT_FALSE(
      sys::fs::setPermissions(Work.write("Card.m", Padded), sys::fs::all_read));
  expectLeftAlone(Work, "Card.m", ".", "read-only");
  EXPECT_EQ(*sys::fs::getPermissions(Work.path("Card.m")), sys::fs::all_read);
}

TEST(Files, ALinkDoesNotBringAFolderIntoTheProject) {
  const Workspace Work;
  Work.write("store/Card.m", Padded);
  Work.write("app/.git/HEAD", "");
  Work.write("app/main.m", "");
  ASSERT_FALSE(sys::fs::create_link("../store", Work.path("app/shared")));
  EXPECT_THAT(Work.run({"app", "--exclude", "shared"}).Out,
              testing::Not(HasSubstr("Card")));
  expectLeftAlone(Work, "store/Card.m", "app", "outside the project");
}

TEST(Files, ACopiedDatabaseDoesNotLeadToTheOriginal) {
  const Workspace Work;
  const std::string Database = R"([{"directory": ")" + Work.path("first") +
                               R"(", "file": "App/Card.m", "command":
      "clang -target arm64-apple-ios15 -fobjc-arc -c App/Card.m"}])";
  for (const std::string Folder : {"first", "copy"})
    Work.write(Folder + "/App/Card.m", Padded);
  for (const std::string Folder : {"copy", "build"})
    Work.write(Folder + "/compile_commands.json", Database);
  auto FixIn = [&](const std::string &Folder) {
    return Work.exec({"sh", "-c", R"(cd "$1" && "$0" fix --write --no-cache)",
                      programPath(), Folder});
  };
  EXPECT_THAT(FixIn("copy").Err, HasSubstr("--path-map"));
  EXPECT_EQ(Work.read("first/App/Card.m"), Padded);
  // A build folder has no sources of its own to be mistaken.
  EXPECT_THAT(FixIn("build").Err, HasSubstr("first/App/Card.m"));
  EXPECT_NE(Work.read("first/App/Card.m"), Padded);
}

TEST(Files, OwnerAndHardLinksAreKept) {
  for (const bool IsLinked : {false, true}) {
    const Workspace Work;
    const std::string Path = Work.write("Card.m", Padded);
    if (IsLinked) {
      ASSERT_FALSE(sys::fs::create_hard_link(Path, Work.path("link")));
    }
    // Only root can give a file away, and only root could take it by mistake.
    const uid_t Owner = getuid() ? getuid() : 1000;
    ASSERT_EQ(chown(Path.c_str(), Owner, getgid()), 0);
    Work.run({"fix", "--write"});
    EXPECT_NE(Work.read(IsLinked ? "link" : "Card.m"), Padded);
    sys::fs::file_status Status;
    ASSERT_FALSE(sys::fs::status(Path, Status));
    EXPECT_EQ(Status.getUser(), Owner);
    EXPECT_EQ(Status.getLinkCount(), IsLinked ? 2u : 1u);
  }
}

TEST(Files, OutputNeverReplacesASourceOrAnInput) {
  const Workspace Work;
  Work.write("Card.m", Padded);
  Work.write("Deck.m", "#include \"table\"\n");
  Work.write("table", "int b;");
  Work.write("Card.h", "int a;");
  Work.write("sizes.txt", "UIView 400\n");
  Work.write("db/compile_commands.json", "[]");
  Work.write("db/.objc-layout.yml", "version: 1\n");
  ASSERT_FALSE(sys::fs::create_link("Card.m", Work.path("out.txt")));
  for (const std::vector<std::string> &Arguments :
       std::vector<std::vector<std::string>>{
           {"--emit-facts", "Card.m", "Deck.m"},
           {"-o", "Card.m", "Deck.m"},
           {"-o", "Card.h", "fix"},
           {"-o", "out.txt", "."},
           {"-o", "table", "Deck.m"},
           {"--emit-facts", "table", "Deck.m"},
           {"-o", "Card.m", "snapshot"},
           {"-o", "db/compile_commands.json", "."},
           {"-o", "db/.objc-layout.yml", "."},
           {"-o", "sizes.txt", "--superclass-sizes", "sizes.txt"}}) {
    const std::string Before = Work.read(Arguments[1]);
    std::vector<std::string> Command = Arguments;
    if (Command.back() == "fix" || Command.back() == "snapshot")
      std::rotate(Command.begin(), Command.end() - 1, Command.end());
    const Result Run = Work.run(Command);
    EXPECT_EQ(Run.Status, 2) << Run;
    EXPECT_THAT(Run.Err, HasSubstr("would replace"));
    EXPECT_EQ(Work.read(Arguments[1]), Before);
  }
  for (unsigned Run = 0; Run < 2; ++Run) {
    EXPECT_EQ(Work.run({"-o", "report.json", "--format", "json", "."}).Status,
              0);
    EXPECT_EQ(Work.run({"snapshot", "-o", "Snap.m", "Card.m"}).Status, 0);
  }
}

} // namespace
