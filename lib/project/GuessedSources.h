// Finds what a build system would have told: the sources, their prefix headers
// and their platform.

#ifndef OBJCLAYOUT_PROJECT_GUESSEDSOURCES_H
#define OBJCLAYOUT_PROJECT_GUESSEDSOURCES_H

#include "project/Source.h"

namespace objclayout::project {

/// Adds the files and folders \p Inputs, which exist and are real paths.
void addGuessedSources(llvm::ArrayRef<std::string> Inputs, const Command &How,
                       Disk &Files, SourceList &List);

/// iOS or macOS if the imports in \p Paths show which, else UnknownOS.
llvm::Triple::OSType platformOfImports(llvm::ArrayRef<std::string> Paths,
                                       Disk &Files);

} // namespace objclayout::project

#endif
