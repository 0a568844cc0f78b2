#include "link/Flags.h"
#include "runtime/Isa.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

static Tristate either(Tristate A, Tristate B) {
  if (A == true || B == true)
    return true;
  return A && B ? Tristate(false) : std::nullopt;
}

static bool customizesAlloc(AllocMethods Methods) {
  return Methods.Alloc || Methods.AllocWithZone;
}

/// libdispatch uses isa as a vtable pointer, so objc4 leaves it plain.
static Tristate nonpointer(StringRef Name, Tristate Inherited) {
  return Name == "OS_object" ? Tristate(false) : Inherited;
}

bool isBareRoot(StringRef Name) {
  return Name == "NSObject" || Name == "NSProxy";
}

// No header shows these. They are from a runtime dump of iOS 17.0.3,
// github.com/MTACS/iOS-17-Runtime-Headers.
AllocMethods sdkOverrides(const Machine &Target, StringRef Name) {
  if (Target.Family != RuntimeFamily::Apple)
    return {};
  if (Name == "NSManagedObject" || Name == "NSProxy")
    return {.Alloc = true, .AllocWithZone = true};
  return {.AllocWithZone = is_contained<StringRef>(
              {"CALayer", "NSArray", "NSData", "NSDate", "NSDictionary",
               "NSNumber", "NSSet", "NSString", "NSURL", "NSValue", "UIColor"},
              Name)};
}

ClassFlags rootFlags(const Machine &Target, StringRef Name) {
  return {.HasCxxCtor = false,
          .HasCxxDtor = false,
          .HasCustomAWZ = Name != "NSObject",
          .CanAllocNonpointer = !isaLayoutFor(Target).Fields.empty()};
}

ClassFlags unknownFlags(const Machine &Target) {
  if (isaLayoutFor(Target).Fields.empty())
    return {.CanAllocNonpointer = false};
  return {};
}

ClassFlags commonFlags(const ClassFlags &A, const ClassFlags &B) {
  const auto Common = [&](Tristate ClassFlags::*Which) {
    return A.*Which == B.*Which ? A.*Which : std::nullopt;
  };
  return {Common(&ClassFlags::HasCxxCtor), Common(&ClassFlags::HasCxxDtor),
          Common(&ClassFlags::HasCustomAWZ),
          Common(&ClassFlags::CanAllocNonpointer)};
}

ClassFlags flagsOf(const ClassFacts &Class, AllocMethods Categories,
                   const ClassFlags &Inherited) {
  // What was not seen may set any flag.
  const Tristate Unseen =
      Class.HasImplementation && !Class.Doubt ? Tristate(false) : std::nullopt;
  const auto Combine = [&](Tristate Own, Tristate Above) {
    return either(either(Own, Unseen), Above);
  };
  // NSObject's own methods are the default ones.
  const bool Overrides =
      customizesAlloc(Categories) ||
      (customizesAlloc(Class.Overrides) && Class.Name != "NSObject");
  return {Combine(Class.HasCxxCtor, Inherited.HasCxxCtor),
          Combine(Class.HasCxxDtor, Inherited.HasCxxDtor),
          Combine(Overrides, Inherited.HasCustomAWZ),
          nonpointer(Class.Name, Inherited.CanAllocNonpointer)};
}

ClassFlags flagsOf(const OutsideClass &Class, AllocMethods Categories,
                   const ClassFlags &Inherited) {
  const Tristate Unseen =
      isBareRoot(Class.Name) ? Tristate(false) : std::nullopt;
  const bool Overrides =
      customizesAlloc(sdkOverrides(*Class.Target, Class.Name));
  ClassFlags Flags{either(Unseen, Inherited.HasCxxCtor),
                   either(Unseen, Inherited.HasCxxDtor),
                   either(either(Unseen, Overrides), Inherited.HasCustomAWZ),
                   nonpointer(Class.Name, Inherited.CanAllocNonpointer)};
  if (const MeasuredClass *Measured =
          Class.System ? &*Class.System : Class.Measured) {
    const auto Take = [](Tristate &Into, Tristate Value) {
      Into = Value ? Value : Into;
    };
    Take(Flags.HasCxxCtor, Measured->HasCxxCtor);
    Take(Flags.HasCxxDtor, Measured->HasCxxDtor);
    Take(Flags.HasCustomAWZ, Measured->HasCustomAWZ);
    Take(Flags.CanAllocNonpointer, Measured->CanAllocNonpointer);
  }
  // A measurement may come from a process without the project's categories.
  if (customizesAlloc(Categories) || Inherited.HasCustomAWZ == true)
    Flags.HasCustomAWZ = true;
  return Flags;
}

} // namespace objclayout
