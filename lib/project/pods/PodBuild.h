// Podspecs, as the targets that `pod install` would make of them.

#ifndef OBJCLAYOUT_PROJECT_PODS_PODBUILD_H
#define OBJCLAYOUT_PROJECT_PODS_PODBUILD_H

#include "project/targets/BuildDescription.h"

namespace objclayout::project {

/// A pod's target has its default subspecs. Each subspec is a target too, under
/// a name such as "Kit/Core".
llvm::Expected<std::unique_ptr<BuildDescription>>
readPodspecs(llvm::ArrayRef<std::string> Paths, ReaderContext &Context);

} // namespace objclayout::project

#endif
