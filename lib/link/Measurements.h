// Which measured and typed-in sizes hold for which machine.

#ifndef OBJCLAYOUT_LINK_MEASUREMENTS_H
#define OBJCLAYOUT_LINK_MEASUREMENTS_H

#include "link/Program.h"
#include "llvm/ADT/DenseMap.h"

namespace objclayout {

using Measurements = llvm::DenseMap<llvm::StringRef, const MeasuredClass *>;

/// For each class, the size that was measured nearest to \p Target.
llvm::Expected<Measurements> measurementsFor(const Machine &Target,
                                             llvm::ArrayRef<MeasuredClass> All);

/// Refuses a snapshot that fits no machine of \p Linked, and notes one that a
/// simulator lends to its device or the other way round.
llvm::Error checkMeasurements(Program &Linked);

} // namespace objclayout

#endif
