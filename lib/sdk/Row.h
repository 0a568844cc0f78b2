// One line of a table, and the longer pieces of header text made from one.

#ifndef OBJCLAYOUT_SDK_ROW_H
#define OBJCLAYOUT_SDK_ROW_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace objclayout::sdk {

/// "KEYWORD HEAD: BODY"
struct Row {
  llvm::StringRef Keyword, Head, Body;

  explicit Row(llvm::StringRef Line);
};

llvm::SmallVector<llvm::StringRef> words(llvm::StringRef Text);

/// Writes a member of "SIZE[/ALIGNMENT]" bytes: \p Wide with 64-bit pointers,
/// else \p Narrow, where nothing means unsized. False if either is malformed.
bool writeOpaqueMember(llvm::raw_ostream &OS, llvm::StringRef Owner,
                       llvm::StringRef Wide, llvm::StringRef Narrow);

/// The classes that the properties of a row point to.
llvm::SmallVector<llvm::StringRef> propertyClasses(const Row &Line);

/// Writes a `protocol`, `class` or `extend` row. False if it is malformed.
bool writeContainer(llvm::raw_ostream &OS, const Row &Line);

} // namespace objclayout::sdk

#endif
