// The built-in sizes of Apple's classes, which are in sizes.table.

#ifndef OBJCLAYOUT_SYSTEM_SIZETABLE_H
#define OBJCLAYOUT_SYSTEM_SIZETABLE_H

#include "link/Program.h"

namespace objclayout {

/// The size of a class in the release nearest to \p OsVersion that has one, or
/// in the newest if that is empty. It is an estimate, or on macOS a lower
/// bound.
std::optional<SystemClass> findInSizeTable(const Machine &Target,
                                           llvm::VersionTuple OsVersion,
                                           llvm::StringRef Name);

/// The classes that the table has for \p Target, sorted.
std::vector<std::string> classesInSizeTable(const Machine &Target);

} // namespace objclayout

#endif
