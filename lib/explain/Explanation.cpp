#include "advise/Advisor.h"
#include "explain/Parts.h"
#include "link/Placement.h"
#include "link/Realize.h"
#include "link/SystemSizes.h"
#include "pack/Saving.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

std::string declarationOf(const Span &Bytes) {
  if (!Bytes.Class)
    return "";
  const auto &Ivar = static_cast<const IvarFacts &>(*Bytes.Fields.front());
  if (!Ivar.IsSynthesized && !Ivar.Block)
    return "";
  const StringRef How =
      Ivar.IsSynthesized ? "@property"
                         : sectionName(Bytes.Class->Blocks[*Ivar.Block].Kind);
  // The title has the class's folder; repeating it would swamp the map.
  return (How + ", " + sys::path::filename(Ivar.Where.File) + ":" +
          Twine(Ivar.Where.Line))
      .str();
}

static void fillIn(ClassExplanation &Explained, Ancestor Start,
                   const Program &Linked) {
  std::vector<Ancestor> Chain;
  for (Ancestor Each = Start; Each; Each = Each.super())
    Chain.push_back(Each);
  for (const Ancestor &Each : drop_begin(Chain))
    Explained.Ancestors.push_back(Each.name());

  const ClassLayout &Class = *Explained.Class;
  if (Class.Level == Certainty::Unknown)
    return;
  Explained.Bytes = byteMap(Class, Inheritance::ByClass);
  explainSlide(Explained);
  explainSizes(Explained);
  explainAlloc(Explained, Chain, Linked);
  explainIsa(Explained);
  Explained.CStruct =
      asCStruct(Class.Facts->Name + "_IMPL", Explained.Bytes,
                Class.Size.Aligned, Class.Target->pointerSize());
}

/// What is measured, or else the most that any subclass's headers show.
static uint64_t leastSize(const OutsideClass &Class, const Program &Linked) {
  uint64_t Size = Class.Target->pointerSize();
  for (const ClassLayout &Each : Linked.Layouts)
    if (Each.OutsideSuper == &Class && !Each.Unit->IsBinary)
      Size = std::max(Size, Each.InheritedSize);
  return std::max(Size, Class.System ? Class.System->UnalignedSize
                                     : Class.Size.value_or(0));
}

/// An outside class is shown as a root: an isa, and the rest in one piece.
static ClassFacts madeUpFacts(const OutsideClass &Class, uint64_t Size) {
  const uint64_t Word = Class.Target->pointerSize();
  ClassFacts Facts{.Name = Class.Name, .InstanceSize = Size};
  if (Class.Measured)
    Facts.Where = Class.Measured->Where;
  Facts.Ivars.push_back(
      {{"isa", "Class", FieldFacts::Form::Pointer, 0, Word, Word, Word}});
  if (Size > Word)
    Facts.Ivars.push_back({{.Name = "(its ivars)",
                            .OffsetInBits = 8 * Word,
                            .Size = Size - Word}});
  return Facts;
}

static ClassExplanation explainOutside(const OutsideClass &Class,
                                       const Program &Linked) {
  const uint64_t Size = leastSize(Class, Linked);
  auto Owned = std::make_unique<ClassExplanation::MadeUpClass>();
  Owned->Facts = madeUpFacts(Class, Size);
  Owned->Unit.Triple = Class.Target->Triple.str();

  ClassLayout &Layout = Owned->Layout;
  static_cast<ClassFlags &>(Layout) = Class;
  Layout.Facts = &Owned->Facts;
  Layout.Unit = &Owned->Unit;
  Layout.Target = Class.Target;
  if (Class.System && Class.System->UnalignedSize == Size) {
    Layout.System = &*Class.System;
    Layout.Level = Class.System->Level;
    if (Layout.Level != Certainty::Exact) {
      Owned->Facts.Assumptions = {systemSizeAssumption(*Class.System, {})};
      Layout.Assumptions = {&Owned->Facts.Assumptions.front()};
      Layout.Why = Layout.Level == Certainty::Estimate
                       ? Layout.Assumptions.front()->cause()
                       : Cause{"the table counts only some of its ivars"};
    }
  } else if (Class.Size != Size) {
    Layout.Level = Certainty::LowerBound;
    Layout.Why = hiddenIvarsCause(Class.Name);
    Layout.Why->Reason =
        Class.Name + " is not in the inputs and may hide ivars";
  }
  measure(Layout);

  ClassExplanation Explained{.Class = &Layout, .Owned = std::move(Owned)};
  fillIn(Explained, {.Outside = &Class}, Linked);
  // Only now, as its bytes are mapped like those of a root.
  if (!Explained.Ancestors.empty())
    Explained.Owned->Facts.Superclass = Explained.Ancestors.front();
  return Explained;
}

/// The listed definitions, or else those that only supply superclasses.
static std::vector<const ClassLayout *> definitionsOf(const Program &Linked,
                                                      StringRef Name) {
  std::vector<const ClassLayout *> Found;
  for (const ClassLayout *Class : Linked.Listed)
    if (Class->Facts->Name == Name)
      Found.push_back(Class);
  if (Found.empty()) {
    for (const ClassLayout &Class : Linked.Layouts)
      if (Class.Facts->Name == Name)
        Found.push_back(&Class);
    sortAndMerge(Found);
  }
  return Found;
}

static void addStructs(Explanation &Explained, const Program &Linked,
                       StringRef Name) {
  for (const LinkInput &Input : Linked.Inputs) {
    if (!Input.Unit->Struct)
      continue;
    const FieldFacts &Struct = *Input.Unit->Struct;
    const Machine Target{Triple(Input.Unit->Triple)};
    const std::string Arch = Target.archName();
    if (any_of(Explained.Structs, [&](const StructExplanation &Known) {
          return Known.Arch == Arch && *Known.Struct == Struct;
        }))
      continue;
    StructExplanation Added{Name.str(), &Struct, Arch, byteMap(Struct)};
    explainPacking(Added);
    Added.CStruct =
        asCStruct(Name, Added.Bytes, Struct.Size, Target.pointerSize());
    Explained.Structs.push_back(std::move(Added));
  }
}

Explanation explain(const Program &Linked, Advisor &Advised, StringRef Name) {
  Explanation Explained;
  for (const ClassLayout *Class : definitionsOf(Linked, Name))
    fillIn(Explained.Classes.emplace_back(ClassExplanation{Class}), {Class},
           Linked);
  for (ClassExplanation &Each : Explained.Classes)
    if (Each.Class->Level != Certainty::Unknown) {
      explainPacking(Each, Advised.savings());
      explainAdvice(Each, Advised);
    }
  for (const OutsideClass &Class : Linked.Outside)
    if (Class.Name == Name &&
        none_of(Explained.Classes, [&](const ClassExplanation &Known) {
          return Known.Class->Target == Class.Target;
        }))
      Explained.Classes.push_back(explainOutside(Class, Linked));
  if (Explained.empty())
    addStructs(Explained, Linked, Name);
  return Explained;
}

} // namespace objclayout
