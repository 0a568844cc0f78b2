// Picks the Objective-C files out of compile databases.

#ifndef OBJCLAYOUT_PROJECT_DATABASE_DATABASESOURCES_H
#define OBJCLAYOUT_PROJECT_DATABASE_DATABASESOURCES_H

#include "project/Source.h"
#include "project/flags/CommandReader.h"

namespace objclayout::project {

void addDatabaseSources(llvm::StringRef Database, CommandReader &Commands,
                        Disk &Files, SourceList &List);

/// Adds the \p Inputs that the databases lack, each with the commands of its
/// nearest neighbour in them.
void addUnlistedInputs(llvm::ArrayRef<std::string> Inputs, Disk &Files,
                       SourceList &List);

} // namespace objclayout::project

#endif
