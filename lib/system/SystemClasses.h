// Finds the size of one of Apple's classes. The first of these that has the
// class gives it, and one that is absent or fails is passed over:
//
//   1. a snapshot that `snapshot --run` remembered    exact
//   2. the frameworks of a simulator runtime          exact
//   3. the built-in table                             an estimate or a bound

#ifndef OBJCLAYOUT_SYSTEM_SYSTEMCLASSES_H
#define OBJCLAYOUT_SYSTEM_SYSTEMCLASSES_H

#include "link/Program.h"

namespace objclayout {

/// The values of --system-sizes.
enum class SystemSizeSource { Auto, Table, None };

using SystemClassFinder = decltype(LinkOptions::FindSystemClass);

/// Nothing is read until it is called, and it
/// reads nothing twice. With no \p CacheDir nothing is kept between runs.
SystemClassFinder systemClassFinder(SystemSizeSource Source,
                                    const MachineChoice &Choice,
                                    llvm::StringRef CacheDir);

} // namespace objclayout

#endif
