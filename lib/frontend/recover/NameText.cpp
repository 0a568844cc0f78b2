#include "frontend/recover/NameText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

bool isHolder(StringRef Template) {
  return is_contained<StringRef>(
      {"shared_ptr", "weak_ptr", "unique_ptr", "vector"}, Template);
}

/// Whether the text ends with the likes of "std::vector<".
static bool opensHolder(StringRef Text) {
  Text = Text.rtrim();
  Text.consume_back("const");
  Text = Text.rtrim();
  auto [Before, Template] = Text.take_back(32).rsplit("::");
  return Before.ends_with("std") && Template.consume_back("<") &&
         isHolder(Template);
}

SmallVector<StringRef> indirectName(StringRef File, size_t Offset) {
  SmallVector<StringRef> Parts;
  StringRef Rest = File.substr(Offset);
  do {
    Parts.push_back(
        Rest.take_while([](char C) { return isAlnum(C) || C == '_'; }));
    if (Parts.back().empty())
      return {};
    Rest = Rest.drop_front(Parts.back().size());
  } while (Rest.consume_front("::"));

  Rest = Rest.ltrim();
  Rest.consume_front("const");
  Rest = Rest.ltrim();
  if (Rest.starts_with("*") || Rest.starts_with("&") ||
      (Rest.starts_with(">") && opensHolder(File.take_front(Offset))))
    return Parts;
  return {};
}

} // namespace objclayout
