#include "check/Scope.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

bool CheckScope::leavesOut(StringRef Path) const {
  if (Excluded.matches(Path) || !skippedVendor(Path).empty())
    return true;
  if (IncludesTests || IsWholeDatabase || Files.contains(Path))
    return false;
  // A project does not say which files its test targets would have compiled.
  StringRef Below = Path;
  for (const std::string &Own : OwnPaths)
    Below =
        std::min(Below, relativePath(Path, Own),
                 [](StringRef A, StringRef B) { return A.size() < B.size(); });
  return Below.contains("Tests/") || sys::path::stem(Below).ends_with("Tests");
}

} // namespace objclayout
