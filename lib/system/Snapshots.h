// Takes a snapshot on this Mac, and remembers it for later runs. Each system,
// architecture and release has one file in the cache folder, which holds what
// the snapshot program printed:
//
//   snapshots/ios-arm64/18.2.txt

#ifndef OBJCLAYOUT_SYSTEM_SNAPSHOTS_H
#define OBJCLAYOUT_SYSTEM_SNAPSHOTS_H

#include "runtime/Machine.h"
#include "llvm/ADT/ArrayRef.h"

namespace objclayout {

struct RememberedSnapshot {
  llvm::VersionTuple Release;
  std::vector<MeasuredClass> Classes;
};

/// Builds the snapshot program and runs it: on macOS itself, or in a simulator
/// of release \p OsVersion. It measures \p Classes and the usual superclasses.
/// Returns what it printed, and remembers that unless \p CacheDir is empty.
llvm::Expected<std::string> takeSnapshot(const Machine &Target,
                                         llvm::VersionTuple OsVersion,
                                         llvm::ArrayRef<std::string> Classes,
                                         llvm::StringRef CacheDir);

/// The newest one for \p Target that is of the wanted release.
std::optional<RememberedSnapshot> findSnapshot(const Machine &Target,
                                               llvm::VersionTuple OsVersion,
                                               llvm::StringRef CacheDir);

} // namespace objclayout

#endif
