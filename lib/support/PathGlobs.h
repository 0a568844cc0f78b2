// Patterns for paths, which mean what the lines of a .gitignore mean:
//
//   Pods            a file or folder of that name, at any depth
//   /Pods           only the one in the base folder
//   App/*.m         a slash anchors too, and * never crosses one
//   App/**/Old/     ** is any run of folders; a final slash asks for a folder
//   !App/Keep.m     takes back an earlier match, unless a parent is matched

#ifndef OBJCLAYOUT_SUPPORT_PATHGLOBS_H
#define OBJCLAYOUT_SUPPORT_PATHGLOBS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace objclayout {

class PathGlobs {
public:
  /// Adds patterns that start at the folder \p Base. Beyond what git takes, a
  /// pattern may be a path as a shell writes it: absolute, or after ./ or ../.
  void add(llvm::ArrayRef<std::string> Texts, llvm::StringRef Base);

  bool empty() const { return Patterns.empty(); }
  /// Whether the file at the absolute \p Path, or a folder above it, matches.
  bool matches(llvm::StringRef Path) const;

private:
  struct Pattern {
    std::vector<std::string> Base, Parts;
    bool IsAnchored = false, NeedsFolder = false, IsNegated = false;

    bool matches(llvm::ArrayRef<std::string> Path) const;
  };

  std::vector<Pattern> Patterns;
};

} // namespace objclayout

#endif
