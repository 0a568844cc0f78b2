// Linking under one of Apple's classes, whose ivars no header shows. Its size
// comes from this Mac or from a table, so it differs between machines and
// between releases of objc-layout. What must not differ, such as the verdict of
// `check` or a claim of bytes saved, uses ClassLayout::withoutSystemSizes().

#ifndef OBJCLAYOUT_LINK_SYSTEMSIZES_H
#define OBJCLAYOUT_LINK_SYSTEMSIZES_H

#include "link/Program.h"

namespace objclayout {

struct SizeRange {
  Sizes Least, Most;
};

/// The sizes that \p Class has at either end of its system superclass's range.
/// None unless it is an estimate that rests on one.
std::optional<SizeRange> sizeRangeOf(const ClassLayout &Class);

/// What a subclass assumes of \p System, whose size is not exact. \p Where is
/// the subclass.
Assumption systemSizeAssumption(const SystemClass &System, const Place &Where);

/// Why a subclass of \p System, whose size is a lower bound, is one too.
Cause systemBoundCause(const SystemClass &System);

/// Says where the exact sizes of system classes came from.
void noteSystemSizes(Program &Linked);

} // namespace objclayout

#endif
