// The files that cmake/EmbedSdk.cmake put into the program. Names compare
// without regard to letter case, as on a Mac.

#ifndef OBJCLAYOUT_SDK_EMBEDDED_H
#define OBJCLAYOUT_SDK_EMBEDDED_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace objclayout::sdk {

/// An entry of the index. It holds offsets, so loading relocates nothing.
class EmbeddedFile {
public:
  /// Such as "clang/include/stddef.h".
  llvm::StringRef name() const;
  /// Followed by a NUL.
  llvm::StringRef text() const;

private:
  uint32_t NameStart, TextStart, TextEnd;
};

/// The files whose names start with \p Prefix, sorted.
llvm::ArrayRef<EmbeddedFile> embeddedFiles(llvm::StringRef Prefix);

const EmbeddedFile *findEmbedded(llvm::StringRef Name);

} // namespace objclayout::sdk

#endif
