// Which files are the user's own to edit, and where the rest of their code is.

#ifndef OBJCLAYOUT_SAVINGS_EDITSCOPE_H
#define OBJCLAYOUT_SAVINGS_EDITSCOPE_H

#include "project/PathMapping.h"
#include "support/PathGlobs.h"
#include <functional>
#include <vector>

namespace objclayout {

class SourceFile;
struct Project;
struct ProjectRequest;

/// Paths are real.
struct EditScope {
  /// The project's folders: the repositories of the inputs or, where there is
  /// none, the folders that look like a project's.
  std::vector<std::string> Roots;
  /// The files and folders that the user named.
  std::vector<std::string> Named;
  std::vector<std::string> SystemFolders;
  /// As in Project.
  std::vector<std::string> PublishedHeaders;
  std::vector<PathMapping> Links;
  std::function<bool(llvm::StringRef Path)> IsExcluded;
  /// What .gitignore and .gitattributes say is not the repository's own.
  PathGlobs Foreign;
  /// Whether every root is a whole repository, so that all code that could use
  /// a header is taken to be in them.
  bool IsWholeRepository = false;
  /// Whether the database was copied here, and still leads to the original.
  bool IsOtherCheckout = false;
  std::string CacheDir; ///< For the index of names; empty for no cache.
  unsigned Threads = 1; ///< For that index too.

  /// Roots and Named, as isVendored() wants them.
  std::vector<std::string> own() const;
  /// Empty if it is the user's own; else what completes "FILE is ...".
  std::string whyNotEditable(const SourceFile &File) const;
  /// Such a file is the user's own and gets advice, but `fix` leaves it.
  bool isReadOnly(llvm::StringRef Path) const;
};

EditScope editScope(const ProjectRequest &Request, const Project &Sources,
                    std::function<bool(llvm::StringRef)> IsExcluded,
                    llvm::StringRef CacheDir, unsigned Threads);

} // namespace objclayout

#endif
