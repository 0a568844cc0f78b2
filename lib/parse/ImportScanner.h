// A quick guess at what each file imports, from directives alone.

#ifndef OBJCLAYOUT_PARSE_IMPORTSCANNER_H
#define OBJCLAYOUT_PARSE_IMPORTSCANNER_H

#include "parse/HeaderIndex.h"
#include "parse/ImportPlan.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace objclayout {

/// Leaves \p PP as it was, but for its look-up caches, which it fills.
ImportGraph scanImports(clang::Preprocessor &PP, const HeaderIndex &Index,
                        llvm::ArrayRef<llvm::StringRef> Files);

} // namespace objclayout

#endif
