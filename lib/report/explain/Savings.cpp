// What a class or struct wastes, and what another order would and would not do.

#include "link/Placement.h"
#include "report/explain/Parts.h"
#include "savings/Advice.h"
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
  if (Class.Level != Certainty::Exact)
    return "What that frees depends on the true size.";
  if (Packed.Calloc >= Now.Calloc)
    return formatv("Both allocate {0}: it frees nothing.", Now.Calloc);
  return formatv(
      "That takes the allocation from {0} to {1}, freeing {2} bytes.",
      Now.Calloc, Packed.Calloc, Now.Calloc - Packed.Calloc);
}

static void addBestOrder(ClassExplanation &Lesson, const Saving &Best) {
  const ClassLayout &Class = Lesson.Class->withoutSystemSizes();
  Sentences &Lines = Lesson.Packing;
  Lesson.Packed = sizesFor(*Class.Target, Best.TightestSize);
  Lines.push_back(shrinkage(Class.Size, *Lesson.Packed));
  Lines.push_back(saving(Class, *Lesson.Packed));
  // Moves that no API would show are not worth reading.
  if (Lesson.Packed->Aligned == Class.Size.Aligned)
    return;
  if (Best.Size.Unaligned != Best.TightestSize)
    Lines.push_back(
        formatv("Fewer moves free as much, and end the ivars at {0}:",
                Best.Size.Unaligned));
  constexpr size_t MostSteps = 12;
  for (const Saving::Step &Step : ArrayRef(Best.Steps).take_front(MostSteps))
    Lines.push_back("  " + Step.Text);
  if (Best.Steps.size() > MostSteps)
    Lines.push_back("  and " +
                    counted(Best.Steps.size() - MostSteps, "more move"));
}

static void addAdvice(Sentences &Lines, const ClassLayout &Class,
                      Savings &Saved) {
  const std::vector<Advice> All = adviceFor(Class, Saved);
  for (const Advice &Each : All)
    Lines.push_back("Advice: " + Each.Message + ".");
  if (!All.empty())
    return;
  for (const IvarFacts &Ivar : Class.Facts->Ivars)
    if (!Ivar.BitWidth && Ivar.NarrowestSize && Ivar.NarrowestSize < Ivar.Size)
      Lines.push_back(formatv(
          "{0}: {1} could be a {2}-byte enum, but that is an API change.",
          Ivar.Name, Ivar.Type, Ivar.NarrowestSize));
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

void explainPacking(ClassExplanation &Lesson, Savings &Saved) {
  const ClassLayout &Class = *Lesson.Class;
  const ClassFacts &Facts = *Class.Facts;
  if (std::string Warning = overAligned(Class); !Warning.empty())
    Lesson.Warnings.push_back(std::move(Warning));
  if (!Class.OwnBytes) {
    Lesson.Packing.push_back(
        formatv("{0} {1} no ivars, so it has no waste.", Facts.Name,
                Facts.HasImplementation ? "adds" : "declares"));
    return;
  }
  Lesson.Packing.push_back(holesIn(Facts.Name, Lesson.Bytes));
  if (!Facts.HasImplementation)
    return;
  const std::optional<Saving> Best = Saved.bestOrder(Class);
  if (const std::optional<Obstacle> Cause = Saved.obstacle(Class))
    Lesson.Packing.push_back(
        formatv("Another order would free {0} bytes, but fix leaves the class "
                "alone: {1} ({2}).",
                Cause->Bytes, Cause->Reason, placeText(Cause->Where)));
  else if (Best)
    addBestOrder(Lesson, *Best);
  else if (Class.HoleBytes)
    Lesson.Packing.push_back("No smaller legal order of its ivars was found.");
  if (count_if(Facts.Ivars, [](const IvarFacts &Ivar) {
        return Ivar.IsSynthesized && holdsData(Ivar);
      }) > 1)
    Lesson.Packing.push_back("Clang sorts synthesized ivars by size, however "
                             "the @property lines are arranged.");
  addAdvice(Lesson.Packing, Class, Saved);
}

void explainPacking(StructExplanation &Lesson) {
  const FieldFacts &Struct = *Lesson.Struct;
  if (Struct.Kind == FieldFacts::Form::Union)
    for (const FieldFacts &Member : Struct.Members)
      Lesson.Packing.push_back(
          formatv("{0} ({1}) uses the first {2}.", Member.Name, Member.Type,
                  counted(divideCeil(Member.endInBits(), 8), "byte")));
  if (Struct.Kind != FieldFacts::Form::Struct || Struct.Members.empty())
    return;
  Lesson.Packing.push_back(holesIn(Lesson.Name, Lesson.Bytes));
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
    Lesson.Packing.push_back(formatv(
        "With its most aligned members first it would be {0} bytes.", Packed));
  else
    Lesson.Packing.push_back("No order of its members is smaller.");
}

} // namespace objclayout
