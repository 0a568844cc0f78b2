#include "report/SourceLines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace objclayout {

std::optional<SourceLines::Halves> SourceLines::at(const Place &Where) {
  if (!Where.Line || !Where.Column)
    return std::nullopt;
  auto [Entry, IsNew] = Files.try_emplace(Where.File);
  auto &[Text, Lines] = Entry->second;
  if (IsNew) {
    // Not readText: Clang's columns count the byte-order mark.
    if (auto Buffer = MemoryBuffer::getFile(Where.File))
      Text = (*Buffer)->getBuffer();
    StringRef All = Text;
    append_range(Lines, split(All, All.contains('\n') ? "\n" : "\r"));
  }
  if (Text.empty() || Where.Line > Lines.size())
    return std::nullopt;
  StringRef Line = Lines[Where.Line - 1].rtrim('\r');
  if (Where.Column > Line.size() + 1)
    return std::nullopt;
  Halves Cut{Line.take_front(Where.Column - 1),
             Line.drop_front(Where.Column - 1)};
  Cut.Before.consume_front("\uFEFF");
  return Cut;
}

} // namespace objclayout
