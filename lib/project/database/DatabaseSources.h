// Picks the Objective-C files out of compile databases.

#ifndef OBJCLAYOUT_PROJECT_DATABASE_DATABASESOURCES_H
#define OBJCLAYOUT_PROJECT_DATABASE_DATABASESOURCES_H

#include "project/Source.h"
#include "project/flags/CommandReader.h"

namespace objclayout::project {

SourceList readDatabases(llvm::ArrayRef<std::string> Databases,
                         CommandReader &Commands, Disk &Files);

/// Adds the sorted \p Unlisted, which are the files among \p Inputs that \p
/// List lacks, each with the commands of its nearest neighbour there.
void addUnlistedInputs(llvm::ArrayRef<std::string> Inputs,
                       llvm::ArrayRef<std::string> Unlisted, Disk &Files,
                       SourceList &List);

} // namespace objclayout::project

#endif
