// Apple's platforms as project files, manifests and podspecs spell them.

#ifndef OBJCLAYOUT_PROJECT_TARGETS_BUILDPLATFORM_H
#define OBJCLAYOUT_PROJECT_TARGETS_BUILDPLATFORM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/TargetParser/Triple.h"

namespace objclayout::project {

struct BuildPlatform {
  /// With the architecture that is read by default, and no version.
  llvm::StringLiteral DefaultTriple;
  llvm::StringLiteral XcodeName, DeploymentSetting, PackageName, PodName;

  llvm::Triple triple() const { return llvm::Triple(DefaultTriple); }
};

/// In the order of preference, for a target that builds for several.
llvm::ArrayRef<BuildPlatform> buildPlatforms();

/// A simulator counts as its device, and what is not Apple's as macOS.
const BuildPlatform &buildPlatformOf(const llvm::Triple &Target);

inline bool samePlatform(const llvm::Triple &A, const llvm::Triple &B) {
  return &buildPlatformOf(A) == &buildPlatformOf(B);
}

} // namespace objclayout::project

#endif
