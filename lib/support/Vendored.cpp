#include "support/Vendored.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

static bool holdsOthersCode(StringRef Folder) {
  // In lower case and without punctuation, so "Third-Party" is "thirdparty".
  static const StringSet<> Names = {"3rdparty",     "bowercomponents",
                                    "carthage",     "checkouts",
                                    "dependencies", "deps",
                                    "extern",       "external",
                                    "externals",    "nodemodules",
                                    "pods",         "sourcepackages",
                                    "submodules",   "subprojects",
                                    "vendor",       "vendored",
                                    "vendors",      "thirdparties"};
  std::string Name;
  for (char Letter : make_filter_range(Folder, isAlnum))
    Name += toLower(Letter);
  return Names.contains(Name) || StringRef(Name).starts_with("thirdparty") ||
         is_contained({".build", ".pub-cache", ".symlinks"}, Folder);
}

StringRef vendorFolder(StringRef Path, ArrayRef<std::string> Own) {
  size_t OwnLength = 0;
  for (StringRef Prefix : Own)
    if (isWithin(Path, Prefix))
      OwnLength = std::max(OwnLength, Prefix.size());
  for (StringRef Folder :
       split(sys::path::parent_path(Path.substr(OwnLength)), '/'))
    if (holdsOthersCode(Folder))
      return Folder;
  return "";
}

} // namespace objclayout
