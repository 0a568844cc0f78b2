#include "runtime/AllocPath.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {
namespace {

using Steps = std::vector<AllocStep>;

/// A runtime function that compilers call from these deployment targets on.
struct Shortcut {
  StringRef Function;
  VersionTuple Ios, Macos, Watchos;

  /// The version that \p BuiltFor would need; empty if it has the function.
  VersionTuple missingUntil(const Triple &BuiltFor) const {
    const VersionTuple Needed = BuiltFor.isMacOSX()    ? Macos
                                : BuiltFor.isWatchOS() ? Watchos
                                                       : Ios;
    VersionTuple Deployed = BuiltFor.getOSVersion();
    if (BuiltFor.getOS() == Triple::Darwin)
      BuiltFor.getMacOSXVersion(Deployed);
    const bool Has =
        BuiltFor.isXROS() || Deployed.empty() || Deployed >= Needed;
    return Has ? VersionTuple() : Needed;
  }
};

using V = VersionTuple;
constexpr Shortcut Alloc{"objc_alloc", V(8), V(10, 10), V(2)};
constexpr Shortcut AllocInit{"objc_alloc_init", V(12, 2), V(10, 14, 4),
                             V(5, 2)};
constexpr Shortcut OptNew{"objc_opt_new", V(13), V(10, 15), V(6)};

class PathBuilder {
public:
  PathBuilder(const Machine &Target, const AllocSubject &Class)
      : Target(Target), Class(Class),
        IsApple(Target.Family == RuntimeFamily::Apple) {}

  Steps entries() const;
  Steps dispatch(bool IsFirst) const;
  Steps creation() const;

private:
  bool has(const Shortcut &Call) const {
    return IsApple && Call.missingUntil(Class.BuiltFor).empty();
  }
  bool hasOwnRoot() const {
    return !Class.Root.empty() && Class.Root != "NSObject";
  }
  std::string emitted(const Shortcut &Call, StringRef Otherwise) const;
  std::string newEntry() const;
  /// False if the trail ends in code that need not reach the runtime's own.
  bool addMethod(Steps &Path, StringRef Selector,
                 bool AllocMethods::*Which) const;
  void addMessage(Steps &Path, bool IsFirst) const;
  void addAppleCreation(Steps &Path) const;
  void addGnustepCreation(Steps &Path) const;

  const Machine &Target;
  const AllocSubject &Class;
  bool IsApple;
};

} // namespace

std::string PathBuilder::emitted(const Shortcut &Call,
                                 StringRef Otherwise) const {
  if (has(Call))
    return Call.Function.str();
  return formatv("{0}; {1} from deployment target {2}", Otherwise,
                 Call.Function,
                 Call.missingUntil(Class.BuiltFor).getAsString());
}

std::string PathBuilder::newEntry() const {
  std::string Text = emitted(OptNew, "the message new");
  if (!has(OptNew))
    return Text;
  for (const AllocOverride &Override : Class.Overrides)
    if (Override.Methods.Core && !Override.IsAtRoot)
      return Text + " under Xcode, which sends new because of " +
             Override.Owner;
  if (Class.HasCustomAWZ == true && Target.Objc4.getMajor() < 818)
    return Text + " under Xcode: sends allocWithZone:, not alloc, then init";
  return Text + " under Xcode: callAlloc as below, then init";
}

Steps PathBuilder::entries() const {
  if (!IsApple)
    return {};
  return {{"[[" + Class.Name + " alloc] init]",
           emitted(AllocInit,
                   has(Alloc) ? "objc_alloc, then init" : "two messages")},
          {"[" + Class.Name + " alloc]", emitted(Alloc, "the message alloc")},
          {"[" + Class.Name + " new]", newEntry()}};
}

bool PathBuilder::addMethod(Steps &Path, StringRef Selector,
                            bool AllocMethods::*Which) const {
  for (const AllocOverride &Override : Class.Overrides) {
    if (!(Override.Methods.*Which))
      continue;
    const std::string Where =
        Override.Where.File.empty()
            ? "the SDK"
            : placeText({Override.Where.File, Override.Where.Line});
    Path.push_back({formatv("+[{0} {1}]", Override.Owner, Selector),
                    formatv("custom, in {0}; {1}", Where,
                            Override.IsAtRoot ? "taken to create the object"
                                              : "taken to call super"),
                    true});
    if (Override.IsAtRoot)
      return false;
  }
  const StringRef Root = hasOwnRoot() ? StringRef(Class.Root) : "NSObject";
  Path.push_back({formatv("+[{0} {1}]", Root, Selector),
                  hasOwnRoot()
                      ? "not seen; it would have to call class_createInstance"
                      : ""});
  return !hasOwnRoot();
}

