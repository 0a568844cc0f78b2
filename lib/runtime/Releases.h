// Which objc4 and which allocator each release of Apple's systems has.

#ifndef OBJCLAYOUT_RUNTIME_RELEASES_H
#define OBJCLAYOUT_RUNTIME_RELEASES_H

#include "runtime/Machine.h"
#include "llvm/ADT/ArrayRef.h"

namespace objclayout {

/// The systems that shipped together. tvOS is numbered like iOS.
struct Release {
  llvm::VersionTuple Ios, Macos, Watchos, Visionos;
  llvm::VersionTuple Objc4;
};

/// Oldest first.
llvm::ArrayRef<Release> releases();

/// The release that \p OsVersion belongs to; the newest if it is empty.
llvm::Expected<const Release &> findRelease(const llvm::Triple &Triple,
                                            llvm::StringRef OsVersion);

/// Empty if none was chosen, or if it is malformed, which findRelease reports.
llvm::VersionTuple osVersionOf(const MachineChoice &Choice);

/// What libmalloc gives a plain app.
Allocator defaultAllocator(const Machine &Target, const Release &Running);

} // namespace objclayout

#endif
