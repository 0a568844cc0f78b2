// Works out which targets a command builds for, and applies --target and
// --arch.

#ifndef OBJCLAYOUT_PROJECT_TARGET_H
#define OBJCLAYOUT_PROJECT_TARGET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"
#include <string>
#include <vector>

namespace objclayout::project {

/// All that a command says of its target. Any of it can be missing.
struct TargetFlags {
  std::string Compiler;
  std::string Triple;
  std::vector<std::string> Archs;
  std::string Platform; ///< "ios15.0-simulator"
  std::string Sysroot;
  std::string Runtime; ///< The value of -fobjc-runtime.
  bool Is32Bit = false;
  bool LooksGnu = false;       ///< It has a flag that only GNUstep needs.
  bool IsFrontendLine = false; ///< -cc1

  void overrideWith(const TargetFlags &Later);
  bool usesGcc() const;
  bool usesAppleClang() const;
};

/// Whether the flags say which of Apple's platforms they are for.
bool namesPlatform(const TargetFlags &Flags);

/// One triple for each architecture; the OS version is left out if not given.
/// \p GuessOS is asked when the flags name no OS and do not look like
/// GNUstep's, and is told whether they were plainly written for Apple's
/// compiler.
std::vector<llvm::Triple>
targetsOf(const TargetFlags &Flags,
          llvm::function_ref<llvm::Triple::OSType(bool IsApple)> GuessOS);

/// One combination of --target and --arch. Either can be missing.
struct TargetChoice {
  std::optional<llvm::Triple> Target;
  std::string Arch;

  /// What a command for \p Own builds for under this choice.
  llvm::Triple applyTo(const llvm::Triple &Own) const;
  /// Higher for a command that needs less changing.
  unsigned affinity(const llvm::Triple &Own) const;
};

/// Empty if the user chose nothing.
llvm::Expected<std::vector<TargetChoice>>
parseTargetChoices(llvm::ArrayRef<std::string> Targets,
                   llvm::ArrayRef<std::string> Archs);

/// Why classes cannot be laid out for \p Target, or empty if they can.
std::string whyUnsupported(const llvm::Triple &Target, llvm::StringRef Runtime);

/// \p Target with a deployment version: its own, else that in the name of the
/// first of \p Sdks that has one for its OS, else a recent one.
llvm::Triple withVersion(const llvm::Triple &Target,
                         llvm::ArrayRef<llvm::StringRef> Sdks);

/// \p Target with the deployment version \p Version, unless it has one or that
/// is no version.
llvm::Triple withDeploymentTarget(const llvm::Triple &Target,
                                  llvm::StringRef Version);

/// The version that \p Text starts with, as in "16.5.sdk"; or an empty one.
llvm::VersionTuple leadingVersion(llvm::StringRef Text);

/// The platform and version in an SDK's name, as a triple with no architecture.
std::optional<llvm::Triple> platformOfSdk(llvm::StringRef Path);
/// "iPhoneSimulator"
llvm::StringRef sdkName(const llvm::Triple &Target);

/// Whether \p Flag names a processor that Clang would refuse for \p Target: the
/// one it runs on, or one that only a newer Xcode knows.
bool namesForeignCpu(llvm::StringRef Flag, const llvm::Triple &Target);

/// Apple's name for an architecture that has several.
llvm::StringRef canonicalArch(llvm::StringRef Name);

} // namespace objclayout::project

#endif
