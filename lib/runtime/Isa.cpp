#include "runtime/Isa.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {
namespace {

/// Appends fields to a layout, from the lowest bit.
class IsaBuilder {
public:
  IsaBuilder(StringRef Name, const Machine &Target)
      : Layout{.Name = Name}, IsOld(Target.Objc4.getMajor() < 818) {
    add("nonpointer", 1, "this word is more than a class pointer", 1);
    add("has_assoc", 1, "has had associated objects", 0);
  }

  IsaBuilder &classBits(StringRef Name, unsigned Width, StringRef Meaning) {
    Layout.ClassMask = maskTrailingOnes<uint64_t>(Width) << NextBit;
    return add(Name, Width, Meaning, std::nullopt);
  }
  IsaBuilder &magic(unsigned Width, uint64_t Value) {
    return add("magic", Width, "lets a debugger tell an isa from junk", Value);
  }
  IsaBuilder &destructor() {
    return add("has_cxx_dtor", 1, "dealloc must run .cxx_destruct", {});
  }
  IsaBuilder &weak() {
    return add("weakly_referenced", 1, "has had __weak references", 0);
  }
  IsaBuilder &spare() {
    return IsOld ? add("deallocating", 1, "dealloc has begun", 0)
                 : add("unused", 1, "", 0);
  }
  IsaLayout retainCount(unsigned Width) {
    add("has_sidetable_rc", 1, "part of the retain count is elsewhere", 0);
    add("extra_rc", Width,
        IsOld ? "the retain count, less one" : "the retain count",
        IsOld ? 0 : 1);
    return Layout;
  }

private:
  IsaBuilder &add(StringRef Name, unsigned Width, StringRef Meaning,
                  std::optional<uint64_t> Initial) {
    Layout.Fields.push_back({Name, NextBit, Width, Meaning, Initial});
    NextBit += Width;
    return *this;
  }

  IsaLayout Layout;
  bool IsOld;
  unsigned NextBit = 0;
};

} // namespace

static IsaLayout packed(StringRef Name, const Machine &Target,
                        unsigned ClassBits, uint64_t Magic) {
  return IsaBuilder(Name, Target)
      .destructor()
      .classBits("shiftcls", ClassBits, "the class pointer >> 3")
      .magic(6, Magic)
      .weak()
      .spare()
      .retainCount(52 - ClassBits);
}

/// Whether every device that can run the target has an arm64e libobjc, which
/// serves arm64 apps too. iOS 26 (objc4-950) left the last arm64 iPad behind.
static bool hasArm64eRuntime(const Machine &Target) {
  const Triple &Triple = Target.Triple;
  return Triple.isArm64e() || Target.runsOnMac() || Triple.isXROS() ||
         Triple.isWatchOS() ||
         (Triple.getOS() == Triple::IOS && Target.Objc4.getMajor() >= 950);
}

IsaLayout plainIsa(const Machine &Target) {
  return {.Name = "pointer",
          .ClassMask = maskTrailingOnes<uint64_t>(8 * Target.pointerSize())};
}

IsaLayout isaLayoutFor(const Machine &Target) {
  const Triple &Triple = Target.Triple;

  if (Target.Family != RuntimeFamily::Apple)
    return plainIsa(Target);
  if (Triple.getArch() == Triple::aarch64_32 || Triple.isWatchABI())
    return IsaBuilder("indexed", Target)
        .classBits("indexcls", 15, "the class's index in a table")
        .magic(4, 0xe)
        .destructor()
        .weak()
        .spare()
        .retainCount(7);
  const bool IsOld = Target.Objc4.getMajor() < 818;
  if (Target.pointerSize() != 8 ||
      (isSimulator(Triple) && (Triple.isX86() || IsOld)))
    return plainIsa(Target);
  if (Triple.isX86())
    return packed("x86_64", Target, 44, 0x3b);
  if (IsOld || !hasArm64eRuntime(Target))
    return packed("arm64", Target, 33, 0x1a);
  return IsaBuilder("arm64e", Target)
      .weak()
      .classBits("shiftcls_and_sig", 52, "the signed class pointer >> 3")
      .retainCount(8);
}

} // namespace objclayout
