// Splits a command line the way a POSIX shell does, expanding nothing.

#ifndef OBJCLAYOUT_SUPPORT_SHELLWORDS_H
#define OBJCLAYOUT_SUPPORT_SHELLWORDS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace objclayout {

/// Appends to \p Words, which then point into \p Storage. Returns false if a
/// quote is not closed. LLVM's tokenizer is for response files: it loses empty
/// words, and backslashes inside quotes.
bool splitShellWords(llvm::StringRef Command, std::string &Storage,
                     std::vector<llvm::StringRef> &Words);

} // namespace objclayout

#endif
