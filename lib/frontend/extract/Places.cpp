#include "frontend/extract/Places.h"
#include "clang/Basic/FileManager.h"

using namespace clang;

namespace objclayout {

Place placeOf(const SourceManager &Sources, SourceLocation Loc) {
  while (Loc.isValid()) {
    auto [File, Offset] = Sources.getDecomposedExpansionLoc(Loc);
    if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
      SmallString<256> Path;
      if (Sources.getFileManager().getVirtualFileSystem().getRealPath(
              Entry->getName(), Path))
        Path = Entry->getName();
      return {std::string(Path), Sources.getLineNumber(File, Offset),
              Sources.getColumnNumber(File, Offset)};
    }
    // Text of our own making stands for the line that it replaced.
    Loc = Sources.getIncludeLoc(File);
  }
  return {};
}

} // namespace objclayout
