// Classes made from a line of text, for tests that need no parser. The layout
// here is written apart from the product's, so that it can judge that.

#ifndef OBJCLAYOUT_TEST_SUPPORT_HANDMADECLASSES_H
#define OBJCLAYOUT_TEST_SUPPORT_HANDMADECLASSES_H

#include "link/Program.h"
#include "llvm/ADT/StringExtras.h"

namespace objclayout::test {

/// One letter for the type: Boolean, short, int, double, object, C++ object,
/// three chars, vector, enum, or a digit for a bit-field of 4 bits a unit.
inline IvarFacts ivarOfType(char Type) {
  using Form = FieldFacts::Form;
  IvarFacts Ivar;
  auto Set = [&](Form Kind, uint64_t Size, uint64_t Alignment) {
    Ivar.Kind = Kind;
    Ivar.Size = Size;
    Ivar.Alignment = Ivar.PlacedAlignment = Alignment;
  };
  switch (Type) {
  case 'b':
    Set(Form::Boolean, 1, 1);
    break;
  case 's':
    Set(Form::Integer, 2, 2);
    break;
  case 'd':
    Set(Form::Floating, 8, 8);
    break;
  case 'o':
    Set(Form::Object, 8, 8);
    break;
  case 'c':
    Set(Form::Struct, 2, 2);
    break;
  case 't':
    Set(Form::Struct, 3, 1);
    break;
  case 'v':
    Set(Form::Vector, 16, 16);
    break;
  case 'e':
    Set(Form::Enum, 8, 8);
    break;
  default:
    Set(Form::Integer, 4, 4);
  }
  Ivar.Type = Type;
  Ivar.NarrowestSize = Type == 'e';
  Ivar.IsConstructed = Type == 'c';
  Ivar.IsDestructed = Type == 'c' || Type == 'o';
  if (llvm::isDigit(Type))
    Ivar.BitWidth = 4 * (Type - '0') - 1;
  return Ivar;
}

/// Sets the offsets, start and size for the present order of the ivars.
inline void layOutByHand(ClassFacts &Facts) {
  uint64_t End = Facts.VisibleSuperclassSize * 8;
  std::optional<unsigned> Block;
  for (IvarFacts &Ivar : Facts.Ivars) {
    if (std::exchange(Block, Ivar.Block) != Ivar.Block)
      End = llvm::alignTo(End, 8);
    const bool Fits = Ivar.BitWidth && End % 32 + *Ivar.BitWidth <= 32;
    Ivar.OffsetInBits = Fits ? End : llvm::alignTo(End, Ivar.Alignment * 8);
    End = Ivar.endInBits();
  }
  Facts.InstanceSize = llvm::divideCeil(End, 8);
  Facts.InstanceStart =
      Facts.Ivars.empty() ? Facts.InstanceSize : Facts.Ivars[0].offset();
}

/// \p Types is "INTERFACE|IMPLEMENTATION|SYNTHESIZED", the last two optional.
/// The ivars are named _0, _1 and so on.
inline ClassFacts handMadeClass(llvm::StringRef Name, llvm::StringRef Types,
                                llvm::StringRef Superclass = "NSObject",
                                uint64_t VisibleSuperclassSize = 8) {
  const std::string File = ("/project/" + Name + ".m").str();
  ClassFacts Facts{
      Name.str(), Superclass.str(), {File, 100, 17}, {File, 1, 12}};
  Facts.VisibleSuperclassSize = VisibleSuperclassSize;
  Facts.Blocks = {{IvarBlock::Section::Interface, {File, 1, 1}},
                  {IvarBlock::Section::Implementation, {File, 100, 1}}};
  unsigned Part = 0;
  for (char Type : Types) {
    if (Type == '|') {
      ++Part;
      continue;
    }
    IvarFacts Ivar = ivarOfType(Type);
    Ivar.Name = "_" + llvm::utostr(Facts.Ivars.size());
    Ivar.Where = {File, unsigned(Facts.Ivars.size()) + 2, 3};
    Ivar.IsSynthesized = Part == 2;
    if (Ivar.IsSynthesized)
      Ivar.Declaration = Ivar.Type + " " + Ivar.Name;
    else
      Ivar.Block = Part;
    Facts.Ivars.push_back(std::move(Ivar));
  }
  layOutByHand(Facts);
  return Facts;
}

/// Each class is a unit of its own.
inline Program linkByHand(const std::vector<ClassFacts> &Classes,
                          LinkOptions Options = {}) {
  std::vector<LinkInput> Inputs;
  for (const ClassFacts &Facts : Classes) {
    auto Unit =
        std::make_shared<UnitFacts>(Facts.Where.File, "arm64-apple-ios15.0");
    Unit->Classes = {Facts};
    Inputs.push_back({std::move(Unit)});
  }
  return llvm::cantFail(linkProgram(std::move(Inputs), std::move(Options)));
}

} // namespace objclayout::test

#endif
