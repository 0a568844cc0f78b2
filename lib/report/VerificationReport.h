// Writes what `verify` found.

#ifndef OBJCLAYOUT_REPORT_VERIFICATIONREPORT_H
#define OBJCLAYOUT_REPORT_VERIFICATIONREPORT_H

#include "verify/Verification.h"

namespace objclayout {

/// Every class that does not match, then the counts for each target.
void writeVerificationText(const Verification &Found,
                           const PathShortener &Shorten, llvm::raw_ostream &OS);

void writeVerificationJson(const Verification &Found,
                           llvm::ArrayRef<Problem> Problems,
                           const PathShortener &Shorten, llvm::raw_ostream &OS);

} // namespace objclayout

#endif
