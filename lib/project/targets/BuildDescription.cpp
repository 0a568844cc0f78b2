#include "project/targets/BuildDescription.h"
#include "project/folders/Platforms.h"
#include "support/FileKinds.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout::project {

bool BuildTarget::supports(const BuildVariant &Variant) {
  // What builds for iOS builds for Mac Catalyst when a client needs that.
  return any_of(platforms(Variant.Configuration), [&](const Triple &Own) {
    return samePlatform(Own, Variant.Target) ||
           (Variant.Target.isMacCatalystEnvironment() &&
            Own.getOS() == Triple::IOS);
  });
}

Expected<BuildScheme> BuildDescription::scheme(StringRef /*Name*/) {
  return errorAt({Paths.front()},
                 "has no schemes; choose a target with --xcode-target");
}

std::vector<Triple> orderByImports(std::vector<Triple> Platforms,
                                   ArrayRef<std::string> Paths, Disk &Files) {
  if (Platforms.empty())
    Platforms = {buildPlatforms()[0].triple(), buildPlatforms()[1].triple()};
  if (Platforms.size() < 2 || !Platforms[1].isMacOSX() ||
      none_of(Paths, isObjCSource))
    return Platforms;
  SourceList List;
  for (const std::string &Path : Paths)
    if (isObjCSource(Path) || isHeader(Path))
      List.Sources.push_back({Path});
  if (PlatformImports(List, Files).platform() == Triple::MacOSX)
    std::swap(Platforms[0], Platforms[1]);
  return Platforms;
}

std::string moduleName(StringRef Name) {
  std::string Identifier = Name.str();
  std::ranges::replace_if(Identifier, std::not_fn(isAlnum), '_');
  if (!Name.empty() && isDigit(Name.front()))
    Identifier.front() = '_';
  return Identifier;
}

void addBuiltSource(StringRef Path, Source Like, Disk &Files,
                    SourceList &List) {
  std::optional<SourceLanguage> Language = Like.How->languageOf(Path);
  if (!Language)
    return;
  if (!Files.isFile(Path))
    return List.MissingFiles.push_back(Path.str());
  Like.Language = *Language;
  Like.setFile(Path, Files);
  List.Sources.push_back(std::move(Like));
}

} // namespace objclayout::project
