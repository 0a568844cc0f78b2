// Tells other people's code from the user's own by the folder that it is in.

#ifndef OBJCLAYOUT_SUPPORT_VENDORED_H
#define OBJCLAYOUT_SUPPORT_VENDORED_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace objclayout {

/// The folder, such as "Pods" or "ThirdParty", that makes \p Path vendored; or
/// an empty string. \p Own are the project's root and the paths that the user
/// named. Only folders below the nearest of those count, so naming Pods/Kit
/// makes its files the user's own. Touches no file.
llvm::StringRef vendorFolder(llvm::StringRef Path,
                             llvm::ArrayRef<std::string> Own);

inline bool isVendored(llvm::StringRef Path, llvm::ArrayRef<std::string> Own) {
  return !vendorFolder(Path, Own).empty();
}

} // namespace objclayout

#endif
