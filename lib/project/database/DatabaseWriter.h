// Writes the jobs of a project as a compile database, for other tools.

#ifndef OBJCLAYOUT_PROJECT_DATABASE_DATABASEWRITER_H
#define OBJCLAYOUT_PROJECT_DATABASE_DATABASEWRITER_H

#include "project/Project.h"

namespace objclayout::project {

/// The commands name the generated files in \p GeneratedFolder.
void writeDatabase(const Project &Sources, llvm::StringRef GeneratedFolder,
                   llvm::raw_ostream &Out);

/// Puts the project's generated files on disk, in \p Folder.
llvm::Error writeGeneratedFiles(const Project &Sources, llvm::StringRef Folder);

} // namespace objclayout::project

#endif
