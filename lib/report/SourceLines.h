// The lines of source files that findings point at. Each file is read once.

#ifndef OBJCLAYOUT_REPORT_SOURCELINES_H
#define OBJCLAYOUT_REPORT_SOURCELINES_H

#include "syntax/SourceFile.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace objclayout {

class SourceLines {
public:
  /// A line without its end, cut at a place.
  struct Halves {
    llvm::StringRef Before, After;
  };

  /// Nothing if the file is gone or has no such place, as with facts made on
  /// another machine.
  std::optional<Halves> at(const Place &Where);

  /// Empty if the file is gone.
  llvm::StringRef textOf(llvm::StringRef Path) { return file(Path).text(); }

private:
  const SourceFile &file(llvm::StringRef Path);

  llvm::StringMap<std::optional<SourceFile>> Files;
};

} // namespace objclayout

#endif
