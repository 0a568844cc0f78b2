// Makes a manifest that was written for one copy of a project serve another.

#ifndef OBJCLAYOUT_CACHE_OTHERCHECKOUT_H
#define OBJCLAYOUT_CACHE_OTHERCHECKOUT_H

#include "cache/Manifest.h"

namespace objclayout {

/// Moves its paths to \p Checkout, and drops the jobs that may not carry over.
/// The rest are then checked against the files there like any others.
void moveManifest(Manifest &Contents, llvm::StringRef Checkout);

} // namespace objclayout

#endif
