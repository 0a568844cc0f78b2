// The lines of a text that a user typed, pasted or exported.

#ifndef OBJCLAYOUT_MEASURED_LINES_H
#define OBJCLAYOUT_MEASURED_LINES_H

#include "support/Problem.h"
#include <vector>

namespace objclayout {

struct Line {
  llvm::StringRef Text; ///< Trimmed, and never empty.
  unsigned Number = 0;
};

/// Lines end at LF, CRLF or CR.
std::vector<Line> nonBlankLines(llvm::StringRef Text);

/// \p Text in quotes for a message: shortened, with control bytes escaped.
std::string quoteExcerpt(llvm::StringRef Text);

} // namespace objclayout

#endif
