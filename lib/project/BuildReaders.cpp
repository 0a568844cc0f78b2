#include "project/BuildReaders.h"
#include "project/pods/PodBuild.h"
#include "project/xcode/XcodeBuild.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

static constexpr BuildReader Readers[] = {
    {".xcworkspace", "", XcodeBuild::read},
    {".xcodeproj", "", XcodeBuild::read},
    {"/Package.swift", "", readPackages},
    {".podspec", ".podspec.json", readPodspecs},
};

const BuildReader *readerFor(StringRef Path) {
  for (const BuildReader &Reader : Readers)
    if (Path.ends_with(Reader.Ending) ||
        (!Reader.OtherEnding.empty() && Path.ends_with(Reader.OtherEnding)))
      return &Reader;
  return nullptr;
}

std::vector<BuildFileGroup> groupBuildFiles(ArrayRef<std::string> Paths) {
  std::vector<BuildFileGroup> Groups;
  for (const BuildReader &Reader : Readers) {
    BuildFileGroup Group{&Reader};
    copy_if(Paths, std::back_inserter(Group.Paths),
            [&](StringRef Path) { return readerFor(Path) == &Reader; });
    if (!Group.Paths.empty())
      Groups.push_back(std::move(Group));
  }
  return Groups;
}

std::vector<BuildFileGroup> buildFilesIn(StringRef Folder, Disk &Files) {
  std::vector<std::string> Paths;
  for (const auto &[Path, Type] : Files.listIfPresent(Folder)) {
    StringRef Name = sys::path::filename(Path);
    // `pod lib create` links _Pods.xcodeproj to its example's pods.
    if (!readerFor(Path) || Name.starts_with(".") || Name == "_Pods.xcodeproj")
      continue;
    // A repository may keep only the schemes of a project that a tool writes.
    if (Files.isFile(Path) || Files.isFile(Path + "/project.pbxproj") ||
        Files.isFile(Path + "/contents.xcworkspacedata"))
      Paths.push_back(Path);
  }
  return groupBuildFiles(Paths);
}

} // namespace objclayout::project
