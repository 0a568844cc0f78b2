// A folder's entries, for a file system that has them all at hand.

#ifndef OBJCLAYOUT_SUPPORT_LISTING_H
#define OBJCLAYOUT_SUPPORT_LISTING_H

#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace objclayout {

/// Goes through \p Children, which are whole paths, in sorted order.
llvm::vfs::directory_iterator
iterateOver(std::map<std::string, llvm::sys::fs::file_type> Children);

} // namespace objclayout

#endif
