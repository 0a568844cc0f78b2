// What a dynamic library says of itself, which is much quicker to read than its
// classes.

#ifndef OBJCLAYOUT_MACHO_DYLIB_H
#define OBJCLAYOUT_MACHO_DYLIB_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace objclayout {

struct DylibInterface {
  std::string Uuid; ///< Empty if it has none.
  /// Install names: "/System/Library/Frameworks/UIKit.framework/UIKit". The
  /// dependencies include the libraries that it re-exports.
  std::vector<std::string> Dependencies, Reexports;
  /// The Objective-C classes that it defines and exports.
  llvm::StringSet<> Classes;
};

/// Both fail unless the file is, or has a slice, for \p Arch.
llvm::Expected<DylibInterface> readDylibInterface(llvm::StringRef Path,
                                                  llvm::StringRef Arch);
llvm::Expected<std::string> readUuid(llvm::StringRef Path,
                                     llvm::StringRef Arch);

} // namespace objclayout

#endif
