// Turns a table of facts about a framework or library into header text.
// docs/builtin-sdk.md describes the syntax.

#ifndef OBJCLAYOUT_SDK_TABLE_H
#define OBJCLAYOUT_SDK_TABLE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace objclayout::sdk {

/// A table yields two headers, so that another can take its value types
/// without paying for its classes.
struct TableHeaders {
  std::string Types;   ///< NAME.types.h: macros, constants and C types.
  std::string Classes; ///< NAME.h: those, with protocols and classes.
};

/// \p Platform is the name of an ApplePlatform. An import of a table
/// that \p Exists denies is left out. An error names the line.
llvm::Expected<TableHeaders>
expandTable(llvm::StringRef Name, llvm::StringRef Text,
            llvm::StringRef Platform,
            llvm::function_ref<bool(llvm::StringRef Table)> Exists);

/// The words of the "KEYWORD:" lines among the `platforms` and `headers` lines
/// that open a table.
llvm::SmallVector<llvm::StringRef> tableHeading(llvm::StringRef Text,
                                                llvm::StringRef Keyword);

} // namespace objclayout::sdk

#endif
