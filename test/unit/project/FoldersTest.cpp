#include "Fixture.h"

namespace objclayout::test {
namespace {

class Folders : public ProjectTest {
protected:
  Folders() { Request.GuessesFlags = true; }

  void writeAll(std::initializer_list<const char *> Paths) {
    for (const char *Path : Paths)
      write(Path);
  }

  std::string prefixOf(llvm::StringRef File) const {
    Strings All = files();
    llvm::StringRef Last =
        setup(llvm::find(All, File) - All.begin()).Arguments.back();
    return Last.consume_front("/p/") ? Last.str() : "";
  }
};

TEST_F(Folders, FindsSourcesAndHeadersButNoBuildProducts) {
  writeAll({"a.m", "a.h", "Sub/b.mm", "Sub/b.hpp", "c.c", "._a.m", ".git/x.m",
            ".build/x.m", "DerivedData/x.m", "build/CMakeFiles/x.m"});
  load();
  EXPECT_THAT(files(), ElementsAre("Sub/b.mm", "a.m"));
  EXPECT_THAT(Result.Headers, ElementsAre("/p/Sub/b.hpp", "/p/a.h"));
  EXPECT_EQ(setup(1).Triple, "arm64-apple-ios17.0");
  EXPECT_EQ(flags(1), "-fobjc-arc");
  EXPECT_TRUE(setup().IsGuessed && setup().GuessArc);

  Request.Inputs = {"/p/DerivedData"};
  load();
  EXPECT_THAT(files(), ElementsAre("DerivedData/x.m"));
}

TEST_F(Folders, TheUsersFlagsWin) {
  write("a.m");
  Request.ExtraFlags = {"-fno-objc-arc", "-target", "x86_64-apple-macos12"};
  load();
  EXPECT_EQ(flags(), "-fno-objc-arc");
  EXPECT_EQ(setup().Triple, "x86_64-apple-macos12.0");
  EXPECT_FALSE(setup().GuessArc);
}

TEST_F(Folders, SaysWhatWasGuessed) {
  write("a.m");
  load();
  EXPECT_EQ(setup().Guessed, (GuessedSettings{true, true, true}));
  Request.Targets = {"arm64-apple-ios"};
  load();
  EXPECT_EQ(setup().Guessed, (GuessedSettings{true, false, true}));
  Request.Targets = {};
  Request.ExtraFlags = {"-mmacosx-version-min=12"};
  load();
  EXPECT_EQ(setup().Guessed, (GuessedSettings{true, false, false}));
}

TEST_F(Folders, ANamedHeaderIsAJob) {
  writeAll({"a.h", "b.hh", "notes.txt"});
  Request.Inputs = {"/p/a.h", "/p/b.hh", "/p/gone.m", "/p/notes.txt"};
  load();
  EXPECT_EQ(setup(0).Arguments[1], "objective-c");
  EXPECT_EQ(setup(1).Arguments[1], "objective-c++");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("error: /p/gone.m"),
                                      HasSubstr("not an Objective-C file")));
}

TEST_F(Folders, AFolderWithoutSourcesIsAnError) {
  write("a.h");
  EXPECT_THAT(tryLoad(), HasSubstr("found no Objective-C source"));
}

TEST_F(Folders, ImportsTellThePlatform) {
  const std::string Cocoa = "#import <Cocoa/Cocoa.h>\r\n",
                    UIKit = "@import UIKit;\n";
  auto Guarded = [](const std::string &Text) {
    return "#if X\n" + Text + "#endif\n";
  };
  const std::pair<std::string, bool> Cases[] = {
      {Cocoa, true},          {Guarded(UIKit) + Cocoa, true},
      {Cocoa + UIKit, false}, {Guarded(Cocoa) + Guarded(UIKit), false},
      {"// " + Cocoa, false}, {"/*\n" + UIKit + "*/\n" + Cocoa, true},
  };
  for (const auto &[Text, IsMac] : Cases) {
    reset();
    write("a.m");
    write("a.h", Text);
    load();
    EXPECT_THAT(setup().Triple, HasSubstr(IsMac ? "macos" : "ios")) << Text;
    EXPECT_EQ(Result.Problems.size(), IsMac ? 1U : 0U) << Text;
  }
}

