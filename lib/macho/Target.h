// The architecture and platform that a Mach-O file was built for.

#ifndef OBJCLAYOUT_MACHO_TARGET_H
#define OBJCLAYOUT_MACHO_TARGET_H

#include "llvm/Object/MachO.h"

namespace objclayout::macho {

/// "arm64-apple-ios14.0-simulator". It has no version if the file names no
/// platform, and then the one that its architecture suggests.
llvm::Expected<llvm::Triple>
targetOf(const llvm::object::MachOObjectFile &Object);

} // namespace objclayout::macho

#endif
