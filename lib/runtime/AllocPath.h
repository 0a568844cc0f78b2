// The functions that run for [[C alloc] init], from objc4's NSObject.mm and
// objc-runtime-new.mm, or GNUstep Base's NSObject.m.

#ifndef OBJCLAYOUT_RUNTIME_ALLOCPATH_H
#define OBJCLAYOUT_RUNTIME_ALLOCPATH_H

#include "runtime/Sizes.h"

namespace objclayout {

/// A class or category with its own +alloc, +allocWithZone: or +new.
struct AllocOverride {
  std::string Owner; ///< "Pool" or "Pool(Debug)"
  Place Where;       ///< Empty for a class of the SDK.
  AllocMethods Methods;
  /// Whether it takes the place of the root's method, leaving none to pass to.
  bool IsAtRoot = false;
};

/// What decides the path for one class.
struct AllocSubject {
  std::string Name;
  std::string Root; ///< Taken to be NSObject if empty.
  /// The deployment target decides which calls the compiler emits.
  llvm::Triple BuiltFor;
  /// From the class up to the root.
  std::vector<AllocOverride> Overrides;
  Tristate HasCustomAWZ, HasCxxCtor, CanAllocNonpointer;
  std::string Request; ///< instanceSize as shown: "32" or "≥32".
};

struct AllocStep {
  std::string Function;
  std::string Note;
  bool IsOverride = false;
};

struct AllocPath {
  /// For each way to write it, in Function, what the compiler emits.
  std::vector<AllocStep> Entries;
  /// Up to the function that makes the object: while the class is not yet
  /// initialized, and afterwards.
  std::vector<AllocStep> FirstCall, LaterCalls;
  /// What both go on to do.
  std::vector<AllocStep> Creation;
};

AllocPath allocPathFor(const Machine &Target, const AllocSubject &Class);

} // namespace objclayout

#endif
