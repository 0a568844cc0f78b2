#include "project/xcode/SearchPaths.h"
#include "project/targets/BuildPlatform.h"
#include "support/FileKinds.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

using namespace llvm;

namespace objclayout::project {

std::vector<std::string>
foldersBelow(StringRef Root, ArrayRef<std::string> Excluded, Disk &Files) {
  constexpr size_t MaxFolders = 1024;
  struct Folder {
    std::string Path;
    size_t Parent = 0;
    bool IsUseful = false;
  };
  std::vector<Folder> Folders = {{Root.str(), 0, true}};
  for (size_t Index = 0; Index < Folders.size(); ++Index) {
    for (const FolderEntry &Entry : Files.listIfPresent(Folders[Index].Path)) {
      const std::string Name = sys::path::filename(Entry.Path).str();
      const bool IsFolder = Files.isFolder(Entry);
      const bool IsExcluded =
          IsFolder && any_of(Excluded, [&](const auto &One) {
            return !fnmatch(One.c_str(), Name.c_str(), 0);
          });
      if (IsFolder && !IsExcluded && Folders.size() < MaxFolders)
        Folders.push_back({Entry.Path, Index});
      else if (IsFolder ? !IsExcluded || Name.ends_with(".framework")
                        : isCode(Name) || !sys::path::has_extension(Name) ||
                              Name.ends_with(".modulemap"))
        Folders[Index].IsUseful = true;
    }
  }
  // An import can name a file in a folder below.
  for (const Folder &One : reverse(Folders))
    Folders[One.Parent].IsUseful |= One.IsUseful;
  std::vector<std::string> Useful;
  for (Folder &One : Folders)
    if (One.IsUseful)
      Useful.push_back(std::move(One.Path));
  return Useful;
}

std::vector<std::string> xcframeworkFlags(StringRef Path, const Triple &Target,
                                          Disk &Files) {
  // A part is named like "ios-arm64_x86_64-simulator".
  const bool IsCatalyst = Target.isMacCatalystEnvironment();
  StringRef Platform = IsCatalyst ? "ios" : buildPlatformOf(Target).XcodeName;
  for (const FolderEntry &Part : Files.listIfPresent(Path)) {
    StringRef Name = sys::path::filename(Part.Path);
    if (Name.split('-').first != Platform ||
        Name.ends_with("-maccatalyst") != IsCatalyst ||
        Name.ends_with("-simulator") != Target.isSimulatorEnvironment())
      continue;
    if (Files.isFolder(Part.Path + "/Headers"))
      return {"-I", Part.Path + "/Headers"};
    return {"-F", Part.Path};
  }
  return {};
}

} // namespace objclayout::project
