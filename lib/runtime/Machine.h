// The architecture, Objective-C runtime and allocator that a class runs on.

#ifndef OBJCLAYOUT_RUNTIME_MACHINE_H
#define OBJCLAYOUT_RUNTIME_MACHINE_H

#include "facts/Facts.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Triple.h"

namespace objclayout {

enum class Allocator { Magazine, NanoOnXzone, Xzone, Glibc };

/// What the user asked for. Empty fields take the platform's newest.
struct MachineChoice {
  std::string OsVersion; ///< "17.4"
  std::string Runtime;   ///< "objc4-838"
  std::string Allocator; ///< "xzone"
  uint64_t ExtraBytes = 0;
};

struct Machine {
  llvm::Triple Triple;
  RuntimeFamily Family = RuntimeFamily::Apple;
  llvm::VersionTuple Objc4; ///< 951.1; empty for other families.
  Allocator Malloc = Allocator::Xzone;
  uint64_t ExtraBytes = 0;

  unsigned pointerSize() const;
  /// The alignment that +alloc promises for an object.
  unsigned objectAlignment() const;
  /// The bytes that GNUstep keeps in front of an object, for its retain count.
  unsigned headerSize() const;
  /// Whether the process runs on a Mac, as simulated and Catalyst apps do.
  bool runsOnMac() const;

  /// "arm64", "arm64e", "x86_64", "arm64_32"
  std::string archName() const;
  /// "ios", "ios-simulator", "maccatalyst", "macos", "linux"
  std::string platformName() const;
  /// "objc4-951.1", "gcc", "libobjc2"
  std::string runtimeName() const;
  /// "xzone", "nano-on-xzone", "magazine", "glibc"
  std::string allocatorName() const;
};

/// A target by the names that are shown and stored.
struct TargetKey {
  std::string Arch, Platform, Runtime, Allocator;
  uint64_t ExtraBytes = 0;

  static TargetKey of(const Machine &Target);
  /// Only what compiling settles, so it is equal for units that can meet in one
  /// process.
  static TargetKey of(const UnitFacts &Unit);
  /// "arm64 ios"
  std::string brief() const;
  /// "arm64 ios, runtime objc4-951.1, allocator xzone"
  std::string text() const;
  auto operator<=>(const TargetKey &) const = default;
};

/// Whether code for \p Triple runs in a simulator.
bool isSimulator(const llvm::Triple &Triple);

/// Fails if the choice is malformed or cannot apply to the target.
llvm::Expected<Machine> chooseMachine(const llvm::Triple &Triple,
                                      RuntimeFamily Family,
                                      const MachineChoice &Choice);

} // namespace objclayout

#endif
