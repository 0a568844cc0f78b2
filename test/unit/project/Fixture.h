// Loads projects from an in-memory file system whose working directory is /p.

#ifndef OBJCLAYOUT_TEST_UNIT_PROJECT_FIXTURE_H
#define OBJCLAYOUT_TEST_UNIT_PROJECT_FIXTURE_H

#include "project/Project.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <gmock/gmock.h>

namespace objclayout::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Strings = std::vector<std::string>;

class ProjectTest : public testing::Test {
protected:
  ProjectTest() { reset(); }

  void reset() {
    Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    Request.WorkingDirectory = "/p";
    Entries.clear();
    Request.Databases.clear();
  }

  void write(llvm::StringRef Path, llvm::StringRef Text = "") {
    Files->addFile(absolutePath(Path, "/p"), 0,
                   llvm::MemoryBuffer::getMemBufferCopy(Text));
  }

  static std::string entry(llvm::StringRef File, llvm::StringRef Command,
                           llvm::StringRef Directory = "/p") {
    return llvm::formatv(
        "{0}",
        llvm::json::Value(llvm::json::Object{
            {"directory", Directory}, {"file", File}, {"command", Command}}));
  }

  /// Creates \p File, and lists it in the database that load() then writes.
  void compile(llvm::StringRef File, const std::string &Command,
               llvm::StringRef Directory = "/p") {
    write(absolutePath(File, Directory));
    Entries.push_back(entry(File, Command + " -c " + File.str(), Directory));
  }

  /// Returns the error that stopped it, or "".
  std::string tryLoad() {
    if (!Entries.empty()) {
      write("compile_commands.json", "[" + llvm::join(Entries, ",\n") + "]");
      Request.Databases = {"/p"};
    }
    llvm::Expected<Project> Loaded = loadProject(Request, *Files);
    if (!Loaded)
      return toString(Loaded.takeError());
    Result = std::move(*Loaded);
    return "";
  }

  void load() { EXPECT_EQ(tryLoad(), ""); }

  /// Starts again with a database of this one command, for a.m.
  void loadCommand(const std::string &Command) {
    reset();
    compile("a.m", Command);
    load();
  }

  const CompileSetup &setup(size_t Job = 0) const {
    return Result.Setups.at(Result.Jobs.at(Job).Setup);
  }

  std::string arguments(size_t Job = 0) const {
    return llvm::join(setup(Job).Arguments, " ");
  }

  /// The arguments after the language and the SDK.
  std::string flags(size_t Job = 0) const {
    return llvm::join(llvm::drop_begin(setup(Job).Arguments, 4), " ");
  }

  Strings files() const {
    Strings Paths;
    for (const CompileJob &Job : Result.Jobs)
      Paths.push_back(relativePath(Job.File, "/p").str());
    return Paths;
  }

  Strings triples() const {
    Strings Triples;
    for (const CompileJob &Job : Result.Jobs)
      Triples.push_back(Result.Setups[Job.Setup].Triple);
    return Triples;
  }

  /// Each as "error: PLACE: MESSAGE".
  Strings problems() const {
    Strings Lines;
    for (const Problem &One : Result.Problems)
      Lines.push_back(severityName(One.Level).str() + ": " +
                      placeText(One.Where) + ": " + One.Message);
    return Lines;
  }

  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Files;
  ProjectRequest Request;
  Strings Entries;
  Project Result;
};

} // namespace objclayout::test

#endif
