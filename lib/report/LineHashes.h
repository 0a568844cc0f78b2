// The only fingerprint that GitHub's code scanning reads. Its upload action
// warns of any value but its own, so this gives the same: a hash of the first
// 100 characters from the start of a line, blanks aside, and how many lines so
// far have that hash. See src/fingerprints.ts in github/codeql-action.

#ifndef OBJCLAYOUT_REPORT_LINEHASHES_H
#define OBJCLAYOUT_REPORT_LINEHASHES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace objclayout {

/// The primaryLocationLineHash of each line, such as "c129715d7a2bc9a3:1".
std::vector<std::string> lineHashes(llvm::StringRef Text);

} // namespace objclayout

#endif
