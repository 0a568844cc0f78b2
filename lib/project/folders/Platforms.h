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
  PlatformImports(const SourceList &List, Disk &Files,
                  llvm::ArrayRef<std::string> OtherFiles = {});

  /// Whether one of the files needs UIKit, and the other AppKit.
  bool conflict(llvm::StringRef A, llvm::StringRef B) const;

  /// iOS if anything needs UIKit, macOS if AppKit, else UnknownOS. Imports
  /// under an #if count only if there are no others.
  llvm::Triple::OSType platform() const;

  /// Among guessed sources of both kinds, marks those that are for macOS. One
  /// that needs neither framework goes with those that import its header, or
  /// else with most of its neighbours.
  void separateMacSources(SourceList &List) const;

private:
  using FileSet = llvm::DenseSet<llvm::StringRef>;
  using Edges =
      llvm::DenseMap<llvm::StringRef, llvm::SmallVector<llvm::StringRef>>;

  struct FrameworkUse {
    std::vector<llvm::StringRef> Importers; ///< Outside every #if.
    FileSet Dependents; ///< Those, and all that import them.
    bool IsMentioned = false;
  };

  static FileSet reach(llvm::ArrayRef<llvm::StringRef> Start,
                       const Edges &Next);
  llvm::Triple::OSType neededBy(llvm::StringRef Path) const;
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
