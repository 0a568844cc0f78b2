#include "project/targets/BuildPlatform.h"

using namespace llvm;

namespace objclayout::project {

static constexpr BuildPlatform Platforms[] = {
    {"arm64-apple-ios", "ios", "IPHONEOS_DEPLOYMENT_TARGET", "iOS", "ios"},
    {"arm64-apple-macos", "macos", "MACOSX_DEPLOYMENT_TARGET", "macOS", "osx"},
    {"arm64-apple-tvos", "tvos", "TVOS_DEPLOYMENT_TARGET", "tvOS", "tvos"},
    {"arm64_32-apple-watchos", "watchos", "WATCHOS_DEPLOYMENT_TARGET",
     "watchOS", "watchos"},
    {"arm64-apple-xros", "xros", "XROS_DEPLOYMENT_TARGET", "visionOS",
     "visionos"},
    {"arm64-apple-ios-macabi", "maccatalyst", "IPHONEOS_DEPLOYMENT_TARGET",
     "macCatalyst", "ios"},
};

ArrayRef<BuildPlatform> buildPlatforms() { return Platforms; }

const BuildPlatform &buildPlatformOf(const Triple &Target) {
  static const std::vector<Triple> Triples = [] {
    std::vector<Triple> All;
    for (const BuildPlatform &One : Platforms)
      All.push_back(One.triple());
    return All;
  }();
  for (auto [Platform, Own] : zip(Platforms, Triples))
    if (Own.getOS() == Target.getOS() &&
        Own.isMacCatalystEnvironment() == Target.isMacCatalystEnvironment())
      return Platform;
  return Platforms[1];
}

} // namespace objclayout::project
