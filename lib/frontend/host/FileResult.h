// What parsing one file gives, as its process sends it to the main one.

#ifndef OBJCLAYOUT_FRONTEND_HOST_FILERESULT_H
#define OBJCLAYOUT_FRONTEND_HOST_FILERESULT_H

#include "frontend/host/Parse.h"
#include "frontend/recover/Recovery.h"

namespace objclayout {

/// How Clang reads a file, beyond what its setup says.
struct CompilerMode {
  bool ParsesBodies = false;
  bool WithoutArc = false;

  auto operator<=>(const CompilerMode &) const = default;
};

struct FileResult {
  /// Its Reads are indices into the log of the process's TrackedFileSystem.
  ParsedUnit Unit;
  Retry Again = Retry::No;
};

} // namespace objclayout

#endif
