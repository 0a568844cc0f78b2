// Sizes of classes outside the sources: a typed list or a snapshot's output.

#ifndef OBJCLAYOUT_MEASURED_SUPERCLASSSIZES_H
#define OBJCLAYOUT_MEASURED_SUPERCLASSSIZES_H

#include "facts/Facts.h"

namespace objclayout {

llvm::Expected<std::vector<MeasuredClass>>
readSuperclassSizes(llvm::StringRef Path);

/// \p Path is for places and messages.
llvm::Expected<std::vector<MeasuredClass>>
parseSuperclassSizes(llvm::StringRef Text, llvm::StringRef Path);

} // namespace objclayout

#endif
