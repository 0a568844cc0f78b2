// A number with its noun, for messages.

#ifndef OBJCLAYOUT_SUPPORT_PLURAL_H
#define OBJCLAYOUT_SUPPORT_PLURAL_H

#include "llvm/ADT/Twine.h"

namespace objclayout {

/// "1 class", "2 classes".
inline std::string counted(uint64_t Count, llvm::StringRef Noun) {
  llvm::StringRef Ending = Count == 1 ? "" : Noun.ends_with("s") ? "es" : "s";
  return (llvm::Twine(Count) + " " + Noun + Ending).str();
}

} // namespace objclayout

#endif
