// Chooses which headers to parse once for which files. A poor choice costs only
// time: the ImportLog rejects any that would change a result.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_IMPORTPLAN_H
#define OBJCLAYOUT_FRONTEND_SHARE_IMPORTPLAN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace objclayout {

struct Import {
  std::string Directive; ///< "#import <UIKit/UIKit.h>"
  /// Roughly, the bytes that parsing it reads beyond the imports listed apart.
  uint64_t Cost = 0;
  bool IsSystem = false;
};

struct ImportGraph {
  struct Use {
    unsigned Import;
    /// How many of the uses just before this one are imported through it.
    unsigned Nested;
  };

  std::vector<Import> Imports;
  /// For each file, what it seems to import before its first @implementation,
  /// each header after those that it imports itself.
  std::vector<std::vector<Use>> OfFile;
};

struct SharedStep {
  /// In reverse, the imports to parse; they bring in the rest of Covered, in
  /// the order that they would for any file.
  std::vector<unsigned> Imports;
  std::vector<unsigned> Covered, Files;
};

/// The most rewarding imports that some of \p Files all have, beyond those
/// already \p Parsed. Empty if none is worth a process of its own.
SharedStep chooseSharedStep(
    const ImportGraph &Graph, llvm::ArrayRef<unsigned> Files,
    const std::vector<bool> &Parsed,
    llvm::function_ref<bool(unsigned File, unsigned Import)> IsBlocked);

} // namespace objclayout

#endif
