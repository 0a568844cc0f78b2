#include "runtime/SizeClasses.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {

constexpr uint64_t NanoLimit = 256;

static SizeClass inSteps(uint64_t Request, uint64_t Step, StringRef Region,
                         StringRef Caveat = "") {
  return {std::max(Step, alignTo(Request, Step)), Step, Region, Caveat};
}

// libmalloc's szone_good_size, with the limits of thresholds.h.
static SizeClass magazine(const Machine &Target, uint64_t Request) {
  if (Request <= (Target.pointerSize() == 8 ? 1008 : 496))
    return inSteps(Request, 16, "tiny");
  if (Request <= (Target.runsOnMac() ? 32768 : 15360))
    return inSteps(Request, 512, "small");
  return inSteps(Request, Target.Triple.isX86() ? 4096 : 16384, "large",
                 Target.runsOnMac()
                     ? "a Mac may reuse a larger block, and rounds to 32 KiB "
                       "if it has 32 GiB of memory or more"
                     : "");
}

// libmalloc's _xzm_bin_sizes: above 128 bytes, four classes for each doubling.
static SizeClass xzone(uint64_t Request) {
  if (Request <= 128)
    return inSteps(Request, 16, "tiny");
  if (Request <= 32768)
    return inSteps(Request, bit_floor(Request - 1) / 4,
                   Request <= 4096 ? "tiny" : "small");
  return inSteps(Request, 16384, "large");
}

// glibc's request2size: a chunk is aligned, and begins with one word of size.
static SizeClass glibc(const Machine &Target, uint64_t Request) {
  constexpr uint64_t MmapThreshold = 131072;
  const uint64_t Word = Target.pointerSize(), Step = Target.objectAlignment();
  const uint64_t Chunk = std::max(4 * Word, alignTo(Request + Word, Step));
  return {Chunk - Word, Step, "heap",
          Chunk >= MmapThreshold
              ? "glibc may map whole pages for a block of this size"
              : ""};
}

SizeClass sizeClassFor(const Machine &Target, uint64_t Request) {
  if (Target.Malloc == Allocator::Glibc)
    return glibc(Target, Request);
  if (Target.Malloc == Allocator::Magazine)
    return magazine(Target, Request);
  if (Target.Malloc == Allocator::NanoOnXzone && Request <= NanoLimit)
    return inSteps(Request, 16, "nano");
  return xzone(Request);
}

} // namespace objclayout
