// Forecasts which words and headers Clang will come to in some files, from
// their raw text. It follows every import, whatever #if it is under, and leaves
// out what look like the bodies of functions. A wrong forecast costs only time.

#ifndef OBJCLAYOUT_FRONTEND_HOST_NAMESCAN_H
#define OBJCLAYOUT_FRONTEND_HOST_NAMESCAN_H

#include "frontend/host/Parse.h"
#include "libcxx/Selection.h"
#include "sdk/Selection.h"

namespace objclayout {

/// What a Clang is to parse of the built-in SDK.
struct SdkSelection {
  sdk::Selection Frameworks;
  /// None if the files are no C++, or are to have all of it.
  std::optional<libcxx::Selection> Libcxx;
};

/// Whether a scan takes less time than the whole frameworks would.
bool isQuickToScan(llvm::ArrayRef<const CompileJob *> Jobs);

/// The setups of \p Jobs must have one sharingKey. What is read is not
/// observed, since no result depends on it.
void scanNames(const Project &Sources, llvm::ArrayRef<const CompileJob *> Jobs,
               const ParseOptions &Options, bool WithBodies,
               SdkSelection &Selected);

} // namespace objclayout

#endif
