#include "test/support/Workspace.h"
#include "support/Path.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <fstream>

using namespace llvm;
namespace fs = std::filesystem;

namespace objclayout::test {

json::Object Result::json() const {
  Expected<json::Value> Parsed = json::parse(Out);
  if (Parsed && Parsed->getAsObject())
    return std::move(*Parsed->getAsObject());
  ADD_FAILURE() << "not a JSON object: " << toString(Parsed.takeError()) << "\n"
                << *this;
  return {};
}

json::Object Result::classNamed(StringRef Name) const {
  json::Object Report = json();
  if (json::Array *Classes = Report.getArray("classes"))
    for (json::Value &Class : *Classes)
      if (Class.getAsObject()->getString("name") == Name)
        return std::move(*Class.getAsObject());
  ADD_FAILURE() << "no class " << Name.str() << "\n" << *this;
  return {};
}

std::string Result::size(StringRef Name) const {
  json::Object Class = classNamed(Name);
  StringRef Level = Class.getString("certainty").value_or("missing");
  std::optional<int64_t> Size = Class.getInteger("unalignedInstanceSize");
  if (!Size)
    return Level.str();
  return (Level == "exact"      ? ""
          : Level == "estimate" ? "~"
                                : ">=") +
         std::to_string(*Size);
}

Workspace::Workspace() {
  SmallString<128> Folder;
  EXPECT_FALSE(sys::fs::createUniqueDirectory("objc-layout-test", Folder));
  Scratch = fs::canonical(Folder.c_str());
  Root = Scratch + "/work";
  fs::create_directory(Root);
  fs::create_directory(Scratch + "/no-xcode");
}

Workspace::~Workspace() {
  std::error_code Ignored;
  fs::remove_all(Scratch, Ignored);
}

std::string Workspace::path(StringRef Name) const {
  return absolutePath(Name, Root);
}

std::string Workspace::write(StringRef Name, StringRef Text) const {
  fs::path Path = path(Name);
  fs::create_directories(Path.parent_path());
  EXPECT_TRUE(std::ofstream(Path, std::ios::binary) << Text.str()) << Path;
  return Path;
}

std::string Workspace::read(StringRef Name) const {
  auto Buffer = MemoryBuffer::getFile(path(Name));
  EXPECT_TRUE(Buffer) << "cannot read " << Name.str();
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

void Workspace::copyCase(StringRef Folder) const {
  fs::copy(projectPath("test/cases/" + Folder.str()), Root,
           fs::copy_options::recursive);
}

Result Workspace::run(const std::vector<std::string> &Arguments) const {
  std::vector<std::string> Command = {programPath()};
  append_range(Command, Arguments);
  return exec(Command);
}

Result Workspace::report(std::vector<std::string> Arguments) const {
  Arguments.insert(Arguments.begin(), {"--format", "json"});
  return run(Arguments);
}

Result Workspace::exec(const std::vector<std::string> &Command) const {
  std::string Cache = "OBJC_LAYOUT_CACHE_DIR=" + Scratch + "/cache";
  // With no Xcode in sight, a Mac gives the same results as any other machine.
  std::string NoXcode = "DEVELOPER_DIR=" + Scratch + "/no-xcode";
  std::vector<StringRef> Words = {"sh", "-c", R"(cd "$0" && exec env "$@")",
                                  Root, Cache};
  if (Command.front() != "cmake") // It needs xcrun to work.
    Words.push_back(NoXcode);
  append_range(Words, Command);
  std::string Out = Scratch + "/out", Err = Scratch + "/err";
  fs::remove(Out);
  fs::remove(Err);
  int Status =
      sys::ExecuteAndWait("/bin/sh", Words, std::nullopt,
                          {StringRef(), StringRef(Out), StringRef(Err)});
  return {Status, read(Out), read(Err)};
}

std::string programPath() {
  return sys::Process::GetEnv("OBJC_LAYOUT_TESTED_PROGRAM")
      .value_or(PROGRAM_PATH);
}

std::string projectPath(StringRef Name) {
  return absolutePath(Name, PROJECT_ROOT);
}

std::string llvmTool(StringRef Name) {
  // Not every distribution keeps these two with the rest.
  if (Name == "ld64.lld")
    return LD64_LLD;
  return Name == "yaml2obj" ? YAML2OBJ : absolutePath(Name, LLVM_BIN);
}

std::vector<std::string> clangForGnustep() {
  const std::string Target = "--target=" PROCESSOR "-linux-gnu";
  // conda-forge's Clang would look for libraries in a root of its own.
  return {llvmTool("clang"), "--no-default-config", "--sysroot=/", Target,
          "-fobjc-runtime=gcc"};
}

std::string browserPath() {
  for (StringRef Name : {"chromium", "google-chrome"})
    if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
      return *Path;
  return "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
}

std::vector<std::string> casesIn(StringRef Folder) {
  std::vector<std::string> Names;
  for (const auto &Entry :
       fs::directory_iterator(projectPath("test/cases/" + Folder.str())))
    if (Entry.is_directory())
      Names.push_back(Entry.path().filename());
  sort(Names);
  return Names;
}

} // namespace objclayout::test
