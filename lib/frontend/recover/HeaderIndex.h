// Finds a project's headers by name alone, as Xcode's header maps do, for
// sources that come with no search paths.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_HEADERINDEX_H
#define OBJCLAYOUT_FRONTEND_RECOVER_HEADERINDEX_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace objclayout {

class HeaderIndex {
public:
  /// Header search finds an empty file here for each name that the index has.
  static constexpr llvm::StringLiteral Folder = "/<project>";

  explicit HeaderIndex(llvm::ArrayRef<std::string> Headers);

  /// The headers that best fit a name such as "Kit/View.h".
  std::vector<llvm::StringRef> candidates(llvm::StringRef Name) const;

  struct Choice {
    llvm::StringRef Path; ///< Empty if none is nearer than the others.
    /// All the candidates, if they differ.
    std::vector<llvm::StringRef> Rivals;
    /// The build may well mean another file, or one that is not here: there are
    /// rivals, or the file belongs to another library than the name says.
    bool IsGuess = true;
  };
  /// The candidate nearest to \p Includer.
  Choice choose(llvm::StringRef Name, llvm::StringRef Includer,
                llvm::vfs::FileSystem &Files) const;

private:
  llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>> ByLowerCaseName;
};

} // namespace objclayout

#endif
