// What `diff` needs of a JSON report. Keys that it does not know are ignored.

#ifndef OBJCLAYOUT_DIFF_SAVEDREPORT_H
#define OBJCLAYOUT_DIFF_SAVEDREPORT_H

#include "link/Program.h"
#include <map>

namespace objclayout {

/// The "schemaVersion" of the JSON reports that are written, and the newest
/// that is read.
constexpr int ReportSchemaVersion = 2;

struct SavedIvar {
  std::string Name, Type;
  uint64_t Offset = 0, Size = 0;
  std::optional<uint64_t> BitWidth;
};

struct SavedClass {
  std::string Name, Superclass, File;
  Certainty Level = Certainty::Exact;
  Sizes Size; ///< Zero if the class is unknown.
  std::vector<SavedIvar> Ivars;
  bool AssumesSystemSize = false;

  /// Whether a difference in size is a change to the class. A lower bound that
  /// became exact, or an estimate of UIView's size, says nothing about growth.
  bool isComparable(const SavedClass &Other) const {
    return isComplete(Level) == isComplete(Other.Level) &&
           AssumesSystemSize == Other.AssumesSystemSize;
  }
};

struct SavedReport {
  std::map<TargetKey, std::vector<SavedClass>> Classes;
  /// How many inputs its run could not read.
  size_t Errors = 0;
};

/// An error names \p Path, the place in it and the cause.
llvm::Expected<SavedReport> parseReport(llvm::StringRef Text,
                                        llvm::StringRef Path);

} // namespace objclayout

#endif
