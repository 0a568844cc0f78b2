#include "Fixture.h"
#include <random>

namespace objclayout::test {
namespace {

using Database = ProjectTest;

TEST_F(Database, OnlyObjectiveCSourcesAreJobs) {
  compile("a.m", "clang");
  compile("a.h", "clang -x objective-c");
  compile("b.mm", "clang");
  compile("c.c", "clang");
  compile("d.cpp", "clang -x objective-c++");
  compile("e.m", "clang -x c");
  compile("f.swift", "swiftc");
  compile("pch.h.m", "clang -x objective-c-header");
  Entries.push_back(R"({"module_name": "App", "files": ["f.swift"]})");
  load();
  EXPECT_THAT(files(), ElementsAre("a.m", "b.mm", "d.cpp"));
  EXPECT_EQ(setup(2).Arguments[1], "objective-c++");
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Database, NoObjectiveCIsAnError) {
  compile("c.c", "clang");
  EXPECT_THAT(tryLoad(), HasSubstr("found no Objective-C source"));
}

TEST_F(Database, ReadsItHoweverItWasSavedOrJoined) {
  std::string A = entry("a.m", "clang -DA=\"}\" a.m"),
              B = entry("b.m", "clang b.m");
  std::string Utf16 = "\xFF\xFE";
  const std::string Clean = "[" + A + "," + B + "]";
  for (char Next : Clean)
    Utf16 += {Next, '\0'};
  const Strings Forms = {"\xEF\xBB\xBF[\r\n" + A + ",\r\n" + B + "\r\n]\r\n",
                         Utf16, "[" + A + ",\n" + B + ",\n]",
                         A + ",\n" + B + ",\n",
                         "[" + A + "]\n[" + B + "," + A + "]"};
  for (const std::string &Text : Forms) {
    reset();
    write("a.m");
    write("b.m");
    write(".compile", Text);
    load();
    EXPECT_THAT(files(), ElementsAre("a.m", "b.m")) << Text;
    EXPECT_THAT(problems(), IsEmpty()) << Text;
  }
}

TEST_F(Database, BadInputNamesFileLineAndCause) {
  const std::pair<std::string, const char *> Cases[] = {
      {" \n", "db.json: the compile database is empty"},
      {"<html>", "db.json:1: not a compile database"},
      {"[\n{\"file\": \"a", "db.json:2: the file ends inside this entry"},
      {"[\n", "db.json:2: the file ends before the ']'"},
      {"{\"name\": \"app\"}", "db.json:1: not an entry of a compile database"},
      {"[\n\n{\"file\": a}]",
       "db.json:3: this entry is not valid JSON: Invalid"},
      {"[{\"file\": \"a.m\"}]", "has no \"command\" or \"arguments\""},
      {"[{\"file\": \"a.m\", \"arguments\": [1]}]", "must hold only strings"},
      {entry("a.m", "clang 'a.m"), "a quote that is not closed"},
      {"{\"a\":" + std::string(100'000, '['), "nested too deeply"},
  };
  for (const auto &[Text, Message] : Cases) {
    reset();
    write("db.json", Text);
    Request.Databases = {"/p/db.json"};
    load();
    EXPECT_THAT(problems(),
                ElementsAre(AllOf(HasSubstr("error"), HasSubstr(Message))));
  }
}

TEST_F(Database, EveryTruncationIsReported) {
  std::string Text =
      "[" + entry("a.m", "clang a.m") + ",\n" + entry("b.m", "clang b.m") + "]";
  for (size_t Length = 0; Length < Text.size(); ++Length) {
    reset();
    write("a.m");
    write("b.m");
    write("compile_commands.json", Text.substr(0, Length));
    load();
    ASSERT_THAT(problems(), ElementsAre(HasSubstr("error"))) << Length;
  }
}

TEST_F(Database, DamageNeverYieldsNothingInSilence) {
  std::mt19937 Random(3);
  const llvm::StringRef Bytes = "\"\\{}[], @-'\xFF";
  for (int Round = 0; Round < 300; ++Round) {
    std::string Text =
        "[" +
        entry("a.m", "clang -arch arm64 -Xclang -DA -I i -x objective-c a.m") +
        "]";
    for (int Change = 0; Change < 2; ++Change)
      Text[Random() % Text.size()] = Bytes[Random() % Bytes.size()];
    reset();
    write("a.m");
    write("compile_commands.json", Text);
    if (tryLoad().empty())
      ASSERT_FALSE(Result.Jobs.empty() && Result.Problems.empty()) << Text;
  }
}

TEST_F(Database, AMissingSourceFailsOnlyItsEntry) {
  compile("a.m", "clang");
  Entries.push_back(entry("gone.m", "clang gone.m"));
  load();
  EXPECT_THAT(files(), ElementsAre("a.m"));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("error: /p/gone.m: no such")));
}

TEST_F(Database, FragmentsThatDisagreeAreAllUsedWithAWarning) {
  write("a.m");
  write("b.m");
  write("f/a.m.ffff.json", entry("a.m", "clang -DOLD a.m -o x/a.o") + ",\n");
  write("f/a.m.0000.json", entry("a.m", "clang -DNEW a.m -o x/a.o") + ",\n");
  write("f/b.m.0000.json", entry("b.m", "clang -DOLD b.m -o x/b.o") + ",\n");
  write("f/b.m.1111.json", entry("b.m", "clang -DOLD -g b.m -o x/b.o") + ",\n");
  write("f/b.m.2222.json", entry("b.m", "clang -DAPP b.m -o y/b.o") + ",\n");
  write("f/gone.m.2222.json", entry("gone.m", "clang gone.m") + ",\n");
  write("f/package.json", "{}");
  for (const char *Folder : {"/p/f", "/p"}) {
    Request.Databases = {Folder};
    load();
    ASSERT_THAT(files(), ElementsAre("a.m", "a.m", "b.m", "b.m"));
    EXPECT_THAT(Strings({flags(0), flags(1)}),
                testing::UnorderedElementsAre("-DNEW", "-DOLD"));
    EXPECT_THAT(problems(),
                ElementsAre(AllOf(HasSubstr("note"), HasSubstr("gone.m")),
                            HasSubstr("different flags for /p/a.m, and all")));
  }
}

TEST_F(Database, SuggestsThePathMapAndAppliesItEverywhere) {
  write("Src/a.m");
  write("Src/b.m");
  write("args.resp", "-I/Users/me/App/inc -I/Users/me/Apple");
  write("o.yaml", R"({"version": 0, "roots": [{"type": "file", "name": "/v/a.h",
                      "external-contents": "\/Users\/me\/App\/a.h"}]})");
  for (const char *File : {"/Users/me/App/Src/a.m", "Src/b.m"})
    Entries.push_back(
        entry(File,
              "clang @/Users/me/App/args.resp -ivfsoverlay o.yaml "
              "'-DH=\"/Users/me/App/c.h\"'",
              "/Users/me/App"));
  load();
  EXPECT_THAT(problems(),
              ElementsAre(HasSubstr("--path-map /Users/me/App=/p")));

