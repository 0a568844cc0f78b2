// The table of classes and the words around it, for text and Markdown alike.

#ifndef OBJCLAYOUT_REPORT_CLASSTABLE_H
#define OBJCLAYOUT_REPORT_CLASSTABLE_H

#include "report/Report.h"
#include "report/Table.h"

namespace objclayout {

struct ClassTable {
  /// A line for each class, with its targets side by side.
  Table Classes;
  /// Each distinct cause or assumption once. A cell refers to the first as
  /// "[1]".
  std::vector<std::string> Causes;
  /// What the columns mean.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Legend;
};

ClassTable makeClassTable(const Report &Shown);

} // namespace objclayout

#endif
