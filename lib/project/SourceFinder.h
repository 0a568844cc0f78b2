// Decides where each source gets its flags from.
//
// With no input, that is the nearest compile database, else the build files of
// the nearest folder that has any. A file or folder that is named is offered to
// the database around it, then to the build files in and above it, nearest
// first, then to those below. The first that mentions a source decides whether
// and how it is built. What none mentions is guessed at.

#ifndef OBJCLAYOUT_PROJECT_SOURCEFINDER_H
#define OBJCLAYOUT_PROJECT_SOURCEFINDER_H

#include "project/targets/BuildDescription.h"

namespace objclayout::project {

/// Fails if there are no sources and no problem says why.
llvm::Expected<SourceList> findSources(ReaderContext &Context,
                                       llvm::ArrayRef<TargetChoice> Choices);

} // namespace objclayout::project

#endif
