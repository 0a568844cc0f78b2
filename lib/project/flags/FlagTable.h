// Which compiler flags can bear on layout, and which are known not to.

#ifndef OBJCLAYOUT_PROJECT_FLAGS_FLAGTABLE_H
#define OBJCLAYOUT_PROJECT_FLAGS_FLAGTABLE_H

#include "llvm/ADT/StringRef.h"

namespace llvm::opt {
class Arg;
} // namespace llvm::opt

namespace objclayout::project {

enum class FlagUse {
  Keep,       ///< Can change a layout or a predefined macro.
  Cpu,        ///< The same, but only for the architecture it was given for.
  Runtime,    ///< The same, but only for the OS it was given for.
  SearchPath, ///< Its value is a folder or a header map.
  Harmless,
  Plugin, ///< Would load code into the compiler.
  Unknown,
};

/// Only what is listed is kept, since Apple's Clang gains flags every year.
FlagUse classifyFlag(const llvm::opt::Arg &Flag);

/// If \p Word is a harmless flag that upstream Clang does not have, the number
/// of words that it takes up. Otherwise 0.
unsigned foreignFlagLength(llvm::StringRef Word);

} // namespace objclayout::project

#endif