  Request.PathMap = {{"/Users", "/elsewhere"}, {"/Users/me/App", "/p"}};
  load();
  EXPECT_THAT(files(), ElementsAre("Src/a.m", "Src/b.m"));
  EXPECT_EQ(flags(), "-I /p/inc -I /elsewhere/me/Apple -DH=\"/p/c.h\"");
  EXPECT_THAT(setup().Overlays.at(0).first, HasSubstr(": \"/p/a.h\"}]}"));
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Database, TheProductIsTheTargetsObjectFolder) {
  const std::pair<std::string, const char *> Cases[] = {
      {"A.build/Debug/T.build/Objects-normal/arm64/a.o",
       "/p/A.build/Debug/T.build"},
      {"CMakeFiles/t.dir/src/a.m.o", "/p/CMakeFiles/t.dir"},
      {"bazel-out/bin/_objs/t/arc/a.o", "/p/bazel-out/bin/_objs/t"},
      {".build/debug/T.build/a.m.o", "/p/.build/debug/T.build"},
      {"src/a.o", ""},
  };
  for (const auto &[Output, Product] : Cases) {
    loadCommand("clang -o " + Output);
    EXPECT_EQ(Result.Jobs.at(0).Product, Product);
  }
}

TEST_F(Database, ListsTheFrameworksThatItPointsAt) {
  write("Vendor/A.framework/A");
  write("Vendor/HeadersOnly.framework/Headers/B.h");
  write("/x/iPhoneOS.sdk/Frameworks/C.framework/C");
  compile("a.m", "clang -FVendor -Fgone -F/x/iPhoneOS.sdk/Frameworks");
  load();
  EXPECT_THAT(Result.Frameworks, ElementsAre("/p/Vendor/A.framework/A"));
}

TEST_F(Database, WhatItLacksIsCompiledLikeItsNeighbour) {
  compile("one/a.m", "clang -DONE");
  compile("two/b.m", "clang -DTWO");
  compile("two/c.mm", "clang -DCXX");
  for (const char *File : {"one/unbuilt.m", "two/c.h", "two/new.m"})
    write(File);
  Request.Inputs = {"/p/one", "/p/two/c.h", "/p/two/new.m"};
  load();
  ASSERT_THAT(files(), ElementsAre("one/a.m", "two/b.m", "two/c.h", "two/c.mm",
                                   "two/new.m"));
  EXPECT_EQ(setup(2), setup(3));
  EXPECT_EQ(flags(4), "-DTWO");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("unbuilt.m"),
                                      HasSubstr("flags of /p/two/b.m")));
}

TEST_F(Database, WithNoInputTheNearestOneIsUsed) {
  write("deep/er/a.m");
  write("compile_commands.json", entry("deep/er/a.m", "clang -DFOUND"));
  Request.WorkingDirectory = "/p/deep/er";
  load();
  EXPECT_EQ(flags(), "-DFOUND");
}

} // namespace
} // namespace objclayout::test
