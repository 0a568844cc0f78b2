#include "system/SystemClasses.h"
#include "runtime/Releases.h"
#include "system/RuntimeClasses.h"
#include "system/SizeTable.h"
#include "system/Snapshots.h"

using namespace llvm;

namespace objclayout {
namespace {

/// What this Mac has for one architecture and platform.
class InstalledSystem {
public:
  InstalledSystem(const Machine &Target, VersionTuple OsVersion,
                  StringRef CacheDir)
      : Target(Target), OsVersion(OsVersion), CacheDir(CacheDir),
        Snapshot(findSnapshot(Target, OsVersion, CacheDir)) {}

  std::optional<SystemClass> find(StringRef Name);

private:
  RuntimeClasses *runtime();

  Machine Target;
  VersionTuple OsVersion;
  std::string CacheDir;
  std::optional<RememberedSnapshot> Snapshot;
  bool HasLookedForRuntime = false;
  std::optional<RuntimeClasses> Runtime;
};

} // namespace

RuntimeClasses *InstalledSystem::runtime() {
  if (!std::exchange(HasLookedForRuntime, true))
    if (auto Installed = findSimulatorRuntime(Target, OsVersion, CacheDir))
      Runtime.emplace(std::move(*Installed), Target.archName(), CacheDir);
  return Runtime ? &*Runtime : nullptr;
}

std::optional<SystemClass> InstalledSystem::find(StringRef Name) {
  const auto Exact = [](const MeasuredClass &Class, StringRef Release) {
    return SystemClass{Class, Certainty::Exact,
                       Class.Platform + " " + Release.str()};
  };
  if (Snapshot)
    for (const MeasuredClass &Class : Snapshot->Classes)
      if (Class.Name == Name && Class.Arch == Target.archName())
        return Exact(Class, Snapshot->Release.getAsString());
  if (RuntimeClasses *Classes = runtime())
    if (const std::optional<MeasuredClass> Class = Classes->find(Name))
      return Exact(*Class, Classes->runtime().Version);
  return std::nullopt;
}

SystemClassFinder systemClassFinder(SystemSizeSource Source,
                                    const MachineChoice &Choice,
                                    StringRef CacheDir) {
  if (Source == SystemSizeSource::None)
    return nullptr;
  auto Systems = std::make_shared<std::map<TargetKey, InstalledSystem>>();
  return [Source, Systems, OsVersion = osVersionOf(Choice),
          CacheDir = CacheDir.str()](const Machine &Target, StringRef Name) {
    std::optional<SystemClass> Class;
    if (Source == SystemSizeSource::Auto &&
        Target.Family == RuntimeFamily::Apple)
      Class =
          Systems
              ->try_emplace(TargetKey::of(Target), Target, OsVersion, CacheDir)
              .first->second.find(Name);
    return Class ? Class : findInSizeTable(Target, OsVersion, Name);
  };
}

} // namespace objclayout