TEST_F(Folders, EachSourceOfAMixedFolderGetsItsPlatform) {
  write("Mac/View.h", "#ifndef VIEW_H\n#define VIEW_H\n#import "
                      "<Cocoa/Cocoa.h>\n#import \"Model.h\"\n#endif\n");
  write("Mac/View.m", "#import \"View.h\"\n");
  write("Phone/View.h", "#import <UIKit/UIKit.h>\n#import \"Model.h\"\n");
  write("Phone/View.m", "#import \"View.h\"\n");
  writeAll({"Shared/Model.h", "Shared/Model.m", "Shared/Other.m"});
  load();
  EXPECT_THAT(files(),
              ElementsAre("Mac/View.m", "Phone/View.m", "Shared/Model.m",
                          "Shared/Model.m", "Shared/Other.m"));
  const auto Mac = HasSubstr("macos"), Phone = HasSubstr("ios");
  EXPECT_THAT(triples(), ElementsAre(Mac, Phone, Mac, Phone, Phone));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("AppKit (/p/Mac/View.m)")));

  Request.Archs = {"x86_64"};
  load();
  EXPECT_THAT(triples(), ElementsAre(Mac, Phone, Mac, Phone, Phone));

  Request.Archs.clear();
  Request.Targets = {"arm64-apple-ios"};
  load();
  EXPECT_THAT(triples(), ElementsAre(Phone, Phone, Phone, Phone));
}

TEST_F(Folders, APrefixHeaderCoversOnlyItsOwnProject) {
  writeAll({"App/Supporting Files/App-Prefix.pch", "App/a.m", "Shared/s.m",
            "Tests/Tests-Prefix.pch", "Tests/t.m", "Pods/A/a.m", "Pods/B/b.m",
            "Pods/Target Support Files/A/A-prefix.pch", "Lib/Lib.podspec",
            "Lib/l.m"});
  load();
  EXPECT_EQ(prefixOf("App/a.m"), "App/Supporting Files/App-Prefix.pch");
  EXPECT_EQ(prefixOf("Tests/t.m"), "Tests/Tests-Prefix.pch");
  EXPECT_EQ(prefixOf("Pods/A/a.m"), "Pods/Target Support Files/A/A-prefix.pch");
  EXPECT_EQ(prefixOf("Pods/B/b.m"), "");
  EXPECT_EQ(prefixOf("Lib/l.m"), "");
  EXPECT_EQ(prefixOf("Shared/s.m"), "App/Supporting Files/App-Prefix.pch");
}

TEST_F(Folders, TwoPrefixHeadersThatFitAlikeAreWarnedOf) {
  writeAll({"A/A-Prefix.pch", "B/B-Prefix.pch", "Shared/s.m"});
  load();
  EXPECT_THAT(problems(),
              ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("Shared/s.m"),
                                HasSubstr("B-Prefix.pch"))));
}

TEST_F(Folders, TakesNoPrefixHeaderOfTestsOrOfAnotherPlatform) {
  write("Tool/Tests/ToolTests-Prefix.pch");
  write("Mac/Mac-Prefix.pch", "#import <Cocoa/Cocoa.h>\n");
  write("Lib/Item.m", "#import <UIKit/UIKit.h>\n");
  writeAll({"Mac/m.m", "Tool/Tests/t.m"});
  load();
  EXPECT_EQ(prefixOf("Lib/Item.m"), "");
  EXPECT_EQ(prefixOf("Mac/m.m"), "Mac/Mac-Prefix.pch");
  EXPECT_EQ(prefixOf("Tool/Tests/t.m"), "Tool/Tests/ToolTests-Prefix.pch");
}

TEST_F(Folders, AStrayImportDecidesOnlyForItsNeighbours) {
  write("Win.m", "#import <Cocoa/Cocoa.h>\n");
  write("Vendor/Demo.m", "#import <UIKit/UIKit.h>\n");
  writeAll({"Model.m", "Store/Row.m", "Vendor/Helper.m"});
  load();
  EXPECT_THAT(files(), ElementsAre("Model.m", "Store/Row.m", "Vendor/Demo.m",
                                   "Vendor/Helper.m", "Win.m"));
  const auto Mac = HasSubstr("macos"), Phone = HasSubstr("ios");
  EXPECT_THAT(triples(), ElementsAre(Mac, Mac, Phone, Phone, Mac));
}

TEST_F(Folders, TheUsersPrefixHeaderReplacesTheGuess) {
  writeAll({"A.pch", "B.pch", "a.m"});
  Request.ExtraFlags = {"-include", "B.pch"};
  load();
  EXPECT_EQ(flags(), "-fobjc-arc -Xclang -include -Xclang /p/B.pch");
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Folders, AFileSeesTheXcodeProjectAroundIt) {
  writeAll({"w/App.xcodeproj/project.pbxproj", "w/Views/a.m", "w/Model/m.h",
            "w/Support/P.pch"});
  Request.Inputs = {"/p/w/Views/a.m"};
  load();
  EXPECT_EQ(prefixOf("w/Views/a.m"), "w/Support/P.pch");
  EXPECT_THAT(Result.Headers, testing::Contains("/p/w/Model/m.h"));
}

TEST_F(Folders, ALoneFileTakesNoPrefixHeaderFromBelow) {
  writeAll({"a.m", "Other/P.pch", "Other/o.h"});
  Request.Inputs = {"/p/a.m"};
  load();
  EXPECT_EQ(prefixOf("a.m"), "");
  EXPECT_THAT(Result.Headers, testing::Contains("/p/Other/o.h"));
}

} // namespace
} // namespace objclayout::test
