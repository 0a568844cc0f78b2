// A program that measures classes on a real system, and the reader of what it
// prints.

#ifndef OBJCLAYOUT_MEASURED_SNAPSHOT_H
#define OBJCLAYOUT_MEASURED_SNAPSHOT_H

#include "link/Program.h"
#include "measured/Lines.h"

namespace objclayout {

/// Begins each line of a snapshot, after whatever a console puts before it.
constexpr llvm::StringLiteral SnapshotMarker = "objc-layout-snapshot:";
constexpr unsigned SnapshotVersion = 1;

/// The classes whose hidden ivars make listed classes lower bounds, and those
/// measured before, so that a new snapshot can replace an old one. Sorted.
std::vector<std::string> outsideSuperclasses(const Program &Linked);

/// Writes an Objective-C file that measures \p Classes. With none, it finds the
/// outside superclasses of whichever app it runs in.
void writeSnapshotProgram(llvm::ArrayRef<std::string> Classes,
                          llvm::raw_ostream &Out);

/// Reads one snapshot or several. Lines without the marker are other output.
llvm::Expected<std::vector<MeasuredClass>>
parseSnapshot(llvm::ArrayRef<Line> Lines, llvm::StringRef Path);

} // namespace objclayout

#endif
