// Parses one file in this process, under LibTooling, where a debugger and
// Clang's own time trace can follow. Nothing is shared, and a crash ends the
// run.

#ifndef OBJCLAYOUT_FRONTEND_HOST_INPROCESS_H
#define OBJCLAYOUT_FRONTEND_HOST_INPROCESS_H

#include "files/TrackedFileSystem.h"
#include "frontend/host/FileResult.h"

namespace objclayout {

llvm::Expected<FileResult>
parseInProcess(const Project &Sources, const CompileJob &Job, CompilerMode Mode,
               const ParseOptions &Options, TrackedFileSystem &Disk);

} // namespace objclayout

#endif
