#include "support/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include <array>

using namespace llvm;

namespace objclayout {
namespace {

/// The ASCII characters that a syntax cannot take as they are.
struct Spellings {
  std::array<const char *, 128> Of{};
  std::array<bool, 256> IsPlain{};

  constexpr Spellings(
      std::initializer_list<std::pair<unsigned char, const char *>> Special) {
    for (auto [Character, Spelling] : Special)
      Of[Character] = Spelling;
    for (unsigned Character = ' '; Character <= '~'; ++Character)
      IsPlain[Character] = !Of[Character];
  }
};

} // namespace

/// In the order of Syntax.
static constexpr Spellings AllSpellings[] = {
    {},
    {{'<', "&lt;"},
     {'>', "&gt;"},
     {'&', "&amp;"},
     {'\\', "\\\\"},
     {'`', "\\`"},
     {'*', "\\*"},
     {'_', "\\_"},
     {'[', "\\["},
     {']', "\\]"},
     {'|', "\\|"},
     {'~', "\\~"},
     {'$', "\\$"}},
    {{'"', "\"\""}},
    {{'%', "%25"}, {'\r', "%0D"}, {'\n', "%0A"}},
    {{'%', "%25"}, {'\r', "%0D"}, {'\n', "%0A"}, {':', "%3A"}, {',', "%2C"}},
};

/// C0, DEL and C1, the line separators, and what reorders the text around it.
static bool isControl(UTF32 Code) {
  return Code < 0x20 || (Code >= 0x7F && Code <= 0x9F) ||
         (Code >= 0x2028 && Code <= 0x202E) ||
         (Code >= 0x2066 && Code <= 0x2069);
}

static void writeControl(raw_ostream &OS, UTF32 Code, Syntax For) {
  OS << (For == Syntax::Markdown ? "&lt;U+" : "<U+")
     << format_hex_no_prefix(Code, 4, /*Upper=*/true) << '>';
}

/// Writes the first character of \p Text, and returns its length in bytes.
static size_t writeCharacter(raw_ostream &OS, StringRef Text, Syntax For) {
  const UTF8 *End = Text.bytes_begin();
  UTF32 Code = 0;
  if (convertUTF8Sequence(&End, Text.bytes_end(), &Code, strictConversion) !=
      conversionOK) {
    OS << "\uFFFD";
    return 1;
  }
  size_t Length = End - Text.bytes_begin();
  const Spellings &Rules = AllSpellings[static_cast<size_t>(For)];
  if (Code < Rules.Of.size() && Rules.Of[Code])
    OS << Rules.Of[Code];
  else if (isControl(Code))
    writeControl(OS, Code, For);
  else
    OS << Text.take_front(Length);
  return Length;
}

raw_ostream &operator<<(raw_ostream &OS, const Escaped &Value) {
  const Spellings &Rules = AllSpellings[static_cast<size_t>(Value.For)];
  StringRef Rest = Value.Text;
  while (true) {
    StringRef Plain = Rest.take_while(
        [&](unsigned char Byte) { return Rules.IsPlain[Byte]; });
    OS << Plain;
    Rest = Rest.drop_front(Plain.size());
    if (Rest.empty())
      return OS;
    Rest = Rest.drop_front(writeCharacter(OS, Rest, Value.For));
  }
}

std::string Escaped::str() const {
  std::string Result;
  raw_string_ostream(Result) << *this;
  return Result;
}

size_t displayWidth(StringRef Text) {
  if (isASCII(Text))
    return Text.size();
  int Width = sys::unicode::columnWidthUTF8(Text);
  return Width < 0 ? Text.size() : Width;
}

std::string markdownCode(StringRef Text) {
  if (Text.empty())
    return "";
  // Renderers disagree on what these mean in a code span in a table.
  std::string Shown = printable(Text);
  if (Shown.find_first_of("`|\\<") == std::string::npos)
    return "`" + Shown + "`";
  return "<code>" + Escaped{Text, Syntax::Markdown}.str() + "</code>";
}

std::string markdownProse(StringRef Text) {
  std::string Result;
  raw_string_ostream OS(Result);
  while (!Text.empty()) {
    StringRef Plain = Text.take_front(Text.find('@'));
    Text = Text.drop_front(Plain.size());
    StringRef Keyword =
        Text.take_while([](char C) { return C == '@' || isAlnum(C); });
    Text = Text.drop_front(Keyword.size());
    OS << Escaped{Plain, Syntax::Markdown} << markdownCode(Keyword);
  }
  return Result;
}

} // namespace objclayout
