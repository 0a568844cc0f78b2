#include "sdk/AppleNames.h"
#include "sdk/Embedded.h"
#include "sdk/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace objclayout::sdk {

/// The version that the built-in SDK stands for, as in availability.table.
constexpr unsigned NewestVersion = 260200;

// A list is a comment, a blank line, and sorted words. One that ends in '*'
// stands for all that begin so, and no other word of the list does. It is
// searched where it lies, so that no process pays for a table of it.
bool isListed(StringRef List, StringRef Name) {
  StringRef Words = findEmbedded(("tables/names/" + List + ".txt").str())
                        ->text()
                        .split("\n\n")
                        .second;
  while (!(Words = Words.trim()).empty()) {
    const size_t Start = Words.find_last_of(" \n", Words.size() / 2) + 1;
    const StringRef Word = Words.substr(Start).take_until(isSpace);
    const StringRef Stem = Word.rtrim('*');
    if (Stem == Word ? Name == Word : Name.starts_with(Stem))
      return true;
    Words = Name < Stem ? Words.take_front(Start)
                        : Words.drop_front(Start + Word.size());
  }
  return false;
}

static const EmbeddedFile *frameworkTable(StringRef Name) {
  return findEmbedded(("tables/frameworks/" + Name + ".table").str());
}

static bool isReserved(StringRef Name) {
  return Name.starts_with("__") ||
         (Name.size() > 1 && Name[0] == '_' && isUpper(Name[1]));
}

static MacroOwner findOwner(StringRef Name) {
  if (isListed("target-macros", Name) || namesPlatform(Name))
    return MacroOwner::Target;
  return (isReserved(Name) || isListed("macros", Name)) &&
                 !isListed("build-macros", Name)
             ? MacroOwner::Sdk
             : MacroOwner::Build;
}

MacroOwner ownerOfMacro(StringRef Name) {
  // Each file asks about the same few, once for each header that it imports.
  static thread_local StringMap<MacroOwner> Owners;
  const auto [Entry, IsNew] = Owners.try_emplace(Name);
  if (IsNew)
    Entry->second = findOwner(Name);
  return Entry->second;
}

bool namesPlatform(StringRef Macro) {
  return isListed("platform-macros", Macro);
}

unsigned oldestVersion(const Triple &Target) {
  if (Target.isMacOSX())
    return 130300;
  if (Target.isWatchOS())
    return 90400;
  return Target.isXROS() ? 10000 : 160400;
}

/// 170200 for __IPHONE_17_2.
static Version versionNamedBy(StringRef Macro) {
  unsigned Major = 0, Minor = 0;
  if (none_of(std::array{"__IPHONE_", "__MAC_", "MAC_OS_VERSION_", "__TVOS_",
                         "__WATCHOS_", "__VISIONOS_"},
              [&](StringRef Prefix) { return Macro.consume_front(Prefix); }) ||
      Macro.consumeInteger(10, Major) || !Macro.consume_front("_") ||
      Macro.consumeInteger(10, Minor))
    return std::nullopt;
  return (Major * 100 + Minor) * 100;
}

bool agreesWithApple(StringRef Macro, bool IsDefined, Version Sdk) {
  const Version Since = versionNamedBy(Macro);
  if (!IsDefined)
    return Sdk && Since && *Since > *Sdk;
  return !isListed("early-macros", Macro) &&
         (!isListed("recent", Macro) || Sdk >= Since.value_or(NewestVersion));
}

bool isLibraryHeader(StringRef Name) {
  return isListed("headers", Name) || isListed("macos-headers", Name);
}

bool hasHeader(const Triple &Target, StringRef Name) {
  const bool IsMac = Target.isMacOSX() || Target.isMacCatalystEnvironment();
  return Target.isOSDarwin() &&
         (isListed("headers", Name) ||
          (IsMac && isListed("macos-headers", Name)) ||
          (!Target.isMacOSX() && isListed("ios-headers", Name)));
}

bool mayHaveHeader(const Triple &Target, StringRef Name) {
  return hasHeader(Target, Name) ||
         (Target.isOSDarwin() && isListed("header-folders", Name) &&
          !isForeignHeader(Name));
}

bool mayLackHeader(StringRef Name, Version Sdk) {
  const auto [Framework, Header] = Name.split('/');
  // Any name in a framework leads to its table, but only the umbrella is sure.
  return !Header.empty() && frameworkTable(Framework) &&
         (Header != (Framework + ".h").str() ||
          (isListed("recent", Name) && Sdk < NewestVersion));
}

bool isForeignHeader(StringRef Name) {
  return isListed("foreign-headers", Name);
}

bool isAppleFramework(StringRef Name) {
  return frameworkTable(Name) || isListed("private-frameworks", Name);
}

bool isOnSomePlatformsOnly(StringRef Framework) {
  const EmbeddedFile *Table = frameworkTable(Framework);
  return Table && !tableHeading(Table->text(), "platforms").empty();
}

} // namespace objclayout::sdk
