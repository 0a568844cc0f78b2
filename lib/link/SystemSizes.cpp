#include "link/SystemSizes.h"
#include "link/Placement.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {

static constexpr StringLiteral Cure =
    "measure it with `objc-layout snapshot --run` on a Mac";

/// The sizes of \p Class if its system superclass had \p SystemSize bytes.
static Sizes sizesUnder(const ClassLayout &Class, uint64_t SystemSize) {
  SmallVector<const ClassFacts *> Chain;
  for (const ClassLayout *Each = &Class; Each; Each = Each->Super)
    Chain.push_back(Each->Facts);
  // When the system class itself is explained, it stands in as a root.
  if (Chain.back()->Name == Class.System->Name)
    Chain.pop_back();
  uint64_t Size = SystemSize;
  for (const ClassFacts *Facts : reverse(Chain))
    Size = Facts->InstanceSize +
           slideFor(Facts->InstanceStart, slideAlignment(*Facts), Size);
  return sizesFor(*Class.Target, Size);
}

std::optional<SizeRange> sizeRangeOf(const ClassLayout &Class) {
  if (Class.Level != Certainty::Estimate || !Class.System ||
      Class.System->Level != Certainty::Estimate)
    return std::nullopt;
  return SizeRange{sizesUnder(Class, Class.System->Least),
                   sizesUnder(Class, Class.System->Most)};
}

Assumption systemSizeAssumption(const SystemClass &System, const Place &Where) {
  const bool IsBound = System.Level == Certainty::LowerBound;
  return {.Kind = Assumption::Form::SystemSize,
          .Subject = System.Name,
          .Where = Where,
          .Claim = formatv("{0} is {1}{2} bytes, as on {3}", System.Name,
                           IsBound ? "at least " : "", System.UnalignedSize,
                           System.Release),
          .Cure = Cure.str(),
          .Size = System.UnalignedSize,
          .Release = System.Release};
}

Cause systemBoundCause(const SystemClass &System) {
  return {.Reason = formatv("superclass {0} hides ivars; it is at least {1} "
                            "bytes on {2}",
                            System.Name, System.UnalignedSize, System.Release),
          .Cure = Cure.str()};
}

void noteSystemSizes(Program &Linked) {
  for (const ClassLayout &Class : Linked.Layouts) {
    const SystemClass *System = Class.System;
    if (!System || !Class.OutsideSuper || System->Level != Certainty::Exact)
      continue;
    std::string Text = "the sizes of system classes are those of " +
                       System->Arch + " " + System->Release;
    if (const std::string Wanted = Class.Target->platformName();
        System->Platform != Wanted)
      Text +=
          ", and are taken to hold for " + Wanted + ", where they can differ";
    Problem Note{Severity::Note, {}, std::move(Text)};
    if (!is_contained(Linked.Problems, Note))
      Linked.Problems.push_back(std::move(Note));
  }
}

} // namespace objclayout
