// Sets of glob patterns, for class names and for paths.

#ifndef OBJCLAYOUT_SUPPORT_GLOBS_H
#define OBJCLAYOUT_SUPPORT_GLOBS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <deque>
#include <string>
#include <vector>

namespace objclayout {

class Globs {
public:
  Globs() = default;
  Globs(Globs &&) = default;
  Globs &operator=(Globs &&) = default;

  static llvm::Expected<Globs> create(llvm::ArrayRef<std::string> Patterns);

  bool empty() const { return Patterns.empty(); }
  bool matches(llvm::StringRef Text) const;

  /// Whether a run of whole components of the absolute \p Path matches, so that
  /// "Pods" covers all that is under any folder of that name. Folders above
  /// \p Base count only for a pattern that is absolute or a path outside it.
  bool matchesPath(llvm::StringRef Path, llvm::StringRef Base) const;

private:
  std::deque<std::string> Texts; ///< GlobPattern points into these.
  std::vector<llvm::GlobPattern> Patterns;
};

} // namespace objclayout

#endif
