#include "project/database/DatabaseWriter.h"
#include "sdk/BuiltinSdk.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

/// \p Word with \p Folder in place of GeneratedRoot.
static std::string relocate(StringRef Word, StringRef Folder) {
  auto [Before, After] = Word.split(GeneratedRoot);
  return After.empty() ? Word.str() : (Before + Folder + After).str();
}

/// The setup's arguments as one would type them, with nothing that only this
/// program knows.
static std::vector<std::string> commandOf(const CompileSetup &Setup) {
  std::vector<std::string> Words = {"clang", "-target", Setup.Triple};
  for (ArrayRef<std::string> Rest = Setup.Arguments; !Rest.empty();) {
    StringRef Word = Rest.consume_front();
    if (Word == "-isysroot" && Rest.front() == sdk::Sysroot) {
      Rest = Rest.drop_front();
    } else if (Word == "-Xclang" && Rest.size() >= 3 &&
               (Rest[0] == "-include" || Rest[0] == "-imacros")) {
      append_values(Words, Rest[0], Rest[2]);
      Rest = Rest.drop_front(3);
    } else if (!Word.contains(sdk::VersionMacro)) {
      Words.emplace_back(Word);
    }
  }
  if (Setup.UsesModules)
    Words.emplace_back("-fmodules");
  if (!Setup.ModuleName.empty())
    Words.push_back("-fmodule-name=" + Setup.ModuleName);
  for (const std::string &Path : Setup.ModuleMaps)
    Words.push_back("-fmodule-map-file=" + Path);
  for (const std::string &Path : make_second_range(Setup.Overlays))
    append_values(Words, "-ivfsoverlay", Path);
  return Words;
}

void writeDatabase(const Project &Sources, StringRef GeneratedFolder,
                   raw_ostream &Out) {
  auto Text = [](StringRef Bytes) {
    return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
  };
  json::OStream Json(Out, /*IndentSize=*/2);
  Json.arrayBegin();
  for (const CompileJob &Job : Sources.Jobs) {
    if (!Job.IsReported)
      continue;
    const CompileSetup &Setup = Sources.Setups[Job.Setup];
    Json.object([&] {
      Json.attribute(
          "directory",
          Text(Setup.Directory == "/" ? Sources.Root : Setup.Directory));
      Json.attribute("file", Text(Job.File));
      // Nothing is written there. It tells which target the entry is for.
      if (StringRef Product = Job.Product; !Product.empty()) {
        Product.consume_back(".build");
        Json.attribute("output", Text((Product + ".build/" +
                                       sys::path::stem(Job.File) + ".o")
                                          .str()));
      }
      Json.attributeArray("arguments", [&] {
        for (const std::string &Word : commandOf(Setup))
          Json.value(Text(relocate(Word, GeneratedFolder)));
        Json.value("-c");
        Json.value(Text(Job.File));
      });
    });
  }
  Json.arrayEnd();
  Out << "\n";
}

Error writeGeneratedFiles(const Project &Sources, StringRef Folder) {
  for (const GeneratedFile &File : Sources.Generated) {
    const std::string Path = relocate(File.Path, Folder);
    std::error_code Failure =
        sys::fs::create_directories(sys::path::parent_path(Path));
    // An earlier run may have left a link here, which must not be written
    // through.
    if (!Failure)
      Failure = sys::fs::remove(Path);
    if (!Failure && !File.LinkTo.empty())
      Failure = sys::fs::create_link(File.LinkTo, Path);
    if (Failure)
      return errorAt({Path}, Failure.message());
    if (File.LinkTo.empty())
      if (Error Unwritten = writeFile(
              Path, [&](raw_ostream &Out) { Out << File.contents(); }))
        return Unwritten;
  }
  return Error::success();
}

} // namespace objclayout::project
