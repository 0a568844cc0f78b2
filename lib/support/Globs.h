// Sets of glob patterns, for class names. PathGlobs.h has those for paths.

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

  bool matches(llvm::StringRef Text) const;
  /// The patterns that match none of \p Names.
  std::vector<std::string>
  unmatched(llvm::ArrayRef<llvm::StringRef> Names) const;

private:
  std::deque<std::string> Texts; ///< GlobPattern points into these.
  std::vector<llvm::GlobPattern> Patterns;
};

} // namespace objclayout

#endif
