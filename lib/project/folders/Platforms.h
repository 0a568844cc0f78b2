// Tells iOS sources from macOS ones by what they import.

#ifndef OBJCLAYOUT_PROJECT_FOLDERS_PLATFORMS_H
#define OBJCLAYOUT_PROJECT_FOLDERS_PLATFORMS_H

#include "project/Source.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace objclayout::project {

/// What the sources of a list import, directly or through its headers.
class PlatformImports {
public:
  PlatformImports(const SourceList &List, Disk &Files);

  /// iOS if anything needs UIKit, macOS if AppKit, else UnknownOS. Imports
  /// under an #if count only if there are no others.
  llvm::Triple::OSType platform() const;

  /// Among sources that are taken for iOS, marks those that need AppKit as
  /// being for macOS. One that needs neither is built for both if they import
  /// its header.
  void separateMacSources(SourceList &List) const;

private:
  using FileSet = llvm::DenseSet<llvm::StringRef>;
  using Edges =
      llvm::DenseMap<llvm::StringRef, llvm::SmallVector<llvm::StringRef>>;

  struct FrameworkUse {
    std::vector<llvm::StringRef> Importers; ///< Outside every #if.
    bool IsMentioned = false;
  };

  static FileSet reach(llvm::ArrayRef<llvm::StringRef> Start,
                       const Edges &Next);
  llvm::StringRef addFile(llvm::StringRef Path);
  void readImports(llvm::StringRef Path, Disk &Files);
  void addImport(llvm::StringRef Importer, llvm::StringRef Header);

  llvm::StringSet<> Paths;
  std::vector<llvm::StringRef> Unread;
  Edges HeadersByName, Imported, Importers;
  FrameworkUse UIKit, AppKit;
};

} // namespace objclayout::project

#endif
