#include "frontend/share/MacroDefault.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

static StringRef takeWord(StringRef &Text) {
  const StringRef Word = (Text = Text.ltrim(" \t")).take_while([](char Each) {
    return isAlnum(Each) || Each == '_';
  });
  Text = Text.drop_front(Word.size());
  return Word;
}

static bool take(StringRef &Text, StringRef Sign) {
  return (Text = Text.ltrim(" \t")).consume_front(Sign);
}

/// Takes the end of a line, and the start of a directive with this keyword.
static bool takeDirective(StringRef &Text, StringRef Keyword) {
  if (!take(Text, "\n") && !take(Text, "\r\n"))
    return false;
  return take(Text = Text.ltrim(), "#") && takeWord(Text) == Keyword;
}

std::optional<MacroDefault> readMacroDefault(StringRef Text) {
  const StringRef Keyword = takeWord(Text);
  const bool IsLong = Keyword == "if" && take(Text, "!") &&
                      takeWord(Text) == "defined" && take(Text, "(");
  const StringRef Name = takeWord(Text);
  if (Name.empty() || (IsLong ? !take(Text, ")") : Keyword != "ifndef") ||
      !takeDirective(Text, "define") || takeWord(Text) != Name)
    return std::nullopt;
  const StringRef Value = takeWord(Text);
  if (!takeDirective(Text, "endif"))
    return std::nullopt;
  return MacroDefault{Name, Value};
}

} // namespace objclayout
