// A byte map as a struct in plain C. Every gap is a member of its own, and a
// type is used only where its alignment cannot move anything, so the offsets
// hold whatever made them: a slide, #pragma pack, or C++.

#include "explain/Parts.h"
#include "support/Escape.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {

using Form = FieldFacts::Form;

static std::string identifier(StringRef Name) {
  std::string Text;
  for (const char Byte : Name)
    Text += isAlnum(Byte) || Byte == '$' ? Byte : '_';
  // Objective-C++ and older C allow names that today's C reserves.
  const bool IsReserved = is_contained<StringRef>(
      {"alignas", "alignof", "bool", "constexpr", "false", "nullptr",
       "restrict", "static_assert", "thread_local", "true", "typeof_unqual"},
      Text);
  return Text.empty() || isDigit(Text.front()) || IsReserved ? "_" + Text
                                                             : Text;
}

static std::string integerType(const FieldFacts &Field) {
  const StringRef Type = Field.Type;
  const bool IsUnsigned = Field.Kind == Form::Boolean ||
                          Type.contains("unsigned") ||
                          Type.contains_insensitive("uint") || Type == "size_t";
  constexpr StringRef Names[] = {"char", "short", "int", "long long",
                                 "__int128"};
  if (!isPowerOf2_64(Field.Size) || Field.Size > 16)
    return "";
  return (IsUnsigned ? "unsigned " : "") + Names[Log2_64(Field.Size)].str();
}

/// A C type whose size and alignment are both the field's size, if one fits.
static std::string scalarType(const FieldFacts &Field, unsigned PointerSize) {
  if (Field.Size != Field.Alignment)
    return "";
  switch (Field.Kind) {
  case Form::Integer:
  case Form::Boolean:
  case Form::Enum:
    return integerType(Field);
  case Form::Floating:
    return Field.Size == 4 ? "float" : Field.Size == 8 ? "double" : "";
  case Form::Pointer:
  case Form::Object:
    return Field.Size == PointerSize ? "void *" : "";
  default:
    return "";
  }
}

namespace {

/// Writes the members of one struct.
class MemberWriter {
public:
  /// \p OuterAlignment is the most that the enclosing struct can bear.
  MemberWriter(raw_ostream &OS, unsigned PointerSize, unsigned Depth,
               uint64_t Begin, uint64_t Size, uint64_t OuterAlignment)
      : OS(OS), PointerSize(PointerSize), Depth(Depth), Begin(Begin),
        End(Begin + Size), MaxAlignment(MinAlign(Size, OuterAlignment)),
        NextBit(8 * Begin) {}

  void write(ArrayRef<Span> Bytes);

private:
  void writeField(const Span &Bytes);
  void writeBitFields(const Span &Bytes);
  void padTo(uint64_t Bit);
  void line(const std::string &Declaration, uint64_t Offset, StringRef Comment);
  std::string nameFor(const Span &Bytes, StringRef Wanted);
  std::string uniqueName(std::string Wanted);
  /// The most alignment that a member at \p Offset may have.
  uint64_t alignmentAt(uint64_t Offset) const {
    return MinAlign(Offset - Begin, MaxAlignment);
  }

  raw_ostream &OS;
  unsigned PointerSize, Depth;
  uint64_t Begin, End, MaxAlignment, NextBit;
  StringSet<> Taken, OwnNames;
};

} // namespace

std::string MemberWriter::uniqueName(std::string Wanted) {
  while (OwnNames.contains(Wanted) || !Taken.insert(Wanted).second)
    Wanted += "_" + std::to_string(NextBit / 8);
  return Wanted;
}

/// A superclass may have a private ivar of the same name; the subclass keeps
/// it.
std::string MemberWriter::nameFor(const Span &Bytes, StringRef Wanted) {
  std::string Name = identifier(Wanted.empty() ? "anonymous" : Wanted);
  if (!Bytes.IsInherited && OwnNames.erase(Name))
    return uniqueName(Name);
  if (OwnNames.contains(Name) || Taken.contains(Name))
    Name = identifier(Bytes.Owner) + "_" + Name;
  return uniqueName(Name);
}

void MemberWriter::line(const std::string &Declaration, uint64_t Offset,
                        StringRef Comment) {
  constexpr size_t CommentColumn = 40;
  const size_t Width = 2 * size_t{Depth} + Declaration.size() + 1;
  OS.indent(2 * Depth) << Declaration << ';';
  OS.indent(Width < CommentColumn ? CommentColumn - Width : 1);
  std::string Text = printable(Comment);
  std::ranges::replace(Text, '/', '|');
  OS << "/* " << Offset << (Text.empty() ? "" : ": ") << Text << " */\n";
}

