// Moves the paths of a build that ran elsewhere to where its files lie here.

#ifndef OBJCLAYOUT_PROJECT_PATHMAPPING_H
#define OBJCLAYOUT_PROJECT_PATHMAPPING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace objclayout {

/// A folder to replace at the start of a path.
struct PathMapping {
  std::string From, To;
  bool operator==(const PathMapping &) const = default;
};

/// \p Path under the longest mapping that fits it, if any does. Of two for the
/// same folder the later wins.
std::optional<std::string> mapPath(llvm::StringRef Path,
                                   llvm::ArrayRef<PathMapping> Mappings);

} // namespace objclayout

#endif
