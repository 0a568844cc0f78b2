// The slide and the four sizes, each with its working.

#include "explain/Parts.h"
#include "link/Placement.h"
#include "link/SystemSizes.h"
#include "runtime/SizeClasses.h"
#include "support/Plural.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {

void explainSlide(ClassExplanation &Explained) {
  const ClassLayout &Class = *Explained.Class;
  const ClassFacts &Facts = *Class.Facts;
  if (Facts.Superclass.empty() || !Facts.HasImplementation ||
      Class.Target->Family != RuntimeFamily::Apple)
    return;
  Sentences &Lines = Explained.Slide;
  const bool IsOpen = !Class.HiddenSuperclass.empty();
  Lines.push_back(formatv("{0} was compiled to start at {1}, and {2} ends at "
                          "{3}{4}.",
                          Facts.Name, Facts.InstanceStart, Facts.Superclass,
                          Class.InheritedSize, IsOpen ? " or later" : ""));
  if (Class.Slide) {
    const IvarFacts *Most = mostAlignedIvar(Facts);
    Lines.push_back(formatv("The compiler could not see all of {0}'s ivars, so "
                            "the runtime slides the class at launch:",
                            Facts.Superclass));
    Lines.push_back(formatv(
        "slide = {0} - {1}{2} = {3}", Class.InheritedSize, Facts.InstanceStart,
        Most ? formatv(", rounded up to a multiple of {0} (the alignment of "
                       "{1})",
                       Most->Alignment, Most->Name)
                   .str()
             : "",
        Class.Slide));
  } else if (!IsOpen) {
    Lines.push_back("They do not overlap, so nothing slides.");
  }
  if (IsOpen)
    Lines.push_back(formatv("At launch the runtime slides the ivars past "
                            "whatever {0} hides.",
                            Class.HiddenSuperclass));
}

static std::string unalignedArithmetic(const ClassLayout &Class) {
  if (Class.Target->Family == RuntimeFamily::Gcc)
    return "the struct's size, with its tail padding";
  if (Class.Slide)
    return formatv("{0} as compiled + {1} of slide", Class.Facts->InstanceSize,
                   Class.Slide);
  return "where the last ivar ends";
}

static std::string requestArithmetic(const ClassLayout &Class) {
  const Machine &Target = *Class.Target;
  std::string Text = std::to_string(Class.Size.Aligned);
  if (Target.ExtraBytes)
    Text += formatv(" + {0} extra", Target.ExtraBytes);
  if (Target.Family != RuntimeFamily::Apple)
    return formatv("{0} + {1} of header", Text, Target.headerSize());
  if (Class.Size != sizesFor(Target, Class.Size.Unaligned))
    return "the least that a class of this size or more asks for";
  if (Class.Size.Aligned <= fastPathLimit(Target))
    return Text + " rounded up to a multiple of 16 (fast path)";
  return formatv("the larger of 16 and {0} (slow path)", Text);
}

static std::string fromTo(uint64_t Least, uint64_t Most) {
  return Least == Most ? std::to_string(Least)
                       : formatv("{0} to {1}", Least, Most).str();
}

void explainSizes(ClassExplanation &Explained) {
  const ClassLayout &Class = *Explained.Class;
  const Machine &Target = *Class.Target;
  const Sizes &Size = Class.Size;
  const bool IsApple = Target.Family == RuntimeFamily::Apple;
  const SizeClass Block = sizeClassFor(Target, Size.Instance);
  Explained.SizeSteps = {
      {"unalignedInstanceSize", Size.Unaligned, unalignedArithmetic(Class),
       IsApple ? "class_ro_t.instanceSize" : "objc_class.instance_size"},
      {"alignedInstanceSize", Size.Aligned,
       IsApple ? formatv("{0} rounded up to a multiple of {1}", Size.Unaligned,
                         Target.pointerSize())
                     .str()
               : "the same: this runtime does not round",
       "class_getInstanceSize()"},
      {"instanceSize", Size.Instance, requestArithmetic(Class),
       IsApple ? "the argument of calloc()" : "the request to malloc"},
      {"callocSize", Size.Calloc,
       formatv("{0} in {1}'s {2} blocks, {3} bytes apart", Size.Instance,
               Target.allocatorName(), Block.Region, Block.Step),
       Target.Malloc == Allocator::Glibc ? "malloc_usable_size()"
                                         : "malloc_size()"}};

  if (const std::optional<SizeRange> Range = sizeRangeOf(Class)) {
    Explained.SizeNotes.push_back(formatv(
        "{0} may be {1} bytes, which gives an allocation of {2}.",
        Class.System->Name, fromTo(Class.System->Least, Class.System->Most),
        fromTo(Range->Least.Calloc, Range->Most.Calloc)));
  } else if (isComplete(Class.Level)) {
    const uint64_t Room = roomLeft(Target, Size.Unaligned);
    const uint64_t Next = sizeClassFor(Target, Size.Calloc + 1).Size;
    Explained.RoomLeft = Room;
    Explained.SizeNotes.push_back(formatv(
        "Room left: {0}. With more than that it would be allocated {1}.",
        counted(Room, "byte"), Next));
  } else {
    Explained.SizeNotes.push_back(
        "The room left before the next size class needs the true size.");
  }
  if (!Block.Caveat.empty())
    Explained.SizeNotes.push_back(formatv("Note: {0}.", Block.Caveat));
}

} // namespace objclayout
