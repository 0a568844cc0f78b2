// Reads the files that -ivfsoverlay names.

#ifndef OBJCLAYOUT_PROJECT_FLAGS_OVERLAY_H
#define OBJCLAYOUT_PROJECT_FLAGS_OVERLAY_H

#include "project/Disk.h"

namespace objclayout::project {

/// The overlay's text with its paths mapped. Fails if Clang would refuse it.
llvm::Expected<std::string> readOverlay(llvm::StringRef Path, Disk &Files);

} // namespace objclayout::project

#endif
