#include "link/Realize.h"
#include "link/Flags.h"
#include "link/Placement.h"
#include "link/SystemSizes.h"
#include "support/Plural.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {
namespace {

class Realizer {
public:
  Realizer(ClassLayout &Class, Program &Linked)
      : Class(Class), Facts(*Class.Facts), Linked(Linked) {}

  Realized run(const Parents &Above);

private:
  void inherit(ArrayRef<Realized> Candidates);
  void inherit(const OutsideClass &Super);
  void inherit(const SystemClass &Super);
  void inheritDoubt(const Realized &Super);
  void place();
  void placeAgain();
  uint64_t visibleSuperclassSize() const;
  /// Lowers the certainty to \p Level, unless it is that low already.
  void lower(Certainty Level, const Cause &Why);
  /// \p Guess must live as long as the program.
  void assume(const Assumption &Guess);
  void reject(const std::string &Reason);

  ClassLayout &Class;
  const ClassFacts &Facts;
  Program &Linked;
  const ClassLayout *Origin = nullptr;
};

} // namespace

Cause hiddenIvarsCause(StringRef Name) {
  return {.Reason = formatv("superclass {0} is not in the inputs and may hide "
                            "ivars",
                            Name),
          .Cure = "give --superclass-sizes the result of `objc-layout "
                  "snapshot`, or --link its binary, or add its sources"};
}

ClassFlags Parents::flags(const Machine &Target, StringRef Subclass) const {
  if (IsCycle)
    return unknownFlags(Target);
  if (Outside)
    return *Outside;
  if (Candidates.empty())
    return rootFlags(Target, Subclass);
  ClassFlags Flags = *Candidates.front().Layout;
  for (const Realized &Each : drop_begin(Candidates))
    Flags = commonFlags(Flags, *Each.Layout);
  return Flags;
}

void Realizer::lower(Certainty Level, const Cause &Why) {
  if (Level <= Class.Level)
    return;
  Class.Level = Level;
  Class.Why = Why;
  Origin = &Class;
}

void Realizer::assume(const Assumption &Guess) {
  if (none_of(Class.Assumptions, [&](const Assumption *Earlier) {
        return Earlier->isSameGuess(Guess);
      }))
    Class.Assumptions.push_back(&Guess);
  if (Class.Level < Certainty::Estimate)
    lower(Certainty::Estimate, Guess.cause());
}

void Realizer::reject(const std::string &Reason) {
  Linked.Problems.push_back({Severity::Error, Facts.Where, Reason});
  lower(Certainty::Unknown, {Reason, Facts.Where});
}

uint64_t Realizer::visibleSuperclassSize() const {
  const uint64_t Isa = Class.Target->pointerSize();
  return std::min(std::max(Facts.VisibleSuperclassSize, Isa),
                  Facts.InstanceStart);
}

void Realizer::inheritDoubt(const Realized &Super) {
  const ClassLayout &Parent = *Super.Layout;
  for (const Assumption *Guess : Parent.Assumptions)
    assume(*Guess);
  if (Parent.Level <= Class.Level)
    return;
  Cause Why = *Super.Origin->Why;
  if (Parent.Level == Certainty::Unknown) {
    const StringRef Source = Super.Origin->Facts->Name;
    Why.Reason =
        Super.Origin == &Parent
            ? formatv("superclass {0} is unknown: {1}", Source, Why.Reason)
                  .str()
            : formatv("superclass {0} descends from {1}, which is "
                      "unknown: {2}",
                      Facts.Superclass, Source, Why.Reason)
                  .str();
  }
  lower(Parent.Level, Why);
  Origin = Super.Origin;
  Class.HiddenSuperclass = Parent.HiddenSuperclass;
  if (Class.HiddenSuperclass.empty() && Origin->Facts->MayGrow)
    Class.HiddenSuperclass = Origin->Facts->Name;
}

void Realizer::inherit(ArrayRef<Realized> Candidates) {
  const auto SizeOf = [](const Realized &Each) {
    return Each.Layout->Size.Unaligned;
  };
  const auto [Least, Most] = std::ranges::minmax(Candidates, {}, SizeOf);
  Class.Super = Least.Layout;
  Least.Layout->Subclasses.push_back(&Class);
  Class.InheritedSize = SizeOf(Least);
  Class.System = Least.Layout->System;
  for (const Realized &Each : Candidates)
    inheritDoubt(Each);

  if (Class.Target->Family == RuntimeFamily::Gcc)
    Class.InheritedSize = visibleSuperclassSize();
  else if (SizeOf(Least) != SizeOf(Most))
    lower(Certainty::LowerBound,
          {formatv("superclass {0} is {1} bytes in {2} and {3} bytes in {4}",
                   Facts.Superclass, SizeOf(Least),
                   placeText({Least.Layout->Unit->File}), SizeOf(Most),
                   placeText({Most.Layout->Unit->File})),
           {},
           "analyse one program at a time"});
}

