// Folders and files with no compile database.

#include "test/support/Workspace.h"
#include <filesystem>
#include <gmock/gmock.h>

using testing::HasSubstr;
namespace fs = std::filesystem;

namespace objclayout::test {
namespace {

std::string classWith(const std::string &Imports, const std::string &Ivars) {
  return Imports + "\n@interface Card : NSObject {" + Ivars +
         "}\n@end\n@implementation Card\n@end\n";
}

constexpr const char *Foundation = "#import <Foundation/Foundation.h>\n";

TEST(Folders, UsesThePrefixHeaderAndSaysSo) {
  Workspace Work;
  Work.write("App/Supporting Files/App-Prefix.pch",
             Foundation + std::string("#define SLOTS 3\n"));
  Work.write("App/Card.m", classWith("", "id slots[SLOTS];"));
  Result Run = Work.report({});
  EXPECT_EQ(Run.size("Card"), "~32");
  EXPECT_THAT(Run.Err, HasSubstr("App-Prefix.pch"));
}

TEST(Folders, SurvivesLinkLoopsAndCountsALinkedHeaderOnce) {
  Workspace Work;
  Work.write("App/Pods/Kit/Sizes.h", "typedef double Amount;\n");
  Work.write("App/Card.m",
             classWith(Foundation + std::string("#import <Kit/Sizes.h>"),
                       "Amount a;"));
  Work.write("Outside.m", "@implementation Outside\n@end\n");
  for (std::string Folder : {"Public", "Private"}) {
    std::string Links = Work.path("App/Pods/Headers/" + Folder + "/Kit");
    fs::create_directories(Links);
    fs::create_symlink("../../../Kit/Sizes.h", Links + "/Sizes.h");
  }
  fs::create_symlink("..", Work.path("App/up"));
  fs::create_symlink(".", Work.path("App/Pods/here"));
  fs::create_symlink("self", Work.path("App/self"));
  fs::create_symlink("Card.m", Work.path("App/Alias.m"));
  Result Run = Work.report({"App"});
  EXPECT_EQ(Run.size("Card"), "16");
  EXPECT_EQ(Run.json().getArray("classes")->size(), 1U);
  EXPECT_EQ(Run.Err, "");
}

TEST(Folders, ReadsSpacesAccentsAndWindowsLineEnds) {
  Workspace Work;
  Work.write("Mon Café/Préfixe.pch", "\xEF\xBB\xBF#import <Cocoa/Cocoa.h>\r\n");
  Work.write("Mon Café/Carte à.m",
             "\xEF\xBB\xBF" + classWith("\r", "NSRect r;\r\n"));
  Result Run = Work.report({"Mon Café"});
  EXPECT_EQ(Run.size("Card"), "40");
  EXPECT_THAT(Run.Err, HasSubstr("assuming macOS"));
}

TEST(Folders, NoObjectiveCIsAnError) {
  Workspace Work;
  Work.write("Sources/main.c", "");
  Result Run = Work.run({"Sources"});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err, HasSubstr("no Objective-C"));
}

#ifndef __APPLE__
TEST(Folders, TakesGnustepsOwnFlags) {
  Workspace Work;
  ASSERT_EQ(Work.exec({"gnustep-config", "--objc-flags"}).Status, 0)
      << "this test needs GNUstep";
  Work.write("Card.m", classWith(Foundation, "NSRange r; char c;"));
  Result Run = Work.exec(
      {"sh", "-c",
       R"("$0" --format json Card.m -- $(gnustep-config --objc-flags))",
       programPath()});
  EXPECT_EQ(Run.classNamed("Card").getInteger("alignedInstanceSize"), 32);
  EXPECT_EQ(Run.classNamed("Card").getString("allocator"), "glibc");
  EXPECT_EQ(Run.Err, "");
}
#endif

} // namespace
} // namespace objclayout::test
