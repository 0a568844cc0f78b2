#include "sdk/Table.h"
#include "sdk/Row.h"
#include "support/ApplePlatform.h"
#include "support/Problem.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace objclayout::sdk {
namespace {

bool isBlank(StringRef Line) { return Line.empty() || Line.starts_with("//"); }

bool isHeading(const Row &Line) {
  return Line.Keyword == "platforms" || Line.Keyword == "headers";
}

/// What each name in a row's body becomes: % is the name and $ the row's head.
StringRef patternFor(StringRef Keyword) {
  return StringSwitch<StringRef>(Keyword)
      .Case("typedef", "typedef $ %;")
      .Case("enum", "typedef enum % : $ %;")
      .Case("options", "__OBJC_LAYOUT_OPTIONS($, %);")
      .Case("block", "typedef void (^%)(void);")
      .Case("function", "typedef void (*%)(void);")
      .Case("incomplete", "typedef struct % %;")
      .Case("object", "__OBJC_LAYOUT_OBJECT(%);")
      .Case("empty", "#define %$")
      .Default("");
}

using Names = SmallVector<StringRef, 1>;

StringRef firstWord(StringRef Text) {
  return Text.take_while(
      [](char Each) { return isAlnum(Each) || Each == '_'; });
}

/// A type such as "struct Foo *" declares Foo if nothing else has.
Names tagsIn(StringRef Text) {
  Names Tags;
  for (StringRef Keyword : {"struct ", "union "})
    for (StringRef After : drop_begin(split(Text, Keyword)))
      Tags.push_back(firstWord(After));
  return Tags;
}

Names constantsIn(StringRef Body) {
  return map_to_vector<1>(words(Body), firstWord);
}

/// Makes a declaration of the text that has been added since \p Begin.
void endDeclaration(TableHeader &Header, size_t Begin, Names Declared) {
  Header.Declarations.push_back(
      {Begin, Header.Text.size(), std::move(Declared)});
}

class Expander {
public:
  Expander(StringRef Name, function_ref<bool(StringRef)> Exists)
      : Exists(Exists) {
    Types << "#ifndef __SDK_TYPES_" << Name << "\n#define __SDK_TYPES_" << Name
          << "\n";
    Classes << "#ifndef __SDK_" << Name << "\n#define __SDK_" << Name
            << "\n#include \"" << Name << ".types.h\"\n";
  }

  /// False if the line is malformed.
  bool add(StringRef Text) {
    if (Text.starts_with("#") || Text.consume_front("| ")) {
      Types << Text << '\n';
      return true;
    }
    if (Text.consume_front("@ ")) {
      Classes << Text << '\n';
      return true;
    }
    Row Line(Text);
    if (StringRef Pattern = patternFor(Line.Keyword); !Pattern.empty())
      return repeat(Pattern, Line);
    auto Method =
        StringSwitch<bool (Expander::*)(const Row &)>(Line.Keyword)
            .Case("import", &Expander::import)
            .Case("define", &Expander::define)
            .Case("const", &Expander::constants)
            .Case("cases", &Expander::cases)
            .Case("ref", &Expander::references)
            .Cases({"struct", "union"}, &Expander::record)
            .Case("opaque", &Expander::opaque)
            .Cases({"protocol", "class", "extend"}, &Expander::container)
            .Default(nullptr);
    return Method ? (this->*Method)(Line) : isHeading(Line);
  }

  TableHeaders finish() && {
    Types << "#endif\n";
    Classes << "#endif\n";
    return std::move(Result);
  }

private:
  bool repeat(StringRef Pattern, const Row &Line) {
    for (StringRef Name : words(Line.Body)) {
      const size_t Begin = Types.tell();
      for (const char &Letter : Pattern)
        Result.Types.Text += Letter == '%'   ? Name
                             : Letter == '$' ? Line.Head
                                             : StringRef(&Letter, 1);
      Result.Types.Text += '\n';
      // An object type also has a protocol, whose name a macro puts together.
      if (Line.Keyword == "empty" || Line.Keyword == "object")
        continue;
      Names Declared = tagsIn(Line.Head);
      Declared.push_back(Name);
      endDeclaration(Result.Types, Begin, std::move(Declared));
    }
    return !Line.Body.empty();
  }

  bool import(const Row &Line) {
    for (StringRef Table : words(Line.Body)) {
      if (!Exists(Table))
        continue;
      Types << "#include \"" << Table << ".types.h\"\n";
      if (Line.Head.empty())
        Classes << "#include \"" << Table << ".h\"\n";
    }
    return Line.Head.empty() || Line.Head == "types";
  }

  bool define(const Row &Line) {
    for (StringRef Word : words(Line.Body)) {
      auto [Name, Value] = Word.split('=');
      if (Value.empty())
        return false;
      Types << "#define " << Name << ' ' << Value << '\n';
    }
    return true;
  }

  bool constants(const Row &Line) {
    const size_t Begin = Types.tell();
    Types << "enum " << (Line.Head.empty() ? "" : ": ") << Line.Head << " {"
          << join(words(Line.Body), ", ") << "};\n";
    endDeclaration(Result.Types, Begin, constantsIn(Line.Body));
    return !Line.Body.empty();
  }

