#include "link/ByteMap.h"
#include "link/Cursor.h"
#include "link/Placement.h"
#include "runtime/SizeClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <ranges>

using namespace llvm;

namespace objclayout {

using Use = Span::Use;

bool Span::isWaste() const {
  return is_contained(
      {Use::Hole, Use::Slide, Use::TailPadding, Use::Rounding, Use::Slack},
      Kind);
}

StringRef spanKindName(Use Kind) {
  constexpr StringRef Names[] = {"header",      "isa",      "inherited",
                                 "hidden",      "ivar",     "bit-fields",
                                 "hole",        "slide",    "tail-padding",
                                 "extra-bytes", "rounding", "slack"};
  return Names[static_cast<size_t>(Kind)];
}

static std::string labelOf(const FieldFacts &Field) {
  if (Field.BitWidth)
    return Field.Name + ":" + std::to_string(*Field.BitWidth);
  return Field.Name.empty() ? "(anonymous)" : Field.Name;
}

static std::string alignmentRule(const FieldFacts &Field) {
  if (Field.BitWidth)
    return (labelOf(Field) + " may not cross a " + Twine(Field.Size) +
            "-byte boundary")
        .str();
  const char *Source = "";
  if (Field.PlacedAlignment != Field.Alignment)
    Source = ", by an attribute or #pragma pack";
  else if (Field.Kind == FieldFacts::Form::Vector)
    Source = ", as a vector";
  return (labelOf(Field) + " needs " + Twine(Field.PlacedAlignment) +
          "-byte alignment" + Source)
      .str();
}

namespace {

/// Appends spans, each beginning where the last one ended.
class Mapper {
public:
  explicit Mapper(int64_t Start) : Reached(Start) {}

  void addClass(const ClassLayout &Class, uint64_t Limit);
  void addFolded(const ClassLayout &Class);
  void addAncestors(const ClassLayout &Class);
  void addHeader();
  void reserve(size_t Count) { Spans.reserve(Count); }
  void addTail(const ClassLayout &Class);
  void addMembers(const FieldFacts &Struct, uint64_t Limit);
  std::vector<Span> take() { return std::move(Spans); }

private:
  Span &add(Use Kind, uint64_t End, std::string Label, std::string Note = "");
  /// Like add, but leaves an empty span out.
  void fill(Use Kind, uint64_t End, StringRef Label, const Twine &Note);
  void addIsa(const Machine &Target, uint64_t Limit);
  void addLeadingGap(const ClassLayout &Class, uint64_t Limit);
  /// The fields' offsets count from \p Base. Nothing goes beyond \p Limit.
  template <typename Range>
  void addFields(const Range &Fields, uint64_t Base, uint64_t Limit);
  void addField(const FieldFacts &Field, uint64_t End, bool JoinsRun);

