#include "runtime/Releases.h"
#include "support/ApplePlatform.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

using V = VersionTuple;

// Apple's source tags, matched to systems by their release dates.
static constexpr Release Releases[] = {
    {V(13), V(10, 15), V(6), V(), V(781)},
    {V(14), V(11), V(7), V(), V(818, 2)},
    {V(15), V(12), V(8), V(), V(838)},
    {V(15, 4), V(12, 3), V(8, 5), V(), V(841, 13)},
    {V(16), V(13), V(9), V(), V(866, 9)},
    {V(16, 4), V(13, 3), V(9, 4), V(), V(876)},
    {V(17), V(14), V(10), V(1), V(906)},
    {V(17, 4), V(14, 4), V(10, 4), V(1, 1), V(912, 3)},
    {V(18), V(15), V(11), V(2), V(928, 2)},
    {V(18, 4), V(15, 4), V(11, 4), V(2, 4), V(940, 4)},
    {V(26), V(26), V(26), V(26), V(950)},
    {V(26, 1), V(26, 1), V(26, 1), V(26, 1), V(951, 1)},
};

ArrayRef<Release> releases() { return Releases; }

static V Release::*numbering(const Triple &Triple) {
  if (Triple.isMacOSX() || Triple.isMacCatalystEnvironment())
    return &Release::Macos;
  if (Triple.isWatchOS())
    return &Release::Watchos;
  return Triple.isXROS() ? &Release::Visionos : &Release::Ios;
}

Expected<const Release &> findRelease(const Triple &Triple,
                                      StringRef OsVersion) {
  if (OsVersion.empty())
    return releases().back();
  V Wanted;
  if (Wanted.tryParse(OsVersion))
    return createStringError("--os-version takes a number such as 17.4, not '" +
                             OsVersion + "'");
  const ApplePlatform *Platform = findApplePlatform(Triple);
  const StringRef System = Platform ? Platform->Title : Triple.getOSName();
  const auto Column = numbering(Triple);
  const Release *Latest = nullptr;
  for (const Release &Each : Releases)
    if (!(Each.*Column).empty() && Each.*Column <= Wanted)
      Latest = &Each;
  if (!Latest)
    return createStringError("--os-version " + OsVersion + ": that " + System +
                             " is older than objc4-781 (iOS 13, macOS 10.15, "
                             "watchOS 6), the oldest runtime modelled");
  // Every system's number jumped to 26, and another's number often lands in
  // the gap.
  if (Latest != &releases().back() &&
      (Latest->*Column).getMajor() != Wanted.getMajor())
    return createStringError("--os-version: there is no " + System + " " +
                             OsVersion);
  return *Latest;
}

V osVersionOf(const MachineChoice &Choice) {
  V Version;
  return Version.tryParse(Choice.OsVersion) ? V() : Version;
}

// From libmalloc's featureflags/libmalloc.plist and _malloc_initialize.
Allocator defaultAllocator(const Machine &Target, const Release &Running) {
  const Triple &Triple = Target.Triple;
  if (Target.pointerSize() != 8 || Triple.isX86() || Triple.isTvOS())
    return Allocator::Magazine;
  if (Target.runsOnMac() || Triple.isWatchOS())
    return Running.Ios >= V(26) ? Allocator::Xzone : Allocator::Magazine;
  if (Running.Ios >= V(18, 4))
    return Allocator::Xzone;
  return Running.Ios >= V(18) ? Allocator::NanoOnXzone : Allocator::Magazine;
}

} // namespace objclayout
