// A program's source files as text, read when first needed. From them it tells
// where ivars may move, and writes the edits that move them.

#ifndef OBJCLAYOUT_FIX_SOURCETREE_H
#define OBJCLAYOUT_FIX_SOURCETREE_H

#include "check/Finding.h"
#include "fix/BlockText.h"
#include "fix/NameIndex.h"
#include "pack/Plan.h"
#include "project/Project.h"
#include "llvm/ADT/StringMap.h"
#include <functional>
#include <map>

namespace objclayout {

/// What may be edited, and how much of the project is in view.
struct EditScope {
  std::function<bool(llvm::StringRef Path)> IsFrozen;
  /// False if only some files were named, so others may use their headers.
  bool SeesWholeProject = false;
  /// Files to search for uses of an ivar, beside those of the units.
  std::vector<std::string> Headers;
};

/// Freezes the headers of the system and the files that \p IsExcluded.
EditScope editScope(const ProjectRequest &Request, const Project &Sources,
                    std::function<bool(llvm::StringRef)> IsExcluded);

struct ClassText {
  const ClassLayout *Class = nullptr;
  const SourceFile *Implementation = nullptr;
  /// One for each of ClassFacts::Blocks.
  llvm::SmallVector<BlockText, 3> Blocks;
};

class SourceTree {
public:
  /// \p Replacements stand in for the files on disk. All must outlive the tree.
  SourceTree(const Program &Linked, const EditScope &Scope,
             const std::map<std::string, std::string> *Replacements = nullptr)
      : Linked(Linked), Scope(Scope), Replacements(Replacements) {}

  /// Nothing if the class's source is not at hand.
  std::optional<Freedom> freedomOf(const ClassLayout &Class, Reach Limit);

  /// Sorted by file and offset. Empty if the class's source is not at hand.
  std::vector<Edit> editsFor(const Plan &Fix);

  /// Null if it cannot be read.
  const SourceFile *file(llvm::StringRef Path);
  const NameIndex &names();
  const EditScope &scope() const { return Scope; }

private:
  std::optional<std::string> read(llvm::StringRef Path) const;
  /// Valid until it is asked for another class.
  const ClassText *textOf(const ClassLayout &Class);

  const Program &Linked;
  const EditScope &Scope;
  const std::map<std::string, std::string> *Replacements;
  llvm::StringMap<std::optional<SourceFile>> Files;
  std::optional<NameIndex> Names;
  ClassText Current;
};

} // namespace objclayout

#endif
