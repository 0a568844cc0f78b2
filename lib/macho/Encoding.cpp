#include "macho/Encoding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout::macho {
namespace {

using Form = FieldFacts::Form;

struct Scalar {
  char Code;
  StringLiteral Name;
  Form Kind;
  unsigned Size; ///< 0 if the code does not tell.
};

// 'l' is a long of 32 bits; one of 64 is written 'q'.
constexpr Scalar Scalars[] = {
    {'c', "char", Form::Integer, 1},
    {'C', "unsigned char", Form::Integer, 1},
    {'s', "short", Form::Integer, 2},
    {'S', "unsigned short", Form::Integer, 2},
    {'i', "int", Form::Integer, 4},
    {'I', "unsigned int", Form::Integer, 4},
    {'l', "long", Form::Integer, 4},
    {'L', "unsigned long", Form::Integer, 4},
    {'q', "long long", Form::Integer, 8},
    {'Q', "unsigned long long", Form::Integer, 8},
    {'t', "__int128", Form::Integer, 16},
    {'T', "unsigned __int128", Form::Integer, 16},
    {'f', "float", Form::Floating, 4},
    {'d', "double", Form::Floating, 8},
    {'D', "long double", Form::Floating, 0},
    {'B', "BOOL", Form::Boolean, 1},
    {'v', "void", Form::Other, 0},
};

/// A type whose size the encoding does not tell has a Size of 0.
class Decoder {
public:
  Decoder(StringRef Text, unsigned PointerSize)
      : Rest(Text), PointerSize(PointerSize) {}

  FieldFacts type(bool InRecord = false);

private:
  FieldFacts nested(bool InRecord);
  FieldFacts pointer(const Twine &Name, Form Kind = Form::Pointer) const;
  FieldFacts object(bool InRecord);
  FieldFacts array();
  FieldFacts record(Form Kind);
  StringRef recordName(char Close);
  StringRef quoted();

  StringRef Rest;
  unsigned PointerSize;
  unsigned Depth = 0;
};

} // namespace

static constexpr unsigned MaxDepth = 64;

static FieldFacts makeType(const Twine &Name, Form Kind, uint64_t Size = 0) {
  uint64_t Alignment = std::max<uint64_t>(Size, 1);
  return {.Type = Name.str(),
          .Kind = Kind,
          .Size = Size,
          .Alignment = Alignment,
          .PlacedAlignment = Alignment};
}

static FieldFacts unknownType() { return makeType("?", Form::Other); }

FieldFacts Decoder::pointer(const Twine &Name, Form Kind) const {
  return makeType(Name, Kind, PointerSize);
}

StringRef Decoder::quoted() {
  if (!Rest.consume_front("\""))
    return {};
  StringRef Text;
  std::tie(Text, Rest) = Rest.split('"');
  return Text;
}

FieldFacts Decoder::object(bool InRecord) {
  if (Rest.consume_front("?"))
    return pointer("id /* block */", Form::Object);
  StringRef Before = Rest, Class = quoted();
  // After a plain id in a struct, the quotes hold the next member's name.
  if (InRecord && !Rest.empty() && !StringRef("\"})").contains(Rest.front())) {
    Rest = Before;
    Class = {};
  }
  std::string Name = Class.str();
  for (size_t At = 0; (At = Name.find("><", At)) != std::string::npos;)
    Name.replace(At, 2, ", ");
  return pointer(Class.empty() || Class.front() == '<' ? "id" + Name
                                                       : Name + " *",
                 Form::Object);
}

FieldFacts Decoder::array() {
  uint32_t Count = 0;
  Rest.consumeInteger(10, Count);
  FieldFacts Element = type();
  Rest.consume_front("]");
  size_t Bounds = Element.Kind == Form::Array ? Element.Type.find('[')
                                              : Element.Type.size();
  Element.Type.insert(Bounds, ("[" + Twine(Count) + "]").str());
  Element.Kind = Form::Array;
  Element.Size = SaturatingMultiply<uint64_t>(Element.Size, Count);
  Element.Members.clear();
  return Element;
}

/// Template arguments can hold any punctuation: "function<void (int)>".
StringRef Decoder::recordName(char Close) {
  int Angles = 0;
  StringRef Name = Rest.take_until([&](char C) {
    Angles += (C == '<') - (C == '>');
    return Angles <= 0 && (C == '=' || C == Close);
  });
  Rest = Rest.drop_front(Name.size());
  Rest.consume_front("=");
  return Name;
}

