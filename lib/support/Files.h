// Reading the text files that users save, and writing without losing any.

#ifndef OBJCLAYOUT_SUPPORT_FILES_H
#define OBJCLAYOUT_SUPPORT_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace objclayout {

/// The file as UTF-8 without a byte-order mark. An error names the file.
llvm::Expected<std::string>
readText(llvm::StringRef Path,
         llvm::vfs::FileSystem &Files = *llvm::vfs::getRealFileSystem());

/// Keeps the file's mode, owner and links, and changes nothing if the text
/// cannot be written. "-" is standard output.
llvm::Error writeFile(llvm::StringRef Path,
                      llvm::function_ref<void(llvm::raw_ostream &)> Write);

} // namespace objclayout

#endif
