// The sentences that several formats share. They are not yet escaped.

#ifndef OBJCLAYOUT_REPORT_WORDING_H
#define OBJCLAYOUT_REPORT_WORDING_H

#include "link/SizeText.h"
#include "report/Report.h"

namespace objclayout {

/// "/app/Card.m:3"
inline std::string fileAndLine(const Place &Where) {
  return placeText({Where.File, Where.Line});
}

/// For each target its names and how many classes have each certainty; then the
/// heap's totals, and what cures the lower bounds or what a check covered.
std::vector<std::string> summaryLines(const Report &Shown);

/// What was compared with the baseline, and what was not checked.
std::vector<std::string> coverageLines(const Coverage &Covered);

/// Why the class is not exact. Empty if it is.
std::vector<Cause> causesOf(const ClassLayout &Class);

/// "1 error and 2 warnings", or "No findings".
std::string findingCounts(const Report &Shown);

/// The message, with the class's certainty if that is not exact.
std::string findingMessage(const ReportedFinding &Reported);

/// The finding's notes, and one for what the heap listing adds.
std::vector<Finding::Note> findingNotes(const ReportedFinding &Reported);

/// Those notes in one string, each after a \p Separator.
std::string notesText(const ReportedFinding &Reported,
                      llvm::StringRef Separator);

} // namespace objclayout

#endif
