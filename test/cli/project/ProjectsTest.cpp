// Xcode projects, packages and podspecs, through the real program.

#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <gmock/gmock.h>

using namespace llvm;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace objclayout::test {
namespace {

using Strings = std::vector<std::string>;

/// Each class as one line, with all the figures that the cases record.
Strings layouts(const json::Object &Report) {
  Strings Lines;
  for (const json::Value &Row : *Report.getArray("classes")) {
    const json::Object &Class = *Row.getAsObject();
    raw_string_ostream Line(Lines.emplace_back());
    Line << Class.getString("certainty").value_or("exact");
    for (StringRef Key : {"name", "compiledStart", "compiledSize",
                          "unalignedInstanceSize", "hasCxxCtor", "hasCxxDtor"})
      Line << " " << *Class.get(Key);
    for (const json::Value &Ivar : *Class.getArray("ivars"))
      for (StringRef Key : {"name", "offset", "size"})
        Line << " " << *Ivar.getAsObject()->get(Key);
  }
  sort(Lines);
  return Lines;
}

class ProjectCase : public testing::TestWithParam<std::string> {
protected:
  ProjectCase() {
    Work.copyCase("projects/" + GetParam());
    const std::string Text = Work.read("args");
    for (StringRef Word : split(StringRef(Text).trim(), ' '))
      Arguments.emplace_back(Word);
    Expected = layouts(
        *cantFail(json::parse(Work.read("expected.json"))).getAsObject());
  }

  Workspace Work;
  Strings Arguments, Expected;
};

TEST_P(ProjectCase, GivesTheLayoutsOfItsBuild) {
  Result Run = Work.report(Arguments);
  ASSERT_EQ(Run.Status, 0) << Run;
  EXPECT_EQ(layouts(Run.json()), Expected);
  EXPECT_EQ(count(Run.Err, '\n'), 1) << Run.Err;

  Arguments.erase(Arguments.begin());
  EXPECT_EQ(layouts(Work.report(Arguments).json()), Expected)
      << "with no input";
}

TEST_P(ProjectCase, ItsDatabaseGivesTheSame) {
  Arguments.insert(Arguments.begin(), {"database", "-o", "commands.json"});
  ASSERT_EQ(Work.run(Arguments).Status, 0);
  Result Run = Work.report({"-p", "commands.json"});
  EXPECT_EQ(layouts(Run.json()), Expected);
  EXPECT_EQ(Run.Err, "");
}

INSTANTIATE_TEST_SUITE_P(Projects, ProjectCase,
                         testing::ValuesIn(casesIn("projects")));

void replaceIn(const Workspace &Work, StringRef Path, StringRef Old,
               StringRef New) {
  std::string Text = Work.read(Path);
  ASSERT_THAT(Text, HasSubstr(Old));
  Work.write(Path, Text.replace(Text.rfind(Old), Old.size(), New));
}

TEST(Projects, ClangAcceptsTheDatabaseAndItsGeneratedFiles) {
  Workspace Work;
  Work.copyCase("projects/workspace-pods");
  Work.write("sdk/Foundation/Foundation.h",
             "__attribute__((objc_root_class)) @interface NSObject\n@end\n");
  for (int Pass = 0; Pass < 2; ++Pass)
    ASSERT_EQ(Work.run({"database", "-o", "compile_commands.json"}).Status, 0);
  const json::Value Entries =
      cantFail(json::parse(Work.read("compile_commands.json")));
  ASSERT_EQ(Entries.getAsArray()->size(), 2U);
  for (const json::Value &Entry : *Entries.getAsArray()) {
    Strings Command;
    for (const json::Value &Word : *Entry.getAsObject()->getArray("arguments"))
      Command.emplace_back(*Word.getAsString());
    Command.front() = llvmTool("clang");
    append_values(Command, "-fsyntax-only", "-fno-modules", "-Isdk");
    Result Run = Work.exec(Command);
    EXPECT_EQ(Run.Status, 0) << Run;
  }
}

TEST(Projects, TheCacheFollowsEditsToBuildFiles) {
  struct Edit {
    const char *Case, *File, *Old, *New, *Class, *Before, *After;
  };
  const Edit Edits[] = {
      {"xml-project", "App.xcodeproj/project.pbxproj", "&lt;2", "&lt;1", "Row",
       "40", "24"},
      {"scheme", "App.xcodeproj/xcshareddata/xcschemes/Shipping.xcscheme",
       "\"Store\"", "\"Development\"", "Page", "40", "16"},
      {"workspace-pods",
       "Pods/Target Support Files/Tally/Tally.release.xcconfig", "HISTORY=4",
       "HISTORY=5", "Tally", "48", "56"},
      {"local-package", "Packages/Store/Package.swift", "\"3\"", "\"4\"",
       "Item", "32", "40"},
      {"podspec", "Ledger.podspec.json", "Counted/*", "Manual/*", "Entry", "24",
       "16"}};
  for (const Edit &One : Edits) {
    Workspace Work;
    Work.copyCase(std::string("projects/") + One.Case);
    EXPECT_EQ(Work.report({}).size(One.Class), One.Before) << One.Case;
    replaceIn(Work, One.File, One.Old, One.New);
    EXPECT_EQ(Work.report({}).size(One.Class), One.After) << One.Case;
  }
}

TEST(Projects, SourcesThatAPodspecComputesAreNotLeftOutInSilence) {
  Workspace Work;
  Work.write("Core/a.m", "@interface Core : NSObject @end\n"
                         "@implementation Core @end\n");
  Work.write("More/a.m", "@interface More : NSObject @end\n"
                         "@implementation More @end\n");
  auto WriteSpec = [&](const std::string &Code) {
    Work.write("Kit.podspec", "Pod::Spec.new do |s|\n"
                              "s.source_files = 'Core/*.m'\n" +
                                  Code + "\nend\n");
  };
  for (const char *Code :
       {"s.subspec('More') { |x| x.source_files = folder(x) }",
        "names.each { |n| s.subspec(n) { |x| x.source_files = n } }"}) {
    WriteSpec(Code);
    EXPECT_THAT(Work.report({}).Err,
                HasSubstr("Kit.podspec:3: warning: computes source files"))
        << Code;
    EXPECT_EQ(Work.report({"More"}).json().getArray("classes")->size(), 1U);
  }
  WriteSpec("s.subspec('More') { |x| x.source_files = \"#{x.base_name}/*\" }");
  const Result Run = Work.report({});
  EXPECT_EQ(Run.size("More"), "8");
  EXPECT_THAT(Run.Err, Not(HasSubstr("warning")));
}

TEST(Projects, AnAbsentXcconfigMakesEstimatesOfWhatItCouldChange) {
  Workspace Work;
  Work.copyCase("projects/synchronized-folder");
  ASSERT_EQ(Work.exec({"rm", "Config/App.xcconfig"}).Status, 0);
  Result Run = Work.report({});
  EXPECT_EQ(Run.Status, 0);
  EXPECT_EQ(Run.size("Avatar"), "~16");
  EXPECT_EQ(Run.size("Story"), "32");
  EXPECT_THAT(Run.Err,
              HasSubstr("cannot read the settings of Config/App.xcconfig"));
}

TEST(Projects, EachTargetIsToldOfItsOwnAbsentXcconfig) {
  Workspace Work;
  Work.copyCase("projects/two-targets");
  const std::pair<std::string, std::string> Configurations[] = {
      {"Lite", "EDF1C7D097B92B661ED038B7"},
      {"Pro", "E793B58BE331ED526A6B812E"}};
  for (const auto &[Target, Id] : Configurations)
    replaceIn(Work, "App.xcodeproj/project.pbxproj", Id + " /* Release */ = {",
              llvm::formatv("{0} = {{ isa = PBXFileReference; path = "
                            "{0}.xcconfig; sourceTree = SOURCE_ROOT; };\n"
                            "{1} = {{ baseConfigurationReference = {0};",
                            Target, Id)
                  .str());
  Work.write("Sources/Shared.h", "#import \"Missing.h\"\n");
  for (const char *Source : {"Sources/Banner.m", "Sources/Document.m"})
    Work.write(Source, "#import \"Shared.h\"\n" + Work.read(Source));
  const std::string Shared = Work.report({"--no-cache", "-j1"}).Out;
  EXPECT_THAT(Shared, HasSubstr("search path, since Lite.xcconfig"));
  EXPECT_THAT(Shared, HasSubstr("search path, since Pro.xcconfig"));
  EXPECT_EQ(Shared, Work.report({"--no-cache", "--no-share"}).Out);
}

TEST(Projects, AClassOfTwoTargetsIsNoDuplicate) {
  Workspace Work;
  Work.copyCase("projects/scheme");
  Work.write("Sources/Pen.m", Work.read("Sources/Page.m"));
  Result Run = Work.run({"check"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out, Not(HasSubstr("duplicate-class")));
}

TEST(Projects, TheConfigHoldsFlagsWhosePathsStartAtItsFolder) {
  Workspace Work;
  Work.write("My Headers/Slots.h", "typedef long Slots[COUNT];\n");
  Work.write("App/Card.m",
             "#import <Foundation/Foundation.h>\n#import <Slots.h>\n"
             "@interface Card : NSObject { Slots _slots; }\n@end\n"
             "@implementation Card\n@end\n");
  for (StringRef Flags :
       {"[-DCOUNT=3, -IMy Headers]", "-DCOUNT=3 -I 'My Headers'"}) {
    Work.write(".objc-layout.yml", ("flags: " + Flags + "\n").str());
    auto RunBelow = [&](const std::string &More) {
      return Work.exec({"sh", "-c",
                        "cd App && \"$0\" --format json --no-cache " + More,
                        programPath()});
    };
    EXPECT_EQ(RunBelow("").size("Card"), "32");
    EXPECT_EQ(RunBelow("-- -DCOUNT=1").size("Card"), "16");
  }
}

TEST(Projects, TheBuildPhaseChecksWhatIsBeingBuilt) {
  Workspace Work;
  Work.copyCase("projects/scheme");
  Work.write(".objc-layout.yml", "budgets: {'*': 32}\n");
  auto Build = [&](const std::string &Configuration,
                   const std::string &Macros) {
    return Work.exec({"env",
                      "PATH=" + sys::path::parent_path(programPath()).str() +
                          ":/usr/bin:/bin",
                      "SRCROOT=" + Work.root(),
                      "PROJECT_FILE_PATH=" + Work.path("App.xcodeproj"),
                      "TARGET_NAME=Reader", "CONFIGURATION=" + Configuration,
                      "GCC_PREPROCESSOR_DEFINITIONS=" + Macros,
                      "SDKROOT=builtin", "ARCHS=arm64",
                      "LLVM_TARGET_TRIPLE_OS_VERSION=ios15.0",
                      "DERIVED_FILE_DIR=" + Work.path(".derived"), "sh",
                      projectPath("tool/share/xcode-build-phase.sh")});
  };
  EXPECT_EQ(Build("Development", "").Status, 0);
  EXPECT_EQ(Build("Development", "A=1 \"LINES=2 + 3\"").Status, 1);
  Result Run = Build("Store", "LINES=4");
  EXPECT_EQ(Run.Status, 1) << Run;
  EXPECT_THAT(Run.Out, AllOf(HasSubstr("'Page'"), Not(HasSubstr("'Pen'"))));
}

TEST(Projects, APackageTargetImportsItsSiblingsModule) {
  Workspace Work;
  Work.write("Package.swift", R"(let package = Package(name: "P", targets: [
      .target(name: "Core"), .target(name: "Sync", dependencies: ["Core"])]))");
  Work.write("Sources/Core/include/Row.h", "#import <Foundation/Foundation.h>\n"
                                           "@interface Row : NSObject\n@end\n");
  Work.write("Sources/Core/Row.m",
             "#import \"Row.h\"\n@implementation Row { int _id; }\n@end\n");
  Work.write("Sources/Sync/Upload.m",
             "@import Core;\n@interface Upload : Row\n@end\n"
             "@implementation Upload { double _done; }\n@end\n");
  Result Run = Work.report({"Sources/Sync"});
  EXPECT_EQ(Run.size("Upload"), "24");
  EXPECT_EQ(Run.json().getArray("classes")->size(), 1U);
}

} // namespace
} // namespace objclayout::test