  std::vector<Span> Spans;
  int64_t Reached;
  const ClassFacts *Declaring = nullptr;
  StringRef Owner;
  bool IsInherited = false;
};

} // namespace

Span &Mapper::add(Use Kind, uint64_t End, std::string Label, std::string Note) {
  const uint64_t Size = std::max<int64_t>(End, Reached) - Reached;
  Spans.push_back({.Kind = Kind,
                   .Offset = Reached,
                   .Size = Size,
                   .Label = std::move(Label),
                   .Note = std::move(Note),
                   .Owner = Owner,
                   .IsInherited = IsInherited});
  Reached += Size;
  return Spans.back();
}

void Mapper::fill(Use Kind, uint64_t End, StringRef Label, const Twine &Note) {
  if (static_cast<int64_t>(End) > Reached)
    add(Kind, End, Label.str(), Note.str());
}

void Mapper::addField(const FieldFacts &Field, uint64_t End, bool JoinsRun) {
  if (JoinsRun) {
    Span &Run = Spans.back();
    Reached = std::max<int64_t>(End, Reached);
    Run.Size = Reached - Run.Offset;
    Run.Label += ", " + labelOf(Field);
    Run.Fields.push_back(&Field);
    return;
  }
  const bool IsIsa = Reached == 0 && Declaring && Field.Name == "isa";
  const Use Kind = Field.BitWidth ? Use::BitFields : Use::Ivar;
  Span &Added = add(IsIsa ? Use::Isa : Kind, End, labelOf(Field));
  Added.Type = Field.Type;
  Added.Class = Declaring;
  Added.Fields.push_back(&Field);
  if (Field.Kind == FieldFacts::Form::Struct && !Field.Members.empty()) {
    Mapper Inner(Added.Offset);
    Inner.addMembers(Field, Reached);
    Added.Parts = Inner.take();
  }
}

template <typename Range>
void Mapper::addFields(const Range &Fields, uint64_t Base, uint64_t Limit) {
  bool InRun = false, AfterUnnamed = false;
  for (const FieldFacts &Field : Fields) {
    if (!holdsData(Field)) {
      AfterUnnamed |= !isTerminator(Field);
      continue;
    }
    const FieldExtent Extent =
        FieldExtent{.End = uint64_t(Reached)}.next(Field, Base, Limit);
    if (Extent.holeSize()) {
      const bool IsByRule = Field.BitWidth
                                ? !AfterUnnamed
                                : Extent.holeSize() < Field.PlacedAlignment;
      add(Use::Hole, Extent.Begin, "hole",
          IsByRule       ? alignmentRule(Field)
          : AfterUnnamed ? "skipped by an unnamed bit-field"
                         : "left by the compiler before " + labelOf(Field));
      InRun = false;
    }
    addField(Field, Extent.End, InRun && Field.BitWidth);
    InRun = Field.BitWidth.has_value();
    AfterUnnamed = false;
  }
}

void Mapper::addMembers(const FieldFacts &Struct, uint64_t Limit) {
  if (Struct.Kind != FieldFacts::Form::Struct || Struct.Members.empty()) {
    addField(Struct, Limit, false);
    return;
  }
  addFields(Struct.Members, Reached, Limit);
  fill(Use::TailPadding, Limit, "tail padding",
       "the struct's size is a multiple of " + Twine(Struct.Alignment));
}

/// Explains a gap before the first ivar that its own alignment does not.
void Mapper::addLeadingGap(const ClassLayout &Class, uint64_t Limit) {
  const ClassFacts &Facts = *Class.Facts;
  const uint64_t Start = std::min(Facts.InstanceStart + Class.Slide, Limit);
  const uint64_t Alignment =
      Facts.Ivars.empty() ? 1 : Facts.Ivars.front().PlacedAlignment;
  if (Class.Target->Family == RuntimeFamily::Gcc ||
      static_cast<int64_t>(Start - Alignment) < Reached)
    return;
  const IvarFacts *Most = mostAlignedIvar(Facts);
  if (Class.Slide && Most)
    fill(Use::Slide, Start, "slide gap",
         "the slide is a multiple of " + Twine(Most->Alignment) +
             ", the alignment of " + labelOf(*Most));
  else
    fill(Use::Hole, Start, "hole",
         "compiled for a larger superclass; ivars never slide back");
}

void Mapper::addClass(const ClassLayout &Class, uint64_t Limit) {
  Declaring = Class.Facts;
  Owner = Class.Facts->Name;
  addLeadingGap(Class, Limit);
  addFields(Class.Facts->Ivars, Class.Slide, Limit);
  if (Class.Target->Family != RuntimeFamily::Gcc)
    fill(Use::Hole, Limit, "hole", "skipped by an unnamed bit-field");
  IsInherited = false;
}

void Mapper::addIsa(const Machine &Target, uint64_t Limit) {
  add(Use::Isa, std::min<uint64_t>(Target.pointerSize(), Limit), "isa").Type =
      "Class";
}

void Mapper::addFolded(const ClassLayout &Class) {
  if (Class.Facts->Superclass.empty())
    return;
  Owner = Class.Facts->Superclass;
  IsInherited = true;
  addIsa(*Class.Target, Class.InheritedSize);
  if (const SystemClass *System = Class.System)
    fill(Use::Hidden, std::min(System->UnalignedSize, Class.InheritedSize),
         "ivars of " + System->Name, "as on " + System->Release);
  if (Class.HiddenSuperclass.empty() || Class.System)
    fill(Use::Inherited, Class.InheritedSize, Owner, "inherited");
  else
    add(Use::Inherited, Class.InheritedSize, Owner.str(),
        "inherited; " + Class.HiddenSuperclass + " may hide more");
  IsInherited = false;
}

void Mapper::addAncestors(const ClassLayout &Class) {
  std::vector<const ClassLayout *> Chain{&Class};
  while (Chain.back()->Super)
    Chain.push_back(Chain.back()->Super);

  const ClassLayout &Top = *Chain.back();
  if (!Top.Facts->Superclass.empty()) {
    Owner = Top.Facts->Superclass;
    IsInherited = true;
    addIsa(*Top.Target, Top.InheritedSize);
    const std::string Label = "ivars of " + Owner.str();
    if (Top.HiddenSuperclass.empty())
      fill(Use::Hidden, Top.InheritedSize, Label, "and of its superclasses");
    else
      add(Use::Hidden, Top.InheritedSize, Label,
          "size not known; later offsets may be larger");
  }
  for (size_t I = Chain.size() - 1; I != 0; --I) {
    IsInherited = true;
    addClass(*Chain[I], Chain[I - 1]->InheritedSize);
  }
  IsInherited = false;
}

void Mapper::addHeader() {
  fill(Use::Header, 0, "header", "the retain count, in front of the object");
}

void Mapper::addTail(const ClassLayout &Class) {
  const Machine &Target = *Class.Target;
  const Sizes &Size = Class.Size;
  const uint64_t Header = Target.headerSize();
  Owner = "";
  fill(Use::TailPadding, Size.Aligned, "tail padding",
       Target.Family == RuntimeFamily::Gcc
           ? "the size is a multiple of the largest alignment"
           : "the instance size is a multiple of " +
                 Twine(Target.pointerSize()));
  fill(Use::ExtraBytes, Size.Aligned + Target.ExtraBytes, "extra bytes",
       "at object_getIndexedIvars()");
  fill(Use::Rounding, Size.Instance - Header, "runtime rounding",
       Size.Instance == 16 ? "an object is at least 16 bytes"
                           : "the request is a multiple of 16");
  fill(Use::Slack, Size.Calloc - Header, "allocator slack",
       Target.allocatorName() + "'s blocks of this size are " +
           Twine(sizeClassFor(Target, Size.Instance).Step) + " bytes apart");
}

[[maybe_unused]] static uint64_t totalSize(ArrayRef<Span> Spans) {
  uint64_t Total = 0;
  for (const Span &Each : Spans)
    Total += Each.Size;
  return Total;
}

std::vector<Span> byteMap(const ClassLayout &Class, Inheritance Detail) {
  if (Class.Level == Certainty::Unknown)
    return {};
  Mapper Map(-static_cast<int64_t>(Class.Target->headerSize()));
  Map.reserve(2 * Class.Facts->Ivars.size() + 6);
  Map.addHeader();
  Detail == Inheritance::Folded ? Map.addFolded(Class)
                                : Map.addAncestors(Class);
  Map.addClass(Class, Class.Size.Unaligned);
  Map.addTail(Class);
  std::vector<Span> Spans = Map.take();
  assert(totalSize(Spans) == Class.Size.Calloc && "a byte has no label");
  return Spans;
}

std::vector<Span> byteMap(const FieldFacts &Struct) {
  Mapper Map(0);
  Map.addMembers(Struct, Struct.Size);
  std::vector<Span> Spans = Map.take();
  assert(totalSize(Spans) == Struct.Size && "a byte has no label");
  return Spans;
}

uint64_t wasteOf(const ClassLayout &Class) {
  if (Class.Level == Certainty::Unknown || !Class.OwnBytes)
    return 0;
  if (!isComplete(Class.Level))
    return Class.HoleBytes - ivarExtents(Class).front().holeSize();
  const uint64_t Used = Class.Size.Unaligned + Class.Target->ExtraBytes;
  return Class.HoleBytes + std::max(Class.Size.Calloc, Used) - Used;
}

std::optional<uint64_t> bytesToSmallerClass(const ClassLayout &Class) {
  if (!isComplete(Class.withoutSystemSizes().Level))
    return std::nullopt;
  const Machine &Target = *Class.Target;
  const auto Smaller = std::views::iota(
      uint64_t(Target.pointerSize()),
      std::max<uint64_t>(Class.Size.Unaligned, Target.pointerSize()));
  const auto FirstAsLarge =
      std::ranges::partition_point(Smaller, [&](uint64_t Size) {
        return sizesFor(Target, Size).Calloc < Class.Size.Calloc;
      });
  if (FirstAsLarge == Smaller.begin())
    return std::nullopt;
  return Class.Size.Unaligned - *std::ranges::prev(FirstAsLarge);
}

} // namespace objclayout
