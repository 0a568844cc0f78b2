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
  std::string archName() const; ///< "arm64", "arm64e", "x86_64", "arm64_32"
  std::string
  platformName() const;            ///< "ios", "ios-simulator", "macos", "linux"
  std::string runtimeName() const; ///< "objc4-951.1"
  std::string allocatorName() const; ///< "xzone"
};

/// Fails if the choice is malformed or cannot apply to the target.
llvm::Expected<Machine> chooseMachine(const llvm::Triple &Triple,
                                      RuntimeFamily Family,
                                      const MachineChoice &Choice);

} // namespace objclayout

#endif
