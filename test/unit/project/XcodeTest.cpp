#include "Fixture.h"

namespace objclayout::test {
namespace {

struct TargetSketch {
  std::string Name;
  Strings Files;
  std::string Settings;
  std::string Kind = "application";
  Strings Dependencies;
  std::string ConfigFile;
};

/// A project for iOS, with a line for each object. Headers are public.
std::string projectText(const std::vector<TargetSketch> &Targets) {
  std::string Text, Group, Names;
  auto Add = [&](const llvm::Twine &Id, const llvm::Twine &Body) {
    Text += ("\"" + Id + "\" = {" + Body + "};\n").str();
    return ("\"" + Id + "\"").str();
  };
  auto AddConfigurations = [&](const std::string &Owner,
                               const std::string &Body) {
    std::string List;
    for (const char *Name : {"Debug", "Release"})
      List +=
          Add(Owner + Name, llvm::Twine("name = ") + Name + "; " + Body) + ",";
    return "buildConfigurationList = " +
           Add(Owner + "List", "buildConfigurations = (" + List + ");") + ";";
  };
  for (const TargetSketch &One : Targets) {
    std::string Sources, Headers, Dependencies,
        Body = "buildSettings = {" + One.Settings + "};";
    for (const std::string &File : One.Files) {
      const std::string Id =
          Add(File, "isa = PBXFileReference; path = " + File + ";");
      Group += Id + ",";
      (File.ends_with(".h") ? Headers : Sources) +=
          Add(One.Name + File,
              "fileRef = " + Id + "; settings = {ATTRIBUTES = (Public);};") +
          ",";
    }
    for (const std::string &Other : One.Dependencies)
      Dependencies += Add(One.Name + Other, "target = " + Other + ";") + ",";
    if (!One.ConfigFile.empty())
      Body += "baseConfigurationReference = " +
              Add(One.Name + "File", "path = " + One.ConfigFile + ";") + ";";
    Add(One.Name + "Sources",
        "isa = PBXSourcesBuildPhase; files = (" + Sources + ");");
    Add(One.Name + "Headers",
        "isa = PBXHeadersBuildPhase; files = (" + Headers + ");");
    Names +=
        Add(One.Name,
            llvm::formatv("name = {0}; buildPhases = ({0}Sources, {0}Headers); "
                          "productType = com.apple.product-type.{1}; "
                          "dependencies = ({2}); {3}",
                          One.Name, One.Kind, Dependencies,
                          AddConfigurations(One.Name, Body))) +
        ",";
  }
  Add("Group", "children = (" + Group + ");");
  Add("Root",
      "mainGroup = Group; targets = (" + Names + ");" +
          AddConfigurations("Root", "buildSettings = {SDKROOT = iphoneos;};"));
  return "{objectVersion = 60; rootObject = Root; objects = {\n" + Text +
         "};}\n";
}

class Xcode : public ProjectTest {
protected:
  void writeProject(const std::vector<TargetSketch> &Targets,
                    const std::string &Folder = "/p") {
    write(Folder + "/App.xcodeproj/project.pbxproj", projectText(Targets));
    for (const TargetSketch &One : Targets)
      for (const std::string &File : One.Files)
        write(absolutePath(File, Folder));
  }

  Strings reported() const {
    Strings Paths;
    for (const auto &[Job, Path] : llvm::zip(Result.Jobs, files()))
      if (Job.IsReported)
        Paths.push_back(Path);
    return Paths;
  }

