// The lines of source files that findings point at. Each file is read once.

#ifndef OBJCLAYOUT_REPORT_SOURCELINES_H
#define OBJCLAYOUT_REPORT_SOURCELINES_H

#include "support/Problem.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <vector>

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

private:
  struct File {
    std::string Text;
    std::vector<llvm::StringRef> Lines;
  };
  llvm::StringMap<File> Files;
};

} // namespace objclayout

#endif
