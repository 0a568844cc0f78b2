#include "report/SourceLines.h"
#include "files/Recording.h"

using namespace llvm;

namespace objclayout {

const SourceFile &SourceLines::file(StringRef Path) {
  std::optional<SourceFile> &File = Files[Path];
  if (!File) {
    // Not readText: Clang's columns count the byte-order mark.
    File.emplace(Path.str(), recorded::bytesOf(Path).value_or(""));
  }
  return *File;
}

std::optional<SourceLines::Halves> SourceLines::at(const Place &Where) {
  if (!Where.Line || !Where.Column)
    return std::nullopt;
  const StringRef Line = file(Where.File).line(Where.Line);
  if (Line.empty() || Where.Column > Line.size() + 1)
    return std::nullopt;
  Halves Cut{Line.take_front(Where.Column - 1),
             Line.drop_front(Where.Column - 1)};
  Cut.Before.consume_front("\uFEFF");
  return Cut;
}

} // namespace objclayout
