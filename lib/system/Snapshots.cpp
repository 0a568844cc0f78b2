#include "system/Snapshots.h"
#include "measured/Snapshot.h"
#include "measured/SuperclassSizes.h"
#include "support/ApplePlatform.h"
#include "support/Files.h"
#include "system/SizeTable.h"
#include "system/Xcode.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout {

/// A simulator that is shut down takes long to start a program.
constexpr unsigned StepTimeout = 300;

static std::string snapshotFolder(const Machine &Target, StringRef CacheDir) {
  return (CacheDir + "/snapshots/" + findApplePlatform(Target.Triple)->Name +
          "-" + Target.archName())
      .str();
}

std::optional<RememberedSnapshot> findSnapshot(const Machine &Target,
                                               VersionTuple OsVersion,
                                               StringRef CacheDir) {
  if (CacheDir.empty() || !findApplePlatform(Target.Triple))
    return std::nullopt;
  std::optional<RememberedSnapshot> Newest;
  std::error_code Failure;
  for (sys::fs::directory_iterator
           File(snapshotFolder(Target, CacheDir), Failure),
       End;
       !Failure && File != End; File.increment(Failure)) {
    VersionTuple Release;
    if (Release.tryParse(sys::path::stem(File->path())) ||
        !isWantedRelease(Release, OsVersion) ||
        (Newest && Release < Newest->Release))
      continue;
    if (auto Classes = expectedToOptional(readSuperclassSizes(File->path())))
      Newest = {Release, std::move(*Classes)};
  }
  return Newest;
}

/// With those of the last snapshot, which the new one replaces.
static std::vector<std::string> classesToMeasure(const Machine &Target,
                                                 VersionTuple OsVersion,
                                                 ArrayRef<std::string> Asked,
                                                 StringRef CacheDir) {
  std::set<std::string> Names(Asked.begin(), Asked.end());
  // The other systems have much the same classes as iOS.
  const Machine Ios{Triple("arm64-apple-ios")};
  for (std::string &Name :
       classesInSizeTable(Target.Triple.isMacOSX() ? Target : Ios))
    Names.insert(std::move(Name));
  if (const auto Last = findSnapshot(Target, OsVersion, CacheDir))
    for (const MeasuredClass &Class : Last->Classes)
      Names.insert(Class.Name);
  return {Names.begin(), Names.end()};
}

/// Leaves the program at \p Path. \p Runtime is null if it is to run on macOS.
static Error buildProgram(const Machine &Target,
                          const SimulatorRuntime *Runtime,
                          ArrayRef<std::string> Classes,
                          const std::string &Path) {
  const std::string Source = Path + ".m";
  if (Error Failure = writeFile(Source, [&](raw_ostream &Out) {
        writeSnapshotProgram(Classes, Out);
      }))
    return Failure;
  const ApplePlatform &Platform = *findApplePlatform(Target.Triple);
  // On a Mac, the first releases for Apple silicon, which all later ones run.
  const std::string Release = Runtime ? Runtime->Version + "-simulator"
                              : &Platform == &MacCatalyst ? "14.0-macabi"
                                                          : "11.0";
  return runProgram({"xcrun", "--sdk", Platform.SimulatorSdk.lower(), "clang",
                     "-target",
                     Target.archName() + "-apple-" +
                         Platform.NameInTriple.str() + Release,
                     "-DLOAD_FRAMEWORKS", "-framework", "Foundation", Source,
                     "-o", Path},
                    StepTimeout)
      .takeError();
}

static Expected<std::string> runInSimulator(const SimulatorRuntime &Runtime,
                                            StringRef Program) {
  Expected<SimulatorDevice> Device = findSimulatorDevice(Runtime);
  if (!Device)
    return Device.takeError();
  SmallVector<StringRef> Command = {"xcrun", "simctl", "spawn"};
  if (!Device->IsBooted)
    Command.push_back("--standalone");
  Command.append({Device->Udid, Program});
  return runProgram(Command, StepTimeout);
}

/// The 15.5 of "os=Version 15.5 (Build 24F74)", in whatever language.
static VersionTuple releaseOf(StringRef Snapshot) {
  const StringRef Number =
      Snapshot.split(" os=").second.drop_until(isDigit).take_while(
          [](char C) { return isDigit(C) || C == '.'; });
  VersionTuple Release;
  return Release.tryParse(Number) ? VersionTuple() : Release;
}

static Error remember(StringRef Snapshot, const Machine &Target,
                      VersionTuple OsVersion, StringRef CacheDir) {
  if (Error Failure =
          parseSuperclassSizes(Snapshot, "the snapshot program's output")
              .takeError())
    return Failure;
  const VersionTuple Release = releaseOf(Snapshot);
  if (Release.empty())
    return createStringError("the snapshot does not name the system's release");
  if (!isWantedRelease(Release, OsVersion))
    return createStringError("--os-version is " + OsVersion.getAsString() +
                             ", but this system is " + Release.getAsString());
  if (CacheDir.empty())
    return Error::success();
  const std::string Folder = snapshotFolder(Target, CacheDir);
  if (const std::error_code Failure = sys::fs::create_directories(Folder))
    return errorAt({Folder}, Failure.message());
  return writeFile(Folder + "/" + Release.getAsString() + ".txt",
                   [&](raw_ostream &Out) { Out << Snapshot; });
}

Expected<std::string> takeSnapshot(const Machine &Target,
                                   VersionTuple OsVersion,
                                   ArrayRef<std::string> Classes,
                                   StringRef CacheDir) {
  const ApplePlatform *Platform = findApplePlatform(Target.Triple);
  const std::string Arch = Target.archName();
  if (!Platform || (Arch != "arm64" && Arch != "x86_64"))
    return createStringError(
        "a Mac cannot run code for " + Arch + " " + Target.platformName() +
        "; leave out --run, and add the program to your app");
  // Not from the cache, which may have missed a runtime that was just added.
  const std::optional<SimulatorRuntime> Runtime =
      findSimulatorRuntime(Target, OsVersion, /*CacheDir=*/"");
  if (Platform->Simulator && !Runtime)
    return createStringError(
        "there is no simulator runtime for " + Platform->Title +
        (OsVersion.empty() ? "" : " " + OsVersion.getAsString()) +
        "; this needs a Mac with Xcode, and that runtime installed in it");

  SmallString<128> Folder;
  if (const auto Failure =
          sys::fs::createUniqueDirectory("objc-layout", Folder))
    return createStringError("cannot make a temporary folder: " +
                             Failure.message());
  const scope_exit Cleanup(
      [&] { std::ignore = sys::fs::remove_directories(Folder); });
  const std::string Program = (Folder + "/snapshot").str();
  if (Error Failure = buildProgram(
          Target, Runtime ? &*Runtime : nullptr,
          classesToMeasure(Target, OsVersion, Classes, CacheDir), Program))
    return Failure;
  Expected<std::string> Snapshot = Runtime ? runInSimulator(*Runtime, Program)
                                           : runProgram({Program}, StepTimeout);
  if (Snapshot)
    if (Error Failure = remember(*Snapshot, Target, OsVersion, CacheDir))
      return Failure;
  return Snapshot;
}

} // namespace objclayout
