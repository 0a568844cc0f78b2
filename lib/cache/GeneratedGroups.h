// Which of a project's generated files a compiler can come to read.
//
// Each file or folder directly under GeneratedRoot is a group. The paths
// between a group's files may be relative, so it is reached as a whole.

#ifndef OBJCLAYOUT_CACHE_GENERATEDGROUPS_H
#define OBJCLAYOUT_CACHE_GENERATEDGROUPS_H

#include "project/Project.h"
#include <map>
#include <set>

namespace objclayout {

using GeneratedGroup = std::vector<const GeneratedFile *>;

class GeneratedGroups {
public:
  explicit GeneratedGroups(llvm::ArrayRef<GeneratedFile> Files);

  /// By their names in lower case.
  const std::map<std::string, GeneratedGroup> &all() const { return Groups; }
  /// The groups that the setups name, and those that these name in turn.
  std::set<llvm::StringRef>
  reachedBy(llvm::ArrayRef<CompileSetup> Setups) const;

private:
  void addNamedIn(llvm::StringRef Text, std::set<llvm::StringRef> &Names) const;

  std::map<std::string, GeneratedGroup> Groups;
  /// For each group, those that its files name.
  std::map<llvm::StringRef, std::set<llvm::StringRef>> Named;
};

} // namespace objclayout

#endif
