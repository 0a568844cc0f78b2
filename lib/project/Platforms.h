// Tells iOS sources from macOS ones by what they import.

#ifndef OBJCLAYOUT_PROJECT_PLATFORMS_H
#define OBJCLAYOUT_PROJECT_PLATFORMS_H

#include "project/Source.h"

namespace objclayout::project {

/// iOS or macOS if the imports in \p Paths show which, else UnknownOS.
llvm::Triple::OSType platformOfImports(llvm::ArrayRef<std::string> Paths,
                                       Disk &Files);

/// Among sources that are taken for iOS, marks those that need AppKit as being
/// for macOS. A neutral source whose header they import is built for both.
void separateMacSources(SourceList &List, Disk &Files);

} // namespace objclayout::project

#endif
