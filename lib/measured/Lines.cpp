#include "measured/Lines.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace objclayout {

std::vector<Line> nonBlankLines(StringRef Text) {
  std::vector<Line> Lines;
  for (unsigned Number = 1; !Text.empty(); ++Number) {
    StringRef Content = Text.take_front(Text.find_first_of("\r\n"));
    Text = Text.drop_front(Content.size());
    Text.consume_front("\r");
    Text.consume_front("\n");
    if (!Content.trim().empty())
      Lines.push_back({Content.trim(), Number});
  }
  return Lines;
}

std::string quoteExcerpt(StringRef Text) {
  const size_t Limit = 60;
  std::string Quoted = "'";
  raw_string_ostream(Quoted).write_escaped(Text.take_front(Limit), true)
      << (Text.size() > Limit ? "...'" : "'");
  return Quoted;
}

} // namespace objclayout
