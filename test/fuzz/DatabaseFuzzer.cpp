// Loads any bytes as a compile database, as its response file and as its
// overlay.

#include "project/Project.h"

using namespace llvm;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  auto Files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto Write = [&](StringRef Path, StringRef Text) {
    Files->addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Text));
  };

  Write("/p/a.m", "");
  Write("/p/input", Bytes);
  Write("/p/indirect.json",
        R"([{"file": "a.m", "command": "clang @input a.m"},
            {"file": "a.m", "command": "clang -ivfsoverlay input a.m"}])");
  objclayout::ProjectRequest Request{
      .WorkingDirectory = "/p",
      .Databases = {"/p/input", "/p/indirect.json"},
      .PathMap = {{"/old", "/p"}}};
  consumeError(objclayout::loadProject(Request, *Files).takeError());
  return 0;
}
