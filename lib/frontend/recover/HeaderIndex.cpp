#include "frontend/recover/HeaderIndex.h"
#include "sdk/AppleNames.h"
#include "support/Vendored.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

HeaderIndex::HeaderIndex(ArrayRef<std::string> Headers) {
  for (const std::string &Path : Headers)
    ByLowerCaseName[sys::path::filename(Path).lower()].push_back(Path);
}

/// Keeps the paths with the highest score.
static void keepBest(std::vector<StringRef> &Paths,
                     function_ref<size_t(StringRef)> Score) {
  size_t Best = 0;
  for (StringRef Path : Paths)
    Best = std::max(Best, Score(Path));
  erase_if(Paths, [&](StringRef Path) { return Score(Path) < Best; });
}

std::vector<StringRef> HeaderIndex::candidates(StringRef Name) const {
  StringRef File = sys::path::filename(Name);
  auto It = ByLowerCaseName.find(File.lower());
  if (It == ByLowerCaseName.end() || Name.starts_with("__modules/"))
    return {};
  std::vector<StringRef> Paths(It->second.begin(), It->second.end());
  if (File != Name) {
    StringRef Framework = Name.split('/').first;
    auto Fit = [&](StringRef Path) -> size_t {
      if (Path.ends_with_insensitive(("/" + Name).str()))
        return 2;
      return Path.contains_insensitive(("/" + Framework + "/").str()) ||
             Path.contains_insensitive(("/" + Framework + ".framework/").str());
    };
    keepBest(Paths, Fit);
    // A framework's name need not be that of any folder, but <glog/logging.h>
    // is not the project's own logging.h, nor <UIKit/UIColor.h> its UIColor.h.
    if (!Fit(Paths.front()) &&
        (none_of(Name, isUpper) || sdk::isAppleFramework(Framework)))
      return {};
  }
  keepBest(Paths,
           [&](StringRef Path) -> size_t { return Path.ends_with(File); });
  return Paths;
}

/// The dependency that \p Path belongs to, such as "Charts" for
/// "App/Pods/Charts/Version.h"; or an empty string.
static StringRef dependencyOf(StringRef Path) {
  StringRef Child;
  for (const StringRef Part :
       make_range(sys::path::rbegin(Path), sys::path::rend(Path))) {
    if (Part.ends_with(".framework"))
      return sys::path::stem(Part);
    if (isVendored((Part + "/" + Child).str(), {}))
      return Child;
    Child = Part;
  }
  return "";
}

/// Whether more than its file name says that \p Name means \p Path.
static bool isPlausible(StringRef Name, StringRef Path, StringRef Includer) {
  const StringRef Dependency = dependencyOf(Path);
  const StringRef Library = Name.contains('/') ? Name.split('/').first : "";
  if (Path.ends_with_insensitive(("/" + Name).str()) && !Library.empty())
    return true;
  if (!Dependency.empty() && Dependency != dependencyOf(Includer))
    return Name.starts_with_insensitive(Dependency);
  return Library.trim('.').empty() ||
         Path.contains_insensitive(("/" + Library + "/").str());
}

HeaderIndex::Choice HeaderIndex::choose(StringRef Name, StringRef Includer,
                                        vfs::FileSystem &Files) const {
  std::vector<StringRef> Paths = candidates(Name);
  // "Foo.h" may exist only to import <Kit/Foo.h>.
  erase(Paths, Includer);
  if (Paths.empty())
    return {};

  auto Contents = [&](StringRef Path) {
    auto Buffer = Files.getBufferForFile(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : Path.str();
  };
  Choice Result;
  if (Paths.size() > 1 && !all_equal(to_vector(map_range(Paths, Contents))))
    Result.Rivals = Paths;
  keepBest(Paths, [&](StringRef Path) -> size_t {
    return std::count(Path.begin(), std::ranges::mismatch(Path, Includer).in1,
                      '/');
  });
  if (Paths.size() == 1 || Result.Rivals.empty())
    Result.Path = Paths.front();
  Result.IsGuess =
      !Result.Rivals.empty() || !isPlausible(Name, Result.Path, Includer);
  return Result;
}

} // namespace objclayout
