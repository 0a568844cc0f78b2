// The formats of `diff`.

#ifndef OBJCLAYOUT_REPORT_CHANGEWRITERS_H
#define OBJCLAYOUT_REPORT_CHANGEWRITERS_H

#include "diff/Changes.h"
#include "llvm/Support/raw_ostream.h"

namespace objclayout {

/// The tables are fitted to \p Width columns, unless that is 0.
void writeChangesAsText(llvm::raw_ostream &OS, const Changes &Diff,
                        unsigned Width);
/// Short enough for a comment on a pull request: it says what it leaves out.
void writeChangesAsMarkdown(llvm::raw_ostream &OS, const Changes &Diff);
void writeChangesAsJson(llvm::raw_ostream &OS, const Changes &Diff);

} // namespace objclayout

#endif
