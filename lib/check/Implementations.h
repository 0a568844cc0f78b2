// Finds @implementations in source text, whether or not a compiler sees them.

#ifndef OBJCLAYOUT_CHECK_IMPLEMENTATIONS_H
#define OBJCLAYOUT_CHECK_IMPLEMENTATIONS_H

#include "check/Scope.h"
#include "support/Problem.h"
#include <map>
#include <optional>

namespace objclayout {

/// Where the file implements the class, under any #if or through a macro.
std::optional<Place> findImplementation(llvm::StringRef File,
                                        llvm::StringRef Class);

/// The wanted classes that any source in scope implements, each at the first of
/// its places. Reads all those sources.
std::map<std::string, Place>
findImplementations(const CheckScope &Scope,
                    llvm::function_ref<bool(llvm::StringRef)> IsWanted);

} // namespace objclayout

#endif
