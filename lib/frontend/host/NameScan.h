// Forecasts which words and headers Clang will come to in some files, from
// their raw text. It follows every import, whatever #if it is under, and leaves
// out what look like the bodies of functions. A wrong forecast costs only time.

#ifndef OBJCLAYOUT_FRONTEND_HOST_NAMESCAN_H
#define OBJCLAYOUT_FRONTEND_HOST_NAMESCAN_H

#include "frontend/host/Parse.h"
#include "libcxx/Selection.h"

namespace objclayout {

/// The setups of \p Jobs must have one sharingKey. What is read is not
/// observed, since no result depends on it.
void scanNames(const Project &Sources, llvm::ArrayRef<const CompileJob *> Jobs,
               const ParseOptions &Options, bool WithBodies,
               libcxx::Selection &Library);

} // namespace objclayout

#endif