  const std::vector<TargetSketch> AppWithKit = {
      {"App", {"App/a.m"}, "", "application", {"Kit"}},
      {"Kit",
       {"Kit/k.m", "Kit/k.h"},
       "SDKROOT = macosx; SUPPORTED_PLATFORMS = \"macosx iphoneos\";",
       "framework"},
      {"Tool", {"Tool/t.m"}, "SDKROOT = macosx;"},
      {"Tests", {"Tests/t.m"}, "", "bundle.unit-test", {"App"}}};
};

const auto Mac = HasSubstr("macos"), Phone = HasSubstr("ios");

TEST_F(Xcode, ReadsAllButTestsAndALibraryForItsClientsPlatform) {
  writeProject(AppWithKit);
  load();
  EXPECT_THAT(reported(), ElementsAre("App/a.m", "Kit/k.m", "Tool/t.m"));
  EXPECT_THAT(triples(), ElementsAre(Phone, Phone, Mac));
  EXPECT_THAT(Result.PublishedHeaders, ElementsAre("/p/Kit/k.h"));
  EXPECT_EQ(Result.Root, "/p");
  EXPECT_THAT(problems(),
              ElementsAre(HasSubstr("configuration Release of targets App, Kit "
                                    "and Tool; left out 1 test target")));
  Request.IncludesTests = true;
  load();
  EXPECT_THAT(reported(), testing::Contains("Tests/t.m"));
}

TEST_F(Xcode, ANamedTargetsDependenciesOnlySupplySuperclasses) {
  writeProject(AppWithKit);
  Request.BuildTargets = {"App"};
  load();
  EXPECT_THAT(files(), ElementsAre("App/a.m", "Kit/k.m"));
  EXPECT_THAT(reported(), ElementsAre("App/a.m"));
  Request.BuildTargets = {"Apq"};
  EXPECT_THAT(tryLoad(), HasSubstr("has no target 'Apq'; did you mean 'App'"));
  Request.BuildTargets = {};
  Request.Configuration = "Beta";
  EXPECT_THAT(tryLoad(),
              HasSubstr("no configuration 'Beta'; it has Debug and Release"));
}

TEST_F(Xcode, APlatformPicksTheTargetsThatHaveIt) {
  writeProject(AppWithKit);
  Request.Targets = {"arm64-apple-macos"};
  load();
  EXPECT_THAT(files(), ElementsAre("Kit/k.m", "Tool/t.m"));
  Request.Targets = {"arm64-apple-tvos"};
  load();
  EXPECT_THAT(triples(),
              AllOf(testing::SizeIs(3), testing::Each(HasSubstr("tvos"))));
}

TEST_F(Xcode, ConditionsFollowTheChosenArchitecture) {
  writeProject({{"App",
                 {"a.m"},
                 R"("OTHER_CFLAGS[sdk=iphonesim*][arch=x86_64]" = -DSIM;)"}});
  load();
  EXPECT_THAT(flags(), Not(HasSubstr("-DSIM")));
  Request.Archs = {"x86_64"};
  load();
  EXPECT_THAT(flags(), HasSubstr("-DSIM"));
}

TEST_F(Xcode, EveryBuildAddsJobsThatAreNotReported) {
  writeProject(AppWithKit);
  Request.WantsEveryBuild = true;
  load();
  EXPECT_THAT(reported(), ElementsAre("App/a.m", "Kit/k.m", "Tool/t.m"));
  EXPECT_EQ(llvm::count(files(), "Kit/k.m"), 4);
  EXPECT_EQ(llvm::count(files(), "Tests/t.m"), 2);
}

TEST_F(Xcode, TargetsWithEqualSettingsShareASetup) {
  writeProject({{"A", {"a.m"}}, {"B", {"b.m"}}});
  load();
  EXPECT_EQ(Result.Setups.size(), 1U);
  EXPECT_NE(Result.Jobs[0].Product, Result.Jobs[1].Product);
}

TEST_F(Xcode, TheLanguageCanComeFromSettings) {
  writeProject(
      {{"A",
        {"a.c", "b.cpp", "c.mm"},
        R"(OTHER_CFLAGS = "-x objective-c"; OTHER_CPLUSPLUSFLAGS = -DCXX;)"}});
  load();
  EXPECT_THAT(files(), ElementsAre("a.c", "c.mm"));
  EXPECT_THAT(arguments(1),
              AllOf(HasSubstr("objective-c++"), HasSubstr("-DCXX")));
}

TEST_F(Xcode, ARecursiveSearchPathHasTheFoldersWithHeaders) {
  writeProject({{"A", {"a.m"}, R"(HEADER_SEARCH_PATHS = "Lib/**";)"}});
  for (const char *Path : {"Lib/A/B/b.h", "Lib/Art/a.png", "Lib/en.lproj/x.h"})
    write(Path);
  load();
  EXPECT_THAT(flags(), HasSubstr("-I /p/Lib -I /p/Lib/A -I /p/Lib/A/B -f"));
}

TEST_F(Xcode, AFolderTakesTheFlagsOfTheProjectAroundIt) {
  writeProject(AppWithKit);
  write("App/Unused.m");
  write("Loose/l.m");
  Request.Inputs = {"/p/App"};
  load();
  EXPECT_THAT(files(), ElementsAre("App/a.m", "Kit/k.m"));
  EXPECT_THAT(reported(), ElementsAre("App/a.m"));
  Request.Inputs = {"/p"};
  load();
  EXPECT_THAT(files(),
              ElementsAre("App/a.m", "Kit/k.m", "Loose/l.m", "Tool/t.m"));
  EXPECT_FALSE(setup(0).Guessed.Macros);
  EXPECT_TRUE(setup(2).Guessed.Macros);
  for (const char *Input : {"/p/Tests", "/p/Tests/t.m"}) {
    Request.Inputs = {Input};
    load();
    EXPECT_THAT(reported(), ElementsAre("Tests/t.m"));
    EXPECT_FALSE(setup(2).Guessed.Macros);
  }
}

TEST_F(Xcode, ANamedFileBringsOnlyTheSourcesOfItsSuperclasses) {
  write("Card.m",
        "@interface Card<T> : PlatformView\n@end\n@implementation Card\n@end");
  write("Views.h",
        "#define PlatformView View\n@interface View\n  : Base\n@end");
  write("Views.m", "@implementation View\n@end");
  write("Core.m", "@implementation Base\n@end");
  TargetSketch App{"App", {"Card.m", "Views.h", "Views.m", "Core.m"}};
  for (int Count = 0; Count < 30; ++Count)
    App.Files.push_back(llvm::itostr(Count) + ".m");
  writeProject({App});
  Request.Inputs = {"/p/Card.m"};
  load();
  EXPECT_THAT(files(), ElementsAre("Card.m", "Core.m", "Views.m"));
}

TEST_F(Xcode, ADatabaseWinsUnlessItIsOfAnotherMachine) {
  for (const char *Folder : {"/p", "/Users/ci"}) {
    reset();
    writeProject({{"A", {"a.m"}, "OTHER_CFLAGS = -DXCODE;"}});
    write("compile_commands.json", entry("a.m", "clang -DLISTED a.m", Folder));
    for (const Strings &Inputs : {Strings(), Strings{"/p/a.m"}}) {
      Request.Inputs = Inputs;
      load();
      EXPECT_THAT(flags(),
                  HasSubstr(Folder[1] == 'p' ? "-DLISTED" : "-DXCODE"));
    }
  }
}

TEST_F(Xcode, AProjectBelowIsFoundAndALaterFileAddsOnlyWhatIsNew) {
  writeProject({{"A", {"a.m"}, "OTHER_CFLAGS = -DXCODE;"}}, "/p/ios");
  write("ios/Kit.podspec.json", R"({"source_files": "*.m"})");
  write("ios/b.m");
  load();
  EXPECT_THAT(reported(), ElementsAre("ios/a.m", "ios/b.m"));
  EXPECT_THAT(flags(0), HasSubstr("-DXCODE"));
  EXPECT_THAT(flags(1), HasSubstr("-DCOCOAPODS=1"));
}

TEST_F(Xcode, ReadsFilesHoweverTheyWereSaved) {
  for (const char *End : {"\n", "\r\n", "\r"}) {
    auto Saved = [&](const std::string &Text) {
      return "\xEF\xBB\xBF" + llvm::join(llvm::split(Text, '\n'), End);
    };
    reset();
    write(
        "App.xcodeproj/project.pbxproj",
        Saved("// !$*UTF8*$!\n" + projectText({{.Name = "A",
                                                .Files = {"a.m"},
                                                .ConfigFile = "a.xcconfig"}})));
    write("a.xcconfig", Saved("// A comment\nOTHER_CFLAGS = -DA \\\n -DB\n"));
    write("a.m");
    load();
    EXPECT_THAT(flags(), testing::EndsWith("-DA -DB"));
  }
}

TEST_F(Xcode, ABadProjectGetsAMessageWithItsPlace) {
  const std::string Good = projectText({{"A", {"a.m"}}});
  auto With = [&](llvm::StringRef Old, llvm::StringRef New) {
    return std::string(Good).replace(Good.find(Old), Old.size(), New);
  };
  const std::pair<std::string, std::string> Cases[] = {
      {With("\"a.m\" =", "<<<<<<< HEAD\n\"a.m\" ="),
       ":2: has an unresolved merge conflict"},
      {Good.substr(0, 70), ":2: the file ends where"},
      {With("path =", "path"), ":2: not a valid project file: expected '='"},
      {With("rootObject = Root", "rootObject = Gone"),
       ":1: refers to the object Gone"},
      {With("fileRef = \"a.m\"", "fileRef = Gone"),
       ":3: refers to the object Gone"},
      {With("= 60", "= 999"), ":1: objectVersion 999 is a newer format"},
      {std::string(1000, '('), ":1: is nested more than 100 levels"},
      {"<plist>\n<dict>", ":2: the file ends too early"},
      {"<!DOCTYPE p [<!ENTITY a 'b'>]><plist/>", ":1: declares an XML entity"},
      {"{}", ":1: not an Xcode project"}};
  for (const auto &[Text, Message] : Cases) {
    reset();
    write("App.xcodeproj/project.pbxproj", Text);
    write("a.m");
    Request.Inputs = {"/p/App.xcodeproj"};
    Result = {};
    std::string Said = tryLoad();
    EXPECT_THAT(Said + llvm::join(problems(), "\n"),
                HasSubstr("project.pbxproj" + Message));
  }
}

TEST_F(Xcode, ABadXcconfigGetsAMessageAndCountsAsUnread) {
  const std::tuple<std::string, std::string, bool> Cases[] = {
      {"\n#include \"a.xcconfig\"", "a.xcconfig:2: skipping this #include",
       false},
      {"#include \"gone.xcconfig\"", "a.xcconfig:1: cannot include /p/gone",
       true},
      {"#include? \"Pods/x.xcconfig\"", "run 'pod install'", true},
      {"A = 1\nB 2", "a.xcconfig:2: ignoring this line", true},
      {"<<<<<<< HEAD\n", "error: /p/a.xcconfig:1: has an unresolved merge",
       true},
      {"OTHER_CFLAGS = -DX=$(XCODE_VERSION_MAJOR)", "$(XCODE_VERSION_MAJOR)",
       true}};
  for (const auto &[Text, Message, IsUnread] : Cases) {
    reset();
    writeProject({{.Name = "A", .Files = {"a.m"}, .ConfigFile = "a.xcconfig"}});
    write("a.xcconfig", Text);
    load();
    EXPECT_THAT(problems(), testing::Contains(HasSubstr(Message)));
    EXPECT_EQ(!setup().Guessed.Unread.empty(), IsUnread) << Text;
  }
}

} // namespace
} // namespace objclayout::test
