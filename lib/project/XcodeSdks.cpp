#include "project/XcodeSdks.h"
#include "project/Target.h"
#include "sdk/BuiltinSdk.h"
#include "support/Path.h"

using namespace llvm;

namespace objclayout::project {

bool belongsToXcode(StringRef Path) {
  return Path.contains(".sdk/") || Path.contains(".platform/Developer/") ||
         Path.contains(".xctoolchain/") || isWithin(Path, SdkPlaceholder) ||
         isWithin(Path, DeveloperDirPlaceholder) || isWithin(Path, "/System");
}

const std::string &XcodeSdks::developerDir() {
  if (DeveloperDir)
    return *DeveloperDir;
  std::vector<std::string> Candidates = {
      "/var/select/developer_dir", "/var/db/xcode_select_link",
      "/Applications/Xcode.app/Contents/Developer",
      "/Library/Developer/CommandLineTools"};
  // xcrun accepts the application as well as the folder in it.
  if (!Request.DeveloperDir.empty())
    Candidates = {Request.DeveloperDir + "/Contents/Developer",
                  Request.DeveloperDir};
  auto Found = find_if(Candidates, [&](const std::string &Path) {
    return Files.isFolder(Path);
  });
  return DeveloperDir.emplace(
      Found == Candidates.end() ? "" : Files.realPath(*Found));
}

std::optional<std::string> XcodeSdks::installedSdk(const Triple &Target) {
  const std::string &Root = developerDir();
  if (Root.empty())
    return std::nullopt;
  std::string Name = sdkName(Target).str();
  std::string Sdk = "/SDKs/" + Name + ".sdk";
  std::string InXcode =
      Root + "/Platforms/" + Name + ".platform/Developer" + Sdk;
  for (const std::string &Path : {InXcode, Root + Sdk})
    if (Files.isFolder(Path))
      return Path;
  return std::nullopt;
}

std::string XcodeSdks::choose(StringRef Named, const Triple &Own,
                              const Triple &Target) {
  if (!Request.Sdk.empty())
    return Request.Sdk == "builtin" ? sdk::Sysroot.str() : Request.Sdk;
  bool HasNamed = !Named.empty() && Files.isFolder(Named);
  std::optional<Triple> Platform = platformOfSdk(Named);
  if (HasNamed &&
      (!Platform || sdkName(*Platform) == sdkName(Target) || Own == Target))
    return Named.str();
  if (std::optional<std::string> Installed = installedSdk(Target))
    return *Installed;
  // The headers for a device and for its simulator hardly differ.
  if (HasNamed && Platform->getOS() == Target.getOS())
    return Named.str();
  return sdk::Sysroot.str();
}

std::optional<std::string> XcodeSdks::relocate(StringRef Path, StringRef Named,
                                               StringRef Chosen) {
  bool NamesSdk = Named.ends_with(".sdk") || Named == SdkPlaceholder;
  if (NamesSdk && Named != Chosen && isWithin(Path, Named)) {
    if (Chosen == sdk::Sysroot)
      return std::nullopt;
    return (Chosen + Path.drop_front(Named.size())).str();
  }
  std::string Result = Path.str();
  if (isWithin(Path, DeveloperDirPlaceholder) && !developerDir().empty())
    Result.replace(0, DeveloperDirPlaceholder.size(), developerDir());
  if (belongsToXcode(Result) && !Files.isFolder(Result))
    return std::nullopt;
  return Result;
}

} // namespace objclayout::project
