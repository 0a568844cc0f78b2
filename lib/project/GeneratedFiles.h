// The files that a build would have written before compiling: header maps,
// module maps, prefix headers, and the headers among its products. Nothing is
// built, so they exist only in memory.

#ifndef OBJCLAYOUT_PROJECT_GENERATEDFILES_H
#define OBJCLAYOUT_PROJECT_GENERATEDFILES_H

#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace objclayout {

/// No real file lies under this folder.
inline constexpr llvm::StringLiteral GeneratedRoot = "/<generated>";

inline constexpr llvm::StringLiteral ModuleMapName = "module.modulemap";

/// From a name as it is imported, to a path or to another name to look up.
using HeaderMapEntries = std::vector<std::pair<std::string, std::string>>;

/// One of four: a link to a real file, a header map, a text, or the map of a
/// module that has a submodule for each of its headers.
struct GeneratedFile {
  std::string Path; ///< Under GeneratedRoot.
  std::string LinkTo;
  HeaderMapEntries MapEntries;
  std::string Text;
  std::string Module;
  std::vector<std::string> Headers;

  /// The bytes of any but a link.
  std::string contents() const;
  bool operator==(const GeneratedFile &) const = default;
};

/// \p Disk with \p Files added, which must outlive the result and be sorted by
/// path without regard to case.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withGeneratedFiles(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                   llvm::ArrayRef<GeneratedFile> Files);

} // namespace objclayout

#endif