  /// The head is "NAME TYPE".
  bool cases(const Row &Line) {
    auto [Name, Type] = Line.Head.split(' ');
    const size_t Begin = Types.tell();
    Types << "typedef enum " << Name << " : " << Type << " {"
          << join(words(Line.Body), ", ") << "} " << Name << ";\n";
    Names Declared = constantsIn(Line.Body);
    Declared.push_back(Name);
    endDeclaration(Result.Types, Begin, std::move(Declared));
    return !Type.empty() && !Line.Body.empty();
  }

  bool references(const Row &Line) {
    StringRef Prefix = Line.Head;
    bool IsConst = Prefix.consume_front("const");
    for (StringRef Name : words(Line.Body)) {
      StringRef Tag = Name;
      if (!Tag.consume_back("Ref"))
        return false;
      Types << (IsConst ? "typedef const struct " : "typedef struct ")
            << Prefix.trim() << Tag << " *" << Name << ";\n";
    }
    return true;
  }

  /// The head is "NAME [TAG] [pack=N]"; the name "-" asks for no typedef.
  bool record(const Row &Line) {
    SmallVector<StringRef> Head = words(Line.Head);
    StringRef Packing;
    if (!Head.empty() && Head.back().consume_front("pack="))
      Packing = Head.pop_back_val();
    if (Head.empty() || Head.size() > 2 || Line.Body.empty())
      return false;
    bool IsNamed = Head.front() != "-";
    const size_t Begin = Types.tell();
    if (!Packing.empty())
      Types << "#pragma pack(push, " << Packing << ")\n";
    Types << (IsNamed ? "typedef " : "") << Line.Keyword << ' ' << Head.back()
          << " {" << Line.Body << ";} " << (IsNamed ? Head.front() : "")
          << ";\n";
    if (!Packing.empty())
      Types << "#pragma pack(pop)\n";
    Names Declared = tagsIn(Line.Body);
    Declared.append(Head);
    endDeclaration(Result.Types, Begin, std::move(Declared));
    return true;
  }

  /// The head is "SIZE/ALIGNMENT" with 64-bit pointers, then perhaps the same
  /// with 32-bit ones.
  bool opaque(const Row &Line) {
    auto [Wide, Narrow] = Line.Head.split(' ');
    for (StringRef Name : words(Line.Body)) {
      bool IsTag = Name.consume_front("struct.");
      const size_t Begin = Types.tell();
      Types << (IsTag ? "" : "typedef ") << "struct " << Name << " {\n";
      if (!writeOpaqueMember(Types, Name, Wide, Narrow))
        return false;
      Types << "} " << (IsTag ? "" : Name) << ";\n";
      endDeclaration(Result.Types, Begin, {Name});
    }
    return true;
  }

  bool container(const Row &Line) {
    for (StringRef Name : propertyClasses(Line)) {
      if (!ForwardDeclared.insert(Name).second)
        continue;
      const size_t Begin = Classes.tell();
      Classes << "@class " << Name << ";\n";
      endDeclaration(Result.Classes, Begin, {Name});
    }
    const size_t Begin = Classes.tell();
    const bool IsValid = writeContainer(Classes, Line);
    endDeclaration(Result.Classes, Begin, {firstWord(Line.Head)});
    return IsValid;
  }

  function_ref<bool(StringRef)> Exists;
  TableHeaders Result;
  raw_string_ostream Types{Result.Types.Text}, Classes{Result.Classes.Text};
  StringSet<> ForwardDeclared;
};

/// Takes "[macos maccatalyst]" or "[!macos]" off the line and says if it holds.
/// A condition that names no platform stays, and makes the line malformed.
bool consumeCondition(StringRef &Line, StringRef Platform) {
  auto [Condition, Rest] = Line.split(']');
  if (!Condition.consume_front("["))
    return true;
  bool IsNegated = Condition.consume_front("!");
  SmallVector<StringRef> Named = words(Condition);
  if (!all_of(Named, [](StringRef Word) {
        return std::ranges::count(ApplePlatforms, Word, &ApplePlatform::Name);
      }))
    return true;
  Line = Rest.ltrim();
  return is_contained(Named, Platform) != IsNegated;
}

} // namespace

Expected<TableHeaders> expandTable(StringRef Name, StringRef Text,
                                   StringRef Platform,
                                   function_ref<bool(StringRef)> Exists) {
  Expander Headers(Name, Exists);
  unsigned Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    Line = Line.trim();
    if (!isBlank(Line) && consumeCondition(Line, Platform) &&
        !Headers.add(Line))
      return errorAt({(Name + ".table").str(), Number},
                     "malformed line '" + Line + "'");
  }
  return std::move(Headers).finish();
}

SmallVector<StringRef> tableHeading(StringRef Text, StringRef Keyword) {
  SmallVector<StringRef> Words;
  for (StringRef Line : split(Text, '\n')) {
    if (isBlank(Line.trim()))
      continue;
    Row Heading(Line);
    if (!isHeading(Heading))
      break;
    if (Heading.Keyword == Keyword)
      Words.append(words(Heading.Body));
  }
  return Words;
}

} // namespace objclayout::sdk