/// Lays the members out as C does, if all their sizes are known.
static void layOut(FieldFacts &Record) {
  for (FieldFacts &Member : Record.Members) {
    if (Member.Size == 0 || Member.Size > UINT32_MAX) {
      Record.Size = 0;
      return Record.Members.clear();
    }
    uint64_t Offset =
        Record.Kind == Form::Union ? 0 : alignTo(Record.Size, Member.Alignment);
    Member.OffsetInBits = Offset * 8;
    Record.Size = std::max(Record.Size, Offset + Member.Size);
    Record.Alignment = std::max(Record.Alignment, Member.Alignment);
  }
  Record.PlacedAlignment = Record.Alignment;
  Record.Size = alignTo(Record.Size, Record.Alignment);
}

FieldFacts Decoder::record(Form Kind) {
  char Close = Kind == Form::Struct ? '}' : ')';
  StringRef Name = recordName(Close);
  StringRef Keyword = Kind == Form::Struct ? "struct " : "union ";
  bool IsTemplate = Name.contains('<');
  FieldFacts Record = makeType(
      (IsTemplate ? "" : Keyword) + (Name == "?" ? "{...}" : Name), Kind);
  while (!Rest.empty() && !Rest.consume_front(StringRef(&Close, 1))) {
    bool IsNamed = Rest.front() == '"';
    StringRef Member = quoted();
    // A vector's encoding is empty.
    bool IsEmpty =
        IsNamed && (Rest.starts_with('"') || Rest.starts_with(Close));
    Record.Members.push_back(IsEmpty ? unknownType() : type(IsNamed));
    Record.Members.back().Name = Member;
  }
  layOut(Record);
  // A library's members are not the user's to arrange.
  if (IsTemplate)
    Record.Members.clear();
  return Record;
}

FieldFacts Decoder::nested(bool InRecord) {
  char Code = Rest.front();
  Rest = Rest.drop_front();
  auto Prefixed = [&](StringRef Word) {
    FieldFacts Inner = type(InRecord);
    Inner.Type.insert(0, Word);
    return Inner;
  };
  switch (Code) {
  case '@':
    return object(InRecord);
  case '#':
    return pointer("Class", Form::Object);
  case ':':
    return pointer("SEL");
  case '*':
    return pointer("char *");
  case '^': {
    if (Rest.consume_front("?"))
      return pointer("void * /* function */");
    std::string Pointee = type(InRecord).Type;
    return pointer(Pointee + (Pointee.ends_with('*') ? "*" : " *"));
  }
  case '[':
    return array();
  case '{':
    return record(Form::Struct);
  case '(':
    return record(Form::Union);
  case 'r':
    return Prefixed("const ");
  case 'A':
    return Prefixed("_Atomic ");
  case 'j':
    return makeType("_Complex " + type().Type, Form::Other);
  case 'b': {
    FieldFacts Bits = makeType("unsigned", Form::Integer);
    if (unsigned Width = 0; !Rest.consumeInteger(10, Width))
      Bits.BitWidth = Width;
    return Bits;
  }
  default:
    for (const Scalar &Row : Scalars)
      if (Row.Code == Code)
        return makeType(Row.Name, Row.Kind, Row.Size);
    return unknownType();
  }
}

FieldFacts Decoder::type(bool InRecord) {
  if (Depth == MaxDepth)
    Rest = {};
  if (Rest.empty())
    return unknownType();
  ++Depth;
  FieldFacts Decoded = nested(InRecord);
  --Depth;
  return Decoded;
}

/// A bit-field's encoding has only its width.
static StringRef unsignedTypeOfSize(uint64_t Size) {
  for (const Scalar &Row : Scalars)
    if (Row.Size == Size && Row.Name.starts_with("unsigned"))
      return Row.Name;
  return "unsigned";
}

void applyEncoding(StringRef Encoding, unsigned PointerSize,
                   FieldFacts &Field) {
  FieldFacts Decoded = Decoder(Encoding, PointerSize).type();
  Field.Type = Decoded.BitWidth ? unsignedTypeOfSize(Field.Size).str()
                                : std::move(Decoded.Type);
  Field.Kind = Decoded.Kind;
  Field.BitWidth = Decoded.BitWidth;
  if (Decoded.Size == Field.Size && Decoded.Alignment == Field.Alignment)
    Field.Members = std::move(Decoded.Members);
}

} // namespace objclayout::macho
