// One writer for each format. Each shows the report's findings if it has them.
// Text is coloured if the stream has colours enabled.

#ifndef OBJCLAYOUT_REPORT_WRITERS_H
#define OBJCLAYOUT_REPORT_WRITERS_H

#include "report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace objclayout {

void writeText(llvm::raw_ostream &OS, const Report &Shown);
void writeJson(llvm::raw_ostream &OS, const Report &Shown);
void writeCsv(llvm::raw_ostream &OS, const Report &Shown);
void writeMarkdown(llvm::raw_ostream &OS, const Report &Shown);
void writeHtml(llvm::raw_ostream &OS, const Report &Shown);

// These need findings.

void writeFindingsText(llvm::raw_ostream &OS, const Report &Shown);
void writeSarif(llvm::raw_ostream &OS, const Report &Shown,
                llvm::StringRef ToolVersion);
void writeGitHub(llvm::raw_ostream &OS, const Report &Shown);
void writeXcode(llvm::raw_ostream &OS, const Report &Shown);

} // namespace objclayout

#endif
