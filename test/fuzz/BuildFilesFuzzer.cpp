// Loads any bytes as each kind of file that describes a build.

#include "project/Project.h"

using namespace llvm;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  auto Files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto Write = [&](StringRef Path, StringRef Text) {
    Files->addFile("/p/" + Path, 0, MemoryBuffer::getMemBufferCopy(Text));
  };

  for (StringRef Path :
       {"A.xcodeproj/project.pbxproj", "A.xcworkspace/contents.xcworkspacedata",
        "B.xcconfig", "B.xcodeproj/xcshareddata/xcschemes/B.xcscheme",
        "Package.swift", "A.podspec", "A.podspec.json"})
    Write(Path, Bytes);
  Write("Sources/Kit/a.m", "");
  Write("B.xcodeproj/project.pbxproj", R"({rootObject = R; objects = {
      R = {buildConfigurationList = L; targets = (T);};
      L = {buildConfigurations = (C);};
      C = {name = Beta; baseConfigurationReference = X;};
      X = {path = B.xcconfig;};
      T = {name = B; buildConfigurationList = L; buildPhases = (S);};
      S = {isa = PBXSourcesBuildPhase; files = (M);};
      M = {fileRef = F;};
      F = {path = Sources/Kit/a.m;};};})");
  for (StringRef Input : {"A.xcodeproj", "A.xcworkspace", "B.xcodeproj",
                          "Package.swift", "A.podspec", "A.podspec.json"}) {
    const objclayout::ProjectRequest Request{.WorkingDirectory = "/p",
                                             .Inputs = {("/p/" + Input).str()},
                                             .WantsEveryBuild = true};
    consumeError(objclayout::loadProject(Request, *Files).takeError());
  }
  return 0;
}
