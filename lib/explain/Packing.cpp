// What a class or struct wastes, and what another order would and would not do.

#include "explain/Parts.h"
#include "link/Placement.h"
#include "savings/Savings.h"
#include "support/Plural.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {

static std::string holesIn(StringRef Name, ArrayRef<Span> Bytes) {
  uint64_t Count = 0, Total = 0;
  for (const Span &Each : Bytes)
    if (!Each.IsInherited &&
        (Each.Kind == Span::Use::Hole || Each.Kind == Span::Use::Slide)) {
      ++Count;
      Total += Each.Size;
    }
  if (!Count)
    return formatv("{0} has no holes.", Name);
  return formatv("{0} has {1}, {2} in all.", Name, counted(Count, "hole"),
                 counted(Total, "byte"));
}

static std::string shrinkage(const Sizes &Now, const Sizes &Packed) {
  return formatv(
      "Rearranging takes the ivars from {0} to {1} bytes "
      "(class_getInstanceSize {2}).",
      Now.Unaligned, Packed.Unaligned,
      Now.Aligned == Packed.Aligned
          ? formatv("stays {0}", Now.Aligned).str()
          : formatv("{0} to {1}", Now.Aligned, Packed.Aligned).str());
}

static std::string saving(const ClassLayout &Class, const Sizes &Packed) {
  const Sizes &Now = Class.Size;
  if (Class.judgedLevel() != Certainty::Exact)
    return "What that frees depends on the true size.";
  if (Packed.Calloc >= Now.Calloc)
    return formatv("Both allocate {0}: it frees nothing.", Now.Calloc);
  return formatv(
      "That takes the allocation from {0} to {1}, freeing {2} bytes.",
      Now.Calloc, Packed.Calloc, Now.Calloc - Packed.Calloc);
}

static void addBestOrder(ClassExplanation &Explained, const Saving &Best) {
  const ClassLayout &Class = Explained.Class->withoutSystemSizes();
  Sentences &Lines = Explained.Packing;
  Explained.Packed = sizesFor(*Class.Target, Best.TightestSize);
  Lines.push_back(shrinkage(Class.Size, *Explained.Packed));
  Lines.push_back(saving(Class, *Explained.Packed));
  // Moves that no API would show are not worth reading.
  if (Explained.Packed->Aligned == Class.Size.Aligned)
    return;
  if (Best.Size.Unaligned != Best.TightestSize)
    Lines.push_back(formatv(
        "Ending them at {0} gives the same allocation, and takes fewer moves:",
        Best.Size.Unaligned));
  constexpr size_t MostSteps = 12;
  for (const Saving::Step &Step : ArrayRef(Best.Steps).take_front(MostSteps))
    Lines.push_back("  " + Step.Text);
  if (Best.Steps.size() > MostSteps)
    Lines.push_back("  and " +
                    counted(Best.Steps.size() - MostSteps, "more move"));
}

static std::string overAligned(const ClassLayout &Class) {
  const unsigned Promised = Class.Target->objectAlignment();
  for (const IvarFacts &Ivar : Class.Facts->Ivars)
    if (Ivar.PlacedAlignment > Promised)
      return formatv("{0} needs {1}-byte alignment, but +alloc promises only "
                     "{2}: code that relies on it may crash.",
                     Ivar.Name, Ivar.PlacedAlignment, Promised);
  return "";
}

void explainPacking(ClassExplanation &Explained, Savings &Saved) {
  const ClassLayout &Class = *Explained.Class;
  const ClassFacts &Facts = *Class.Facts;
  if (std::string Warning = overAligned(Class); !Warning.empty())
    Explained.Warnings.push_back(std::move(Warning));
  if (!Class.OwnBytes) {
    Explained.Packing.push_back(
        formatv("{0} {1} no ivars, so it has no waste.", Facts.Name,
                Facts.HasImplementation ? "adds" : "declares"));
    return;
  }
  Explained.Packing.push_back(holesIn(Facts.Name, Explained.Bytes));
  if (!Facts.HasImplementation)
    return;
  const std::optional<Saving> Best = Saved.bestOrder(Class);
  if (const std::optional<Obstacle> Cause = Saved.obstacle(Class))
    Explained.Packing.push_back(
        formatv("Another order would free {0} bytes, but fix leaves the class "
                "alone: {1} ({2}).",
                Cause->Bytes, Cause->Reason, placeText(Cause->Where)));
  else if (Best)
    addBestOrder(Explained, *Best);
  else if (Class.HoleBytes)
    Explained.Packing.push_back(
        "No smaller legal order of its ivars was found.");
  if (count_if(Facts.Ivars, [](const IvarFacts &Ivar) {
        return Ivar.IsSynthesized && holdsData(Ivar);
      }) > 1)
    Explained.Packing.push_back("The order of the @property lines plays no "
                                "part: Clang sorts their ivars by size.");
}

void explainPacking(StructExplanation &Explained) {
  const FieldFacts &Struct = *Explained.Struct;
  if (Struct.Kind == FieldFacts::Form::Union)
    for (const FieldFacts &Member : Struct.Members)
      Explained.Packing.push_back(
          formatv("{0} ({1}) uses the first {2}.", Member.Name, Member.Type,
                  counted(divideCeil(Member.endInBits(), 8), "byte")));
  if (Struct.Kind != FieldFacts::Form::Struct || Struct.Members.empty())
    return;
  Explained.Packing.push_back(holesIn(Explained.Name, Explained.Bytes));
  // Members that fill their alignment leave no hole when the most aligned come
  // first, so their sizes simply add up.
  uint64_t Total = 0;
  for (const FieldFacts &Member : Struct.Members) {
    if (Member.BitWidth || Member.Size % Member.PlacedAlignment)
      return;
    Total += Member.Size;
  }
  const uint64_t Packed = alignTo(Total, Struct.Alignment);
  if (Packed < Struct.Size)
    Explained.Packing.push_back(formatv(
        "With its most aligned members first it would be {0} bytes.", Packed));
  else
    Explained.Packing.push_back("No order of its members is smaller.");
}

} // namespace objclayout
