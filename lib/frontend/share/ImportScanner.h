// A quick guess at what each file imports, from directives alone.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_IMPORTSCANNER_H
#define OBJCLAYOUT_FRONTEND_SHARE_IMPORTSCANNER_H

#include "frontend/recover/HeaderIndex.h"
#include "frontend/share/ImportPlan.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace objclayout {

/// Leaves \p PP as it was, but for its look-up caches, which it fills.
ImportGraph scanImports(clang::Preprocessor &PP, const HeaderIndex &Index,
                        llvm::ArrayRef<llvm::StringRef> Files);

} // namespace objclayout

#endif
