// Recognises the three lines with which a header gives a macro a default:
//
//   #ifndef LEVEL          or #if !defined(LEVEL)
//   #define LEVEL 0
//   #endif
//
// Where several headers have them, only the first that a file imports finds the
// macro undefined. The outcome is the same in any order.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_MACRODEFAULT_H
#define OBJCLAYOUT_FRONTEND_SHARE_MACRODEFAULT_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace objclayout {

struct MacroDefault {
  /// The value is one word or number, or empty.
  llvm::StringRef Name, Value;
};

/// \p Text starts after the first '#'.
std::optional<MacroDefault> readMacroDefault(llvm::StringRef Text);

} // namespace objclayout

#endif
