// Reads "// objc-layout: ignore(RULE, ...)" comments.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_SUPPRESSIONS_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_SUPPRESSIONS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace objclayout {

/// Adds the rules named on the line of \p Text that holds \p Offset, and in the
/// comments and attribute macros directly above it.
void readIgnoredRules(llvm::StringRef Text, size_t Offset,
                      std::vector<std::string> &Rules);

} // namespace objclayout

#endif
