// Finds what a build system would have told: the sources and their prefix
// headers.

#ifndef OBJCLAYOUT_PROJECT_FOLDERS_GUESSEDSOURCES_H
#define OBJCLAYOUT_PROJECT_FOLDERS_GUESSEDSOURCES_H

#include "project/Source.h"

namespace objclayout::project {

/// Adds the files and folders \p Inputs, which exist and are real paths.
void addGuessedSources(llvm::ArrayRef<std::string> Inputs, const Command &How,
                       Disk &Files, SourceList &List);

} // namespace objclayout::project

#endif
