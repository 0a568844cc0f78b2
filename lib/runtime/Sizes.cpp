#include "runtime/Sizes.h"
#include "runtime/SizeClasses.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {

// cache_t::setFastInstanceSize keeps the aligned size plus 8 under
// FAST_CACHE_ALLOC_MASK, which lost a bit in objc4-866.
uint64_t fastPathLimit(const Machine &Target) {
  if (Target.Family != RuntimeFamily::Apple || Target.pointerSize() != 8)
    return 0;
  const uint64_t Mask = Target.Objc4.getMajor() < 866 ? 0x1ff8 : 0x0ff8;
  return Mask - 8;
}

// objc_class::instanceSize, or what GNUstep's NSAllocateObject asks for.
static uint64_t requestFor(const Machine &Target, uint64_t Aligned) {
  const uint64_t Needed = Aligned + Target.ExtraBytes;
  if (Target.Family != RuntimeFamily::Apple)
    return Target.headerSize() + Needed;
  const bool IsFast = Aligned && Aligned <= fastPathLimit(Target);
  return std::max<uint64_t>(16, IsFast ? alignTo(Needed, 16) : Needed);
}

static uint64_t instanceAlignment(const Machine &Target) {
  return Target.Family == RuntimeFamily::Apple ? Target.pointerSize() : 1;
}

Sizes sizesFor(const Machine &Target, uint64_t UnalignedSize) {
  const uint64_t Aligned = alignTo(UnalignedSize, instanceAlignment(Target));
  const uint64_t Request = requestFor(Target, Aligned);
  return {UnalignedSize, Aligned, Request, sizeClassFor(Target, Request).Size};
}

Sizes leastSizesFrom(const Machine &Target, uint64_t UnalignedSize) {
  Sizes Least = sizesFor(Target, UnalignedSize);
  // The slow path does not round extra bytes up, so it can ask for less.
  const uint64_t FirstSlow = fastPathLimit(Target) + 1;
  if (UnalignedSize < FirstSlow) {
    const Sizes Slow = sizesFor(Target, FirstSlow);
    Least.Instance = std::min(Least.Instance, Slow.Instance);
    Least.Calloc = std::min(Least.Calloc, Slow.Calloc);
  }
  return Least;
}

uint64_t slideFor(uint64_t InstanceStart, uint64_t MaxAlignment,
                  uint64_t SuperclassSize) {
  if (InstanceStart >= SuperclassSize)
    return 0;
  return alignTo(SuperclassSize - InstanceStart,
                 std::max<uint64_t>(1, MaxAlignment));
}

uint64_t roomLeft(const Machine &Target, uint64_t UnalignedSize) {
  const uint64_t Block = sizesFor(Target, UnalignedSize).Calloc;
  // The GCC runtime counts the struct's tail padding, which is at least this.
  const uint64_t Grain = Target.Family == RuntimeFamily::Gcc
                             ? Target.pointerSize()
                             : instanceAlignment(Target);
  uint64_t Largest =
      alignDown(Block - Target.headerSize() - Target.ExtraBytes, Grain);
  // Rounding to 16 overflows a block that is no multiple of 16, as glibc's are.
  while (Largest > UnalignedSize && sizesFor(Target, Largest).Calloc > Block)
    Largest -= Grain;
  return std::max(Largest, UnalignedSize) - UnalignedSize;
}

} // namespace objclayout