void PathBuilder::addMessage(Steps &Path, bool IsFirst) const {
  const bool IsCustom = Class.HasCustomAWZ == true;
  Path.push_back({IsApple ? "objc_msgSend(alloc)" : "objc_msg_lookup(alloc)",
                  !IsFirst  ? ""
                  : IsApple ? "realizes the class and runs +initialize"
                            : "runs +initialize"});
  if (!addMethod(Path, "alloc", &AllocMethods::Alloc))
    return;
  if (IsApple) {
    Path.push_back({"_objc_rootAlloc"});
    Path.push_back({"callAlloc", IsCustom ? "hasCustomAWZ: sends allocWithZone:"
                                          : "now hasCustomAWZ is false"});
  }
  if ((IsCustom || !IsApple) &&
      !addMethod(Path, "allocWithZone:", &AllocMethods::AllocWithZone))
    return;
  Path.push_back({IsApple ? "_objc_rootAllocWithZone" : "NSAllocateObject"});
}

Steps PathBuilder::dispatch(bool IsFirst) const {
  Steps Path;
  if (has(Alloc)) {
    Path.push_back({(has(AllocInit) ? AllocInit : Alloc).Function.str()});
    if (!IsFirst && Class.HasCustomAWZ != true) {
      Path.push_back(
          {"callAlloc", "hasCustomAWZ is false: no message is sent"});
      Path.push_back({"_objc_rootAllocWithZone"});
      return Path;
    }
    Path.push_back(
        {"callAlloc", IsFirst ? "hasCustomAWZ is true until +initialize has run"
                              : "hasCustomAWZ is true"});
  }
  addMessage(Path, IsFirst);
  return Path;
}

void PathBuilder::addAppleCreation(Steps &Path) const {
  const unsigned Version = Target.Objc4.getMajor();
  if (Version < 906)
    Path.push_back({"_class_createInstanceFromZone"});
  else
    Path.push_back({Version < 940 ? "_class_createInstance"
                                  : "_class_createInstance_realized",
                    "_class_createInstanceFromZone before objc4-906"});
  Path.push_back(
      {formatv("instanceSize({0})", Target.ExtraBytes),
       "returns " + Class.Request +
           (Target.ExtraBytes ? "; +alloc itself always passes 0" : "")});
  Path.push_back({formatv("calloc(1, {0})", Class.Request),
                  Version < 906 ? "every ivar starts as zero"
                                : "or malloc_type_calloc; every ivar starts as "
                                  "zero"});
  if (!Class.CanAllocNonpointer)
    Path.push_back({"initInstanceIsa", "or initIsa, under OS_object"});
  else if (*Class.CanAllocNonpointer)
    Path.push_back({"initInstanceIsa", "writes the isa bit fields"});
  else
    Path.push_back({"initIsa", "writes the plain class pointer"});
}

void PathBuilder::addGnustepCreation(Steps &Path) const {
  if (Target.Family == RuntimeFamily::Gcc) {
    Path.push_back({formatv("NSZoneMalloc({0})", Class.Request),
                    "malloc, then memset to zero"});
  } else {
    Path.push_back({"class_createInstance"});
    Path.push_back(
        {formatv("calloc({0})", Class.Request), "every ivar starts as zero"});
  }
  Path.push_back({"isa = " + Class.Name,
                  formatv("the object begins {0} bytes into the block",
                          Target.headerSize())});
}

Steps PathBuilder::creation() const {
  Steps Path;
  IsApple ? addAppleCreation(Path) : addGnustepCreation(Path);
  if (Class.HasCxxCtor != false)
    Path.push_back({".cxx_construct",
                    Class.HasCxxCtor
                        ? "constructs C++ ivars, from the root class down"
                        : "only if a class that was not seen has C++ ivars"});
  Path.push_back({"-init", "an ordinary message to the new object"});
  return Path;
}

AllocPath allocPathFor(const Machine &Target, const AllocSubject &Class) {
  const PathBuilder Builder(Target, Class);
  return {Builder.entries(), Builder.dispatch(true), Builder.dispatch(false),
          Builder.creation()};
}

} // namespace objclayout
