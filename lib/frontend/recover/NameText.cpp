#include "frontend/recover/NameText.h"
#include "syntax/SourceFile.h"

using namespace llvm;

namespace objclayout {

bool isHolder(StringRef Template) {
  return is_contained<StringRef>(
      {"shared_ptr", "weak_ptr", "unique_ptr", "vector"}, Template);
}

SmallVector<StringRef> indirectName(StringRef File, size_t Offset) {
  // Enough for "std::unique_ptr<const " before a long name and what follows it.
  constexpr size_t Before = 40, After = 256;
  size_t Start = Offset - std::min(Offset, Before);
  // Reading must not begin inside a string, a comment or a directive.
  Start += File.slice(Start, Offset).find_last_of("\"'/#") + 1;
  const SourceFile Text("", File.slice(Start, Offset + After).str());
  unsigned First = Text.tokenFrom(Offset - Start), Next = First;
  SmallVector<StringRef> Parts;
  do {
    if (!isWord(Text.spelling(Next)))
      return {};
    Parts.push_back(File.substr(Start + Text.tokens()[Next].Begin,
                                Text.spelling(Next).size()));
    Next += 2;
  } while (Text.spelling(Next - 1) == "::");

  const StringRef Follows =
      Text.spelling(Text.spelling(Next - 1) == "const" ? Next : Next - 1);
  First -= Text.spelling(First - 1) == "const";
  const bool IsInHolder =
      Follows.starts_with(">") && Text.spelling(First - 1) == "<" &&
      isHolder(Text.spelling(First - 2)) && Text.spelling(First - 3) == "::" &&
      Text.spelling(First - 4) == "std";
  if (Follows.starts_with("*") || Follows.starts_with("&") || IsInHolder)
    return Parts;
  return {};
}

} // namespace objclayout
