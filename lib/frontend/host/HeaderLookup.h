// Finds the file that an import would lead to, without importing it.

#ifndef OBJCLAYOUT_FRONTEND_HOST_HEADERLOOKUP_H
#define OBJCLAYOUT_FRONTEND_HOST_HEADERLOOKUP_H

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

inline clang::OptionalFileEntryRef
findHeader(clang::Preprocessor &PP, llvm::StringRef Name, bool IsAngled,
           clang::OptionalFileEntryRef Includer = std::nullopt) {
  clang::HeaderSearch &Search = PP.getHeaderSearchInfo();
  llvm::SmallVector<
      std::pair<clang::OptionalFileEntryRef, clang::DirectoryEntryRef>, 1>
      Includers;
  if (Includer) {
    Search.getFileInfo(*Includer); // LookupFile expects it to exist.
    Includers.emplace_back(Includer, Includer->getDir());
  }
  return Search.LookupFile(Name, {}, IsAngled, nullptr, nullptr, Includers,
                           nullptr, nullptr, nullptr, nullptr, nullptr,
                           nullptr);
}

} // namespace objclayout

#endif
