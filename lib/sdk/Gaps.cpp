// What Apple's SDKs may have that the stand-ins lack, from contents/gaps.txt.

#include "sdk/BuiltinSdk.h"
#include "sdk/Embedded.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout::sdk {

/// Whether a "KEYWORD:" line has \p Name, or a prefix of it followed by "*".
static bool isListed(StringRef Keyword, StringRef Name) {
  for (StringRef Line : split(findEmbedded("tables/gaps.txt")->text(), '\n')) {
    if (!Line.consume_front(Keyword) || !Line.consume_front(": "))
      continue;
    for (StringRef Word : split(Line.trim(), ' '))
      if (Word.consume_back("*") ? Name.starts_with(Word) : Name == Word)
        return true;
  }
  return false;
}

bool mayDefineMacro(StringRef Name) {
  return isListed("macros", Name) && !isListed("settings", Name);
}

bool mayHaveHeader(const Triple &Target, StringRef Name) {
  if (!Target.isOSDarwin() || isListed("foreign", Name))
    return false;
  bool IsMac = Target.isMacOSX() || Target.isMacCatalystEnvironment();
  return isListed("headers", Name) ||
         (IsMac && isListed("macos headers", Name)) ||
         (!Target.isMacOSX() && isListed("ios headers", Name));
}

bool isAppleFramework(StringRef Name) {
  return findEmbedded(("tables/frameworks/" + Name + ".table").str()) ||
         isListed("private", Name);
}

} // namespace objclayout::sdk
