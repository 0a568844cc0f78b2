// Turns a table of facts about a framework or library into header text.
// docs/builtin-sdk.md describes the syntax.

#ifndef OBJCLAYOUT_SDK_TABLE_H
#define OBJCLAYOUT_SDK_TABLE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace objclayout::sdk {

/// Whole lines of a header that nothing needs unless it has one of their names.
struct Declaration {
  size_t Begin, End;
  /// They point into the table.
  llvm::SmallVector<llvm::StringRef, 1> Names;
};

struct TableHeader {
  std::string Text;
  /// In the order of the text. Directives and literal lines are in none.
  std::vector<Declaration> Declarations;
};

/// A table yields two headers, so that another can take its value types
/// without paying for its classes.
struct TableHeaders {
  TableHeader Types;   ///< NAME.types.h: macros, constants and C types.
  TableHeader Classes; ///< NAME.h: those, with protocols and classes.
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
