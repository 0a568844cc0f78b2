// Advice in words and as JSON, for `advise`, `explain` and the page.

#ifndef OBJCLAYOUT_REPORT_ADVICEWRITERS_H
#define OBJCLAYOUT_REPORT_ADVICEWRITERS_H

#include "advise/Advice.h"
#include "report/Json.h"

namespace objclayout {

/// These list the first classes of Report::Ranked, each with all its advice.
void writeAdviceText(llvm::raw_ostream &OS, const Report &Shown);
void writeAdviceMarkdown(llvm::raw_ostream &OS, const Report &Shown);

/// One indented line for each step.
void writeSteps(llvm::raw_ostream &OS, llvm::ArrayRef<AdviceStep> Steps,
                const PathShortener &Shorten);

/// Writes keys of the object that is open.
void writeAdvice(JsonStream &Json, const Advice &Shown,
                 const PathShortener &Shorten);

} // namespace objclayout

#endif
