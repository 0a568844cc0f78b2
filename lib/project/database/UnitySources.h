// Finds the sources that a build compiles only as part of another, which
// includes them: a unity, jumbo or unified build.

#ifndef OBJCLAYOUT_PROJECT_DATABASE_UNITYSOURCES_H
#define OBJCLAYOUT_PROJECT_DATABASE_UNITYSOURCES_H

#include "project/Source.h"

namespace objclayout::project {

/// The real paths of the .m and .mm files that \p Unit includes, directly or
/// through one another.
std::vector<std::string> includedSources(const Source &Unit, Disk &Files);

/// Drops the sources that a unity source in \p List includes. Some tools list
/// them too, for an editor's sake, though they may not compile alone.
void dropUnityMembers(SourceList &List, Disk &Files);

} // namespace objclayout::project

#endif
