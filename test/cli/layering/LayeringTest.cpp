// LLVM, Clang and all our libraries share include folders, so the compiler
// would let any file include any other. This holds them to lib/CMakeLists.txt.

#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <map>
#include <set>

using namespace llvm;
using namespace objclayout::test;

namespace {

TEST(Layering, AFolderIncludesOnlyWhatItUses) {
  Workspace Space;
  std::map<std::string, std::set<std::string>> Allowed;
  std::string Table = Space.read(projectPath("lib/CMakeLists.txt"));
  for (StringRef Line : split(Table, '\n')) {
    if (!Line.consume_front("objclayout_library(") &&
        !Line.consume_front("objclayout_program("))
      continue;
    StringRef Folder =
        Line.take_until([](char C) { return C == ' ' || C == ')'; });
    std::set<std::string> Uses = {Folder.str()};
    for (StringRef Word : split(Line.rtrim(')'), ' '))
      for (const std::string &Name : {Word.str(), "frontend/" + Word.str()})
        if (auto Earlier = Allowed.find(Name); Earlier != Allowed.end())
          Uses.insert(Earlier->second.begin(), Earlier->second.end());
    Uses.erase("clang");
    if (Line.contains(" clang"))
      Uses.insert("clang");
    Uses.insert("llvm");
    Allowed[Folder.str()] = Uses;
  }

  Regex Include("^#include \"(frontend/[a-z]+|[a-z]+)/");
  unsigned Checked = 0;
  for (const auto &[Folder, Uses] : Allowed) {
    for (const auto &Entry : std::filesystem::recursive_directory_iterator(
             projectPath("lib/" + Folder))) {
      std::string Path = Entry.path();
      if (!Entry.is_regular_file() ||
          StringRef(Path).contains("/sdk/contents/"))
        continue;
      std::string Text = Space.read(Path);
      for (StringRef Line : split(Text, '\n')) {
        if (SmallVector<StringRef> Parts; Include.match(Line, &Parts)) {
          EXPECT_TRUE(Uses.contains(Parts[1].str()))
              << Path << ": " << Line.str();
          ++Checked;
        }
      }
    }
  }
  EXPECT_GT(Checked, 100U);
  for (const char *Model :
       {"facts", "runtime", "link", "pack", "check", "report"})
    EXPECT_FALSE(Allowed.at(Model).contains("clang") ||
                 Allowed.at(Model).contains("frontend/extract"))
        << Model;
}

/// A kept output would go stale if a read were not recorded.
TEST(Layering, WhatIsKeptReadsOnlyThroughTheRecording) {
  Workspace Space;
  Regex DirectRead(
      R"(fs::[a-z_A-Z]+\(|fs::[a-z_]*directory_iterator|MemoryBuffer::getFile|)"
      R"(RealFileSystem|GetEnv|readText\([^,]*$)");
  unsigned Checked = 0;
  for (const std::string Folder :
       {"advise", "check", "commands", "config", "link", "measured", "pack",
        "report", "savings", "syntax"})
    for (const auto &Entry : std::filesystem::recursive_directory_iterator(
             projectPath("lib/" + Folder))) {
      const std::string Path = Entry.path();
      if (!Path.ends_with(".cpp") && !Path.ends_with(".h"))
        continue;
      const std::string Text = Space.read(Path);
      for (StringRef Statement : split(Text, ';'))
        EXPECT_FALSE(DirectRead.match(Statement))
            << Path << ": " << Statement.str();
      ++Checked;
    }
  EXPECT_GT(Checked, 100U);
}

/// The linker would silently merge the functions of two such types.
TEST(Layering, NoTwoHeadersDefineATypeOfOneName) {
  Workspace Space;
  Regex Definition("^(struct|class|enum class) ([A-Za-z]+) [{:f]");
  std::map<std::string, std::string> Homes;
  for (const char *Folder : {"lib", "tool"}) {
    for (const auto &Entry :
         std::filesystem::recursive_directory_iterator(projectPath(Folder))) {
      std::string Path = Entry.path();
      if (!Path.ends_with(".h") || StringRef(Path).contains("/sdk/contents/"))
        continue;
      std::string Text = Space.read(Path), Namespace;
      for (StringRef Line : split(Text, '\n')) {
        if (Line.starts_with("namespace "))
          Namespace = Line;
        else if (SmallVector<StringRef> Parts; Definition.match(Line, &Parts)) {
          EXPECT_EQ(
              Homes.try_emplace(Namespace + Parts[2].str(), Path).first->second,
              Path)
              << Line.str();
        }
      }
    }
  }
  EXPECT_GT(Homes.size(), 100U);
}

} // namespace
