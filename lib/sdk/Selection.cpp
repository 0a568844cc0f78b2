#include "sdk/Selection.h"
#include "sdk/BuiltinSdk.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout::sdk {

/// For the types of literals, such as @"text" and @[].
constexpr StringLiteral LookedUpByClang[] = {
    "NSString", "NSConstantString", "NSNumber", "NSValue",
    "NSArray",  "NSDictionary",     "NSCopying"};

Selection::Selection(Catalog &Files) : Files(Files) {
  Mentioned.insert_range(LookedUpByClang);
}

const TableHeader *Selection::headerAt(StringRef Path) const {
  return Path.consume_front(Root) ? Files.frameworkHeader(Path.drop_front())
                                  : nullptr;
}

/// The text of \p Header with only line breaks for some declarations.
static std::string textWithout(const TableHeader &Header,
                               function_ref<bool(const Declaration &)> Drops) {
  const StringRef Text = Header.Text;
  std::string Rest;
  size_t Done = 0;
  for (const Declaration &Each :
       make_filter_range(Header.Declarations, Drops)) {
    Rest += Text.slice(Done, Each.Begin);
    Rest.append(Text.slice(Each.Begin, Each.End).count('\n'), '\n');
    Done = Each.End;
  }
  return Rest += Text.substr(Done);
}

std::optional<std::string> Selection::addHeader(StringRef Path) {
  const TableHeader *Header = headerAt(Path);
  if (!Header)
    return std::nullopt;
  if (Headers.insert(Header).second && !Header->Declarations.empty()) {
    // A stray word before the import must spoil the same declaration always.
    keep({Header, &Header->Declarations.front()});
    for (const Declaration &Each : Header->Declarations)
      for (const StringRef Name : Each.Names) {
        if (Mentioned.contains(Name))
          keep({Header, &Each});
        else
          LeftOut[Name].push_back({Header, &Each});
      }
  }
  return textWithout(*Header, [](const Declaration &) { return true; });
}

SmallVector<Selection::Place, 1> Selection::takeDeclarations(StringRef Name) {
  const auto Entry =
      Mentioned.insert(Name).second ? LeftOut.find(Name) : LeftOut.end();
  if (Entry == LeftOut.end())
    return {};
  SmallVector<Place, 1> Places = std::move(Entry->second);
  LeftOut.erase(Entry);
  return Places;
}

void Selection::mention(StringRef Name) {
  for (const Place Each : takeDeclarations(Name))
    keep(Each);
}

void Selection::keep(Place First) {
  auto IsInWord = [](char Each) { return isAlnum(Each) || Each == '_'; };
  for (SmallVector<Place> New = {First}; !New.empty();) {
    const auto [Header, Entry] = New.pop_back_val();
    if (!Kept.insert(Entry).second)
      continue;
    StringRef Text = StringRef(Header->Text).slice(Entry->Begin, Entry->End);
    while (!(Text = Text.drop_until(IsInWord)).empty()) {
      const StringRef Word = Text.take_while(IsInWord);
      New.append(takeDeclarations(Word));
      Text = Text.drop_front(Word.size());
    }
  }
}

std::optional<std::string> Selection::trim(StringRef Path) const {
  const TableHeader *Header = headerAt(Path);
  if (!Headers.contains(Header))
    return std::nullopt;
  return textWithout(
      *Header, [&](const Declaration &Each) { return !Kept.contains(&Each); });
}

} // namespace objclayout::sdk
