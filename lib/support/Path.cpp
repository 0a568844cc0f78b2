#include "support/Path.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

StringRef workingDirectory() {
  static const std::string Directory = [] {
    SmallString<256> Path;
    return sys::fs::real_path(".", Path) ? "/" : std::string(Path);
  }();
  return Directory;
}

std::string absolutePath(StringRef Path, StringRef Base) {
  SmallString<256> Result(Path);
  sys::path::make_absolute(Base, Result);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef displayPath(StringRef Path, StringRef Base) {
  Base = Base.rtrim('/');
  if (Path.size() <= Base.size() || !isWithin(Path, Base))
    return Path;
  return Path.drop_front(Base.size() + 1);
}

} // namespace objclayout
