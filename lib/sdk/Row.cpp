#include "sdk/Row.h"
#include "sdk/BuiltinSdk.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout::sdk {

Row::Row(StringRef Line) {
  std::tie(Head, Body) = Line.split(':');
  std::tie(Keyword, Head) = Head.split(' ');
  Head = Head.trim();
  Body = Body.trim();
}

SmallVector<StringRef> words(StringRef Text) {
  SmallVector<StringRef> Words;
  Text.split(Words, ' ', -1, /*KeepEmpty=*/false);
  return Words;
}

bool writeOpaqueMember(raw_ostream &OS, StringRef Owner, StringRef Wide,
                       StringRef Narrow) {
  // A class may not repeat the name of an ivar that it inherits.
  std::string Name = (OpaqueMemberPrefix + "_" + Owner).str();
  auto Declare = [&](StringRef Figures) {
    auto [Size, Alignment] = Figures.split('/');
    if (Size.empty())
      OS << UnsizedType << ' ' << Name;
    else
      OS << "char " << Name << '[' << Size << ']';
    if (!Alignment.empty())
      OS << " __attribute__((aligned(" << Alignment << ")))";
    return Figures.find_first_not_of("0123456789/") == StringRef::npos;
  };
  OS << "#ifdef __LP64__\n";
  bool IsValid = Declare(Wide);
  OS << ";\n#else\n";
  IsValid &= Declare(Narrow);
  OS << ";\n#endif\n";
  return IsValid;
}

static SmallVector<StringRef> propertyGroups(const Row &Line) {
  SmallVector<StringRef> Groups;
  Line.Body.split(Groups, "; ", -1, /*KeepEmpty=*/false);
  return Groups;
}

SmallVector<StringRef> propertyClasses(const Row &Line) {
  SmallVector<StringRef> Classes;
  // Such a group is "(attributes) Class *property".
  for (StringRef Group : propertyGroups(Line))
    if (auto [Type, Names] = Group.split(") ").second.split(' ');
        Names.starts_with("*") && !Type.empty() && isUpper(Type.front()))
      Classes.push_back(Type);
  return Classes;
}

/// \p Group is either "(attributes) Type a, b" or bare names. A class's are all
/// made readonly: a setter changes no layout, and costs Clang time.
static void writeProperties(raw_ostream &OS, StringRef Group, bool InProtocol) {
  if (!Group.consume_front("("))
    OS << "@property(readonly) " << UnsizedType << ' '
       << join(words(Group), ",");
  else
    OS << (InProtocol ? "@property(nonatomic" : "@property(nonatomic,readonly")
       << (Group.starts_with(")") ? "" : ",") << Group;
  OS << ";\n";
}

/// A program's category may call a type parameter covariant only if the class
/// does, and may leave that unsaid in any case.
static void writeCovariant(raw_ostream &OS, StringRef Name) {
  for (char Letter : Name)
    OS << Letter << (Letter == '<' || Letter == ',' ? "__covariant " : "");
}

/// The head is "NAME [SUPERCLASS] [<PROTOCOL,...>] [+BYTES64[,BYTES32]]",
/// perhaps followed by "explicit".
static bool writeOpening(raw_ostream &OS, const Row &Line) {
  SmallVector<StringRef> Head = words(Line.Head);
  if (Head.empty())
    return false;
  if (Head.size() > 1 && Head.back() == "explicit") {
    Head.pop_back();
    OS << "__attribute__((objc_requires_property_definitions)) ";
  }
  OS << (Line.Keyword == "protocol" ? "@protocol " : "@interface ");
  writeCovariant(OS, Head.front());
  OS << (Line.Keyword == "extend" ? " ()" : "");
  for (StringRef Word : drop_begin(Head)) {
    if (!Word.consume_front("+")) {
      OS << (Word.starts_with("<") ? " " : " : ") << Word;
      continue;
    }
    auto [Wide, Narrow] = Word.split(',');
    OS << " {\n@private\n";
    if (!writeOpaqueMember(OS, Head.front().split('<').first, Wide, Narrow))
      return false;
    OS << '}';
  }
  OS << '\n';
  return true;
}

bool writeContainer(raw_ostream &OS, const Row &Line) {
  if (!writeOpening(OS, Line))
    return false;
  for (StringRef Group : propertyGroups(Line))
    writeProperties(OS, Group, Line.Keyword == "protocol");
  OS << "@end\n";
  return true;
}

} // namespace objclayout::sdk
