// What the first word of an object holds, from objc4's isa.h.

#ifndef OBJCLAYOUT_RUNTIME_ISA_H
#define OBJCLAYOUT_RUNTIME_ISA_H

#include "runtime/Machine.h"

namespace objclayout {

struct IsaField {
  llvm::StringRef Name;
  unsigned FirstBit = 0;
  unsigned Width = 0;
  llvm::StringRef Meaning;
  /// What initInstanceIsa writes, if that is the same for every class.
  std::optional<uint64_t> Initial;
};

struct IsaLayout {
  llvm::StringRef Name; ///< "arm64", "arm64e", "x86_64", "indexed", "pointer"
  /// From bit 0. Empty where isa is always a plain class pointer.
  std::vector<IsaField> Fields;
  /// The bits that identify the class: ISA_MASK or ISA_INDEX_MASK.
  uint64_t ClassMask = 0;
};

/// No bit fields: the class pointer alone.
IsaLayout plainIsa(const Machine &Target);

/// The layout follows how libobjc was built, so on a Mac, and on any device
/// that runs iOS 26, arm64 code gets arm64e's.
IsaLayout isaLayoutFor(const Machine &Target);

} // namespace objclayout

#endif
