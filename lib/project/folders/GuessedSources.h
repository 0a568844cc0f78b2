// Finds what a build system would have told: the sources and their prefix
// headers.

#ifndef OBJCLAYOUT_PROJECT_FOLDERS_GUESSEDSOURCES_H
#define OBJCLAYOUT_PROJECT_FOLDERS_GUESSEDSOURCES_H

#include "project/Source.h"

namespace objclayout::project {

/// Guesses at \p Sources, which are among the files and folders \p Inputs.
/// All are real paths.
SourceList guessSources(llvm::ArrayRef<std::string> Inputs,
                        llvm::ArrayRef<std::string> Sources, const Command &How,
                        Disk &Files);

} // namespace objclayout::project

#endif
