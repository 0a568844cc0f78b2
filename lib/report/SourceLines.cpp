#include "report/SourceLines.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace objclayout {

const SourceFile &SourceLines::file(StringRef Path) {
  std::optional<SourceFile> &File = Files[Path];
  if (!File) {
    // Not readText: Clang's columns count the byte-order mark.
    auto Buffer = MemoryBuffer::getFile(Path);
    File.emplace(Path.str(), Buffer ? (*Buffer)->getBuffer().str() : "");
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