void Realizer::inherit(const OutsideClass &Super) {
  Class.OutsideSuper = &Super;
  Class.InheritedSize = visibleSuperclassSize();
  // With fragile ivars the header has to show them all.
  if (Class.Target->Family == RuntimeFamily::Gcc)
    return;
  // A binary's instanceStart includes padding, so only a header can object.
  const uint64_t Least =
      Class.Unit->IsBinary ? Class.Target->pointerSize() : Class.InheritedSize;
  if (Super.Measured && *Super.Size < Least) {
    Linked.Problems.push_back(
        {Severity::Error, Super.Measured->Where,
         formatv("{0} cannot be {1} bytes: its header shows {2} on {3}",
                 Super.Name, *Super.Size, Least, Class.Target->archName())});
  } else if (Super.Size) {
    Class.InheritedSize = *Super.Size;
    return;
  } else if (Super.System && Super.System->UnalignedSize >= Least) {
    inherit(*Super.System);
    return;
  }
  lower(Certainty::LowerBound, hiddenIvarsCause(Super.Name));
  Class.HiddenSuperclass = Super.Name;
}

void Realizer::inherit(const SystemClass &Super) {
  Class.System = &Super;
  Class.InheritedSize = Super.UnalignedSize;
  if (Super.Level == Certainty::Exact)
    return;
  assume(Linked.Assumptions.emplace_back(
      systemSizeAssumption(Super, Facts.Where)));
  if (Super.Level == Certainty::LowerBound) {
    lower(Certainty::LowerBound, systemBoundCause(Super));
    Class.HiddenSuperclass = Super.Name;
  }
}

void Realizer::placeAgain() {
  Class.Facts = &Linked.Replaced.emplace_back(
      placedAfter(Facts, Class.InheritedSize, *Class.Target));
}

void Realizer::place() {
  if (Class.Target->Family == RuntimeFamily::Gcc)
    return;
  if (Class.Target->Family == RuntimeFamily::Libobjc2) {
    // objc_compute_ivar_offsets lays the ivars out again at load. Only plain
    // ones land where a compiler would put them.
    for (const IvarFacts &Ivar : Facts.Ivars)
      if (Ivar.BitWidth || Ivar.PlacedAlignment != Ivar.Alignment ||
          Ivar.Alignment > Class.Target->pointerSize())
        lower(Certainty::Unknown,
              {"where libobjc2 puts a bit-field or a specially aligned ivar "
               "is not modelled",
               Ivar.Where});
    placeAgain();
    return;
  }
  Class.Slide =
      slideFor(Facts.InstanceStart, slideAlignment(Facts), Class.InheritedSize);
  // The unseen @implementation may see more of the superclass, and then packs
  // more tightly than a slide does.
  if (!Facts.HasImplementation && Class.Slide) {
    Class.Slide = 0;
    placeAgain();
  }
}

Realized Realizer::run(const Parents &Above) {
  if (Facts.Doubt)
    lower(Certainty::Unknown, *Facts.Doubt);
  for (const Assumption &Guess : Facts.Assumptions)
    assume(Guess);
  for (const Assumption *Guess : Above.Guesses)
    assume(*Guess);
  if (Above.IsCycle)
    reject(formatv("{0} inherits from itself through {1}", Facts.Name,
                   Facts.Superclass));
  else if (Above.Outside)
    inherit(*Above.Outside);
  else if (!Above.Candidates.empty())
    inherit(Above.Candidates);

  if (!Facts.HasImplementation)
    lower(Certainty::LowerBound,
          {formatv("{0} has no @implementation in the inputs", Facts.Name),
           Facts.Where, "add the file that implements it"});
  if (Facts.MayGrow)
    lower(Certainty::LowerBound, *Facts.MayGrow);

  // class_ro_t holds sizes in 32 bits, and word_align must not wrap them.
  const uint64_t Largest = UINT32_MAX - (Class.Target->pointerSize() - 1);
  const auto CheckSize = [&](uint64_t Size) {
    if (Class.Level != Certainty::Unknown && Size > Largest)
      reject(formatv("{0} is at least {1} bytes, too large for the runtime's "
                     "32-bit instanceSize",
                     Facts.Name, Size));
  };
  CheckSize(std::max(Facts.InstanceSize, Class.InheritedSize));
  if (Class.Level != Certainty::Unknown)
    place();
  CheckSize(Class.Facts->InstanceSize + Class.Slide);

  if (Class.Level == Certainty::Estimate && Class.Assumptions.size() > 1)
    Class.Why->Reason +=
        ", with " + counted(Class.Assumptions.size() - 1, "more assumption");
  if (Class.Level == Certainty::Unknown) {
    Class.InheritedSize = Class.Slide = 0;
    Class.HiddenSuperclass.clear();
    Class.Assumptions.clear();
    Class.System = nullptr;
  } else {
    measure(Class);
  }
  return {&Class, Origin};
}

Realized realize(ClassLayout &Class, const Parents &Above, Program &Linked) {
  return Realizer(Class, Linked).run(Above);
}

} // namespace objclayout