void MemberWriter::padTo(uint64_t Bit) {
  const uint64_t From = divideCeil(NextBit, 8), To = Bit / 8;
  if (From < To)
    line("char " + uniqueName("pad" + std::to_string(From)) + "[" +
             std::to_string(To - From) + "]",
         From, "");
  else if (From == To && NextBit % 8)
    OS.indent(2 * Depth) << "unsigned char : " << 8 - NextBit % 8 << ";\n";
  NextBit = std::max(NextBit, 8 * To);
  if (NextBit < Bit)
    OS.indent(2 * Depth) << "unsigned char : " << Bit - NextBit << ";\n";
  NextBit = std::max(NextBit, Bit);
}

void MemberWriter::writeBitFields(const Span &Bytes) {
  const uint64_t Base = 8 * (Bytes.Offset - Bytes.Fields.front()->offset());
  for (const FieldFacts *Field : Bytes.Fields) {
    const uint64_t Bit = Base + Field->OffsetInBits, Unit = 8 * Field->Size;
    const std::string Type = integerType(*Field);
    if (Type.empty() || Bit < NextBit)
      continue;
    // C++ lets a bit-field be wider than its type; the rest is padding.
    const uint64_t Width = std::min<uint64_t>(*Field->BitWidth, Unit);
    const bool IsNatural =
        Field->Size <= MaxAlignment && (Bit - 8 * Begin) % Unit + Width <= Unit;
    padTo(Bit);
    line(Type + " " + nameFor(Bytes, Field->Name) + " : " +
             std::to_string(Width) +
             (IsNatural ? "" : " __attribute__((packed))"),
         Bit / 8, Field->Type);
    NextBit += Width;
  }
}

void MemberWriter::writeField(const Span &Bytes) {
  const FieldFacts *Field = Bytes.Fields.empty() ? nullptr : Bytes.Fields[0];
  padTo(8 * Bytes.Offset);
  const std::string Name = nameFor(Bytes, Field ? Field->Name : Bytes.Label);
  std::string Type = Field ? scalarType(*Field, PointerSize) : "";
  if (!Field && Bytes.Kind == Span::Use::Isa)
    Type = "void *";

  if (!Bytes.Parts.empty() && Bytes.Size) {
    OS.indent(2 * Depth) << "struct {\n";
    MemberWriter(OS, PointerSize, Depth + 1, Bytes.Offset, Bytes.Size,
                 alignmentAt(Bytes.Offset))
        .write(Bytes.Parts);
    line("} " + Name, Bytes.Offset, Bytes.Type);
  } else if (!Type.empty() && (!Field || Field->Size == Bytes.Size) &&
             Bytes.Size <= alignmentAt(Bytes.Offset)) {
    line(Type + (Type.back() == '*' ? "" : " ") + Name, Bytes.Offset,
         Bytes.Type);
  } else {
    line("unsigned char " + Name + "[" + std::to_string(Bytes.Size) + "]",
         Bytes.Offset, Bytes.Type);
  }
  NextBit += 8 * Bytes.Size;
}

void MemberWriter::write(ArrayRef<Span> Bytes) {
  for (const Span &Each : Bytes)
    for (const FieldFacts *Field : Each.Fields)
      if (!Each.IsInherited)
        OwnNames.insert(identifier(Field->Name));
  for (const Span &Each : Bytes) {
    if (Each.Kind == Span::Use::BitFields)
      writeBitFields(Each);
    else if (Each.Kind == Span::Use::Isa || Each.Kind == Span::Use::Ivar ||
             (Each.Kind == Span::Use::Hidden && Each.Size))
      writeField(Each);
  }
  padTo(8 * End);
}

std::string asCStruct(StringRef Name, ArrayRef<Span> Bytes, uint64_t Size,
                      unsigned PointerSize) {
  const std::string Tag = "struct " + identifier(Name);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << Tag << " {\n";
  MemberWriter(OS, PointerSize, 1, 0, Size, 16).write(Bytes);
  OS << "};\n_Static_assert(sizeof(" << Tag << ") == " << Size << ", \"\");\n";
  return Text;
}

} // namespace objclayout
