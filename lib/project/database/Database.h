// Reads compile databases: a JSON list, or the loose entries that -MJ writes.

#ifndef OBJCLAYOUT_PROJECT_DATABASE_DATABASE_H
#define OBJCLAYOUT_PROJECT_DATABASE_DATABASE_H

#include "project/Disk.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace objclayout::project {

/// The strings live only as long as the call that is given the entry.
struct DatabaseEntry {
  std::string Directory; ///< Located on this machine.
  llvm::StringRef File, Output;
  llvm::ArrayRef<llvm::StringRef> Words;
  bool IsFragment = false;
};

/// The database in \p Folder under one of its usual names.
std::optional<std::string> findDatabase(llvm::StringRef Folder, Disk &Files);

/// Visits the entries of a database, of the one in a folder, or of a folder of
/// fragments. What is malformed goes to \p Problems, and the rest is read.
void readDatabase(llvm::StringRef Path, Disk &Files,
                  llvm::function_ref<void(const DatabaseEntry &)> Visit,
                  std::vector<Problem> &Problems);

} // namespace objclayout::project

#endif
