// Makes the index of libc++ from the pieces of its headers.

#ifndef OBJCLAYOUT_INDEXER_INDEXBUILDER_H
#define OBJCLAYOUT_INDEXER_INDEXBUILDER_H

#include "libcxx/Index.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace objclayout::libcxx {

struct HeaderFile {
  /// As an #include has it: "<__vector/vector.h>".
  std::string Name;
  /// Followed by a NUL.
  llvm::StringRef Text;
};

Index buildIndex(llvm::ArrayRef<HeaderFile> Files, unsigned Version);

} // namespace objclayout::libcxx

#endif
