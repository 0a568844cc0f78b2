#include "system/Xcode.h"
#include "support/ApplePlatform.h"
#include "support/CacheEntry.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <chrono>

using namespace llvm;

namespace objclayout {

template <class Archive> void transfer(Archive &A, SimulatorRuntime &Runtime) {
  A(Runtime.Identifier, Runtime.Version, Runtime.Build, Runtime.Root);
}

namespace {

/// simctl may first have to start its service.
constexpr unsigned ListingTimeout = 30;

/// What simctl listed. To ask it takes far longer than a whole cached run.
struct RuntimeListing {
  std::vector<SimulatorRuntime> Runtimes;
  /// What changes when Xcode or a runtime comes or goes, with its stampOf().
  std::vector<std::pair<std::string, uint64_t>> Watched;
  /// In seconds since 1970; for any change that the watched paths miss.
  uint64_t Expires = 0;
};

template <class Archive> void transfer(Archive &A, RuntimeListing &Listing) {
  A(Listing.Runtimes, Listing.Watched, Listing.Expires);
}

} // namespace

static uint64_t secondsNow() {
  return sys::toTimeT(std::chrono::system_clock::now());
}

/// When the file or folder last changed; 0 if it does not exist.
static uint64_t stampOf(StringRef Path) {
  sys::fs::file_status Status;
  return sys::fs::status(Path, Status)
             ? 0
             : Status.getLastModificationTime().time_since_epoch().count();
}

bool isWantedRelease(VersionTuple Version, VersionTuple Wanted) {
  return Wanted.empty() ||
         (Version.getMajor() == Wanted.getMajor() &&
          (!Wanted.getMinor() ||
           Version.getMinor().value_or(0) == Wanted.getMinor()));
}

Expected<std::string> runProgram(ArrayRef<StringRef> Command,
                                 unsigned TimeoutInSeconds) {
  const ErrorOr<std::string> Program = sys::findProgramByName(Command.front());
  if (!Program)
    return createStringError("there is no " + Command.front() +
                             "; this needs a Mac with Xcode");
  SmallString<128> Out, Err;
  const std::error_code Failure =
      sys::fs::createTemporaryFile("objc-layout", "out", Out);
  const FileRemover RemoveOut(Out);
  if (Failure)
    return createStringError("cannot make a temporary file: " +
                             Failure.message());
  Err = Out;
  Err += ".err";
  const FileRemover RemoveErr(Err);

  std::string Why;
  const int Status = sys::ExecuteAndWait(
      *Program, Command, std::nullopt, {StringRef(), Out.str(), Err.str()},
      TimeoutInSeconds, /*MemoryLimit=*/0, &Why);
  if (Status == 0)
    return readText(Out);
  const std::string Said = expectedToOptional(readText(Err)).value_or("") + Why;
  return createStringError("`" + join(Command, " ") + "` failed" +
                           (Said.empty() ? "" : ": ") + StringRef(Said).trim());
}

static Expected<json::Object> askSimctl(StringRef Topic) {
  const auto Parse = [&]() -> Expected<json::Value> {
    Expected<std::string> Text =
        runProgram({"xcrun", "simctl", "list", Topic, "-j"}, ListingTimeout);
    return Text ? json::parse(*Text) : Text.takeError();
  };
  Expected<json::Value> Answer = Parse();
  if (!Answer)
    return Answer.takeError();
  return Answer->getAsObject() ? std::move(*Answer->getAsObject())
                               : json::Object();
}

/// The objects in \p List that simctl does not call unavailable.
static SmallVector<const json::Object *> availableIn(const json::Array *List) {
  SmallVector<const json::Object *> Entries;
  if (List)
    for (const json::Value &Each : *List)
      if (const json::Object *Entry = Each.getAsObject();
          Entry && Entry->getBoolean("isAvailable").value_or(true))
        Entries.push_back(Entry);
  return Entries;
}

static RuntimeListing listRuntimes(StringRef Xcrun) {
  RuntimeListing Listing;
  const auto Watch = [&](StringRef Path) {
    Listing.Watched.emplace_back(Path, stampOf(Path));
  };
  for (StringRef Path : {Xcrun, StringRef("/var/db/xcode_select_link"),
                         StringRef("/Library/Developer/CoreSimulator/Volumes")})
    Watch(Path);

  const std::optional<json::Object> Answer =
      expectedToOptional(askSimctl("runtimes"));
  for (const json::Object *Entry :
       availableIn(Answer ? Answer->getArray("runtimes") : nullptr)) {
    const auto Text = [&](StringRef Key) {
      return Entry->getString(Key).value_or("").str();
    };
    Listing.Runtimes.push_back({Text("identifier"), Text("version"),
                                Text("buildversion"), Text("runtimeRoot")});
    Watch(Text("runtimeRoot"));
    Watch(sys::path::parent_path(Text("bundlePath")));
  }
  constexpr uint64_t Minute = 60, Day = Minute * 60 * 24;
  Listing.Expires = secondsNow() + (Answer ? Day : 10 * Minute);
  return Listing;
}

static std::vector<SimulatorRuntime> installedRuntimes(StringRef CacheDir) {
  const ErrorOr<std::string> Xcrun = sys::findProgramByName("xcrun");
  // Every Mac has this one. Without developer tools it opens a dialog that
  // offers to install them.
  if (!Xcrun ||
      (*Xcrun == "/usr/bin/xcrun" && !sys::fs::exists("/Library/Developer")))
    return {};
  const CacheEntry<RuntimeListing> Entry(
      CacheDir, encode(std::string("runtimes 1"), *Xcrun,
                       sys::Process::GetEnv("DEVELOPER_DIR")));
  std::optional<RuntimeListing> Listing = Entry.read();
  if (!Listing || Listing->Expires < secondsNow() ||
      any_of(
          Listing->Watched,
          [](const auto &Watched) {
            return stampOf(Watched.first) != Watched.second;
          })) {
    Listing = listRuntimes(*Xcrun);
    Entry.write(*Listing);
  }
  return std::move(Listing->Runtimes);
}

std::optional<SimulatorRuntime> findSimulatorRuntime(const Machine &Target,
                                                     VersionTuple OsVersion,
                                                     StringRef CacheDir) {
  const ApplePlatform *Platform = findApplePlatform(Target.Triple);
  if (!Platform || !Platform->Simulator)
    return std::nullopt;
  const std::string System =
      (".SimRuntime." + Platform->NameInTriple + "-").str();
  std::optional<SimulatorRuntime> Newest;
  VersionTuple NewestVersion;
  for (SimulatorRuntime &Runtime : installedRuntimes(CacheDir))
    if (VersionTuple Version;
        StringRef(Runtime.Identifier).contains_insensitive(System) &&
        !Runtime.Root.empty() && !Version.tryParse(Runtime.Version) &&
        isWantedRelease(Version, OsVersion) && NewestVersion < Version) {
      Newest = std::move(Runtime);
      NewestVersion = Version;
    }
  return Newest;
}

Expected<SimulatorDevice> findSimulatorDevice(const SimulatorRuntime &Runtime) {
  Expected<json::Object> Answer = askSimctl("devices");
  if (!Answer)
    return Answer.takeError();
  const json::Object *ByRuntime = Answer->getObject("devices");
  SimulatorDevice Chosen;
  for (const json::Object *Entry : availableIn(
           ByRuntime ? ByRuntime->getArray(Runtime.Identifier) : nullptr)) {
    const bool IsBooted = Entry->getString("state") == "Booted";
    if (Chosen.Udid.empty() || (IsBooted && !Chosen.IsBooted))
      Chosen = {Entry->getString("udid").value_or("").str(), IsBooted};
  }
  if (Chosen.Udid.empty())
    return createStringError("no simulator has the runtime " +
                             Runtime.Identifier +
                             "; add one in Xcode's Devices and Simulators");
  return Chosen;
}

} // namespace objclayout
