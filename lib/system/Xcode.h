// Runs the tools of an installed Xcode, and lists its simulators.

#ifndef OBJCLAYOUT_SYSTEM_XCODE_H
#define OBJCLAYOUT_SYSTEM_XCODE_H

#include "runtime/Machine.h"
#include "llvm/ADT/ArrayRef.h"

namespace objclayout {

/// One release of a simulated system, such as iOS 18.2.
struct SimulatorRuntime {
  std::string Identifier; ///< "com.apple.CoreSimulator.SimRuntime.iOS-18-2"
  std::string Version;    ///< "18.2"
  std::string Build;      ///< "22C150"
  std::string Root;       ///< What its programs see as "/".
};

struct SimulatorDevice {
  std::string Udid;
  bool IsBooted = false;
};

/// Whether a system of release \p Version is the one that --os-version names
/// in \p Wanted: "18" and "18.2" both name 18.2.1. Any will do if it is empty.
bool isWantedRelease(llvm::VersionTuple Version, llvm::VersionTuple Wanted);

/// Runs a program, which is looked up in PATH, and returns its output. An error
/// quotes what it said on failing.
llvm::Expected<std::string> runProgram(llvm::ArrayRef<llvm::StringRef> Command,
                                       unsigned TimeoutInSeconds);

/// The newest installed runtime of \p Target's system that is of the wanted
/// release. None if there is no Xcode, or if it fails.
std::optional<SimulatorRuntime>
findSimulatorRuntime(const Machine &Target, llvm::VersionTuple OsVersion,
                     llvm::StringRef CacheDir);

/// A device that has \p Runtime; one that is running, if there is any.
llvm::Expected<SimulatorDevice>
findSimulatorDevice(const SimulatorRuntime &Runtime);

} // namespace objclayout

#endif
