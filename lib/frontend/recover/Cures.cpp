#include "frontend/recover/Cures.h"
#include "sdk/AppleNames.h"
#include "support/Spelling.h"
#include "syntax/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

/// The first identifier that a message quotes: "unknown type name 'Vec3'".
static StringRef quotedName(StringRef Message) {
  while (!Message.empty()) {
    const auto [Quoted, Rest] = Message.split('\'').second.split('\'');
    if (isWord(Quoted))
      return Quoted;
    Message = Rest;
  }
  return "";
}

using Headers = SmallVector<const OpenEndedGuess *>;

/// The length of the header's name if \p Name begins with it, as "SliderCell"
/// does with "Kit/Slider.h"; else 0.
static size_t titleLength(StringRef Name, const OpenEndedGuess &Header) {
  const StringRef Title = llvm::sys::path::stem(Header.Guess.Subject);
  return Title.size() > 1 && Name.starts_with_insensitive(Title) ? Title.size()
                                                                 : 0;
}

/// "VLCMedia" shares its prefix with "VLCKit/VLCKit.h". A shared "Sli" is
/// chance.
static bool sharesPrefix(StringRef Name, const OpenEndedGuess &Header) {
  const StringRef Path = Header.Guess.Subject;
  return llvm::any_of(
      std::array{Path, llvm::sys::path::filename(Path)}, [&](StringRef Title) {
        const size_t Shared =
            std::ranges::mismatch(Name, Title).in1 - Name.begin();
        return Shared > 3 || (Shared > 1 && isUppercase(Name[1]));
      });
}

/// Narrows \p Missing to the headers that are likeliest to declare \p Name.
/// Returns whether their names say so.
static bool keepLikeliest(Headers &Missing, StringRef Name, const Place &Use) {
  const auto Prefer =
      [&](llvm::function_ref<bool(const OpenEndedGuess &)> IsLikely) {
        const auto IsUnlikely = [&](const OpenEndedGuess *Each) {
          return !IsLikely(*Each);
        };
        if (llvm::all_of(Missing, IsUnlikely))
          return false;
        llvm::erase_if(Missing, IsUnlikely);
        return true;
      };
  size_t Longest = 1;
  for (const OpenEndedGuess *Each : Missing)
    Longest = std::max(Longest, titleLength(Name, *Each));
  const bool IsNamed =
      Prefer([&](const auto &Each) {
        return titleLength(Name, Each) == Longest;
      }) ||
      Prefer([&](const auto &Each) { return sharesPrefix(Name, Each); });
  Prefer([&](const auto &Each) { return Each.Guess.Where.File == Use.File; });
  Prefer([](const auto &Each) { return !Each.IsHarmless; });
  return IsNamed;
}

static std::string cureByHeaders(const Headers &Missing) {
  if (Missing.size() == 1)
    return Missing.front()->Guess.Cure;
  SmallVector<StringRef> Names;
  for (const OpenEndedGuess *Each : Missing)
    Names.push_back(Each->Guess.Subject);
  return "put the missing headers " + someOf(Names) +
         " on the header search path";
}

std::string cureFor(const Cause &Why, const CureClues &Clues) {
  const StringRef Name = quotedName(Why.Reason);
  Headers Missing = Clues.Defects.missingHeaders();
  if (keepLikeliest(Missing, Name, Why.Where))
    return cureByHeaders(Missing);
  const bool LacksHeader = Clues.Defects.lacksHeader();
  if (!Clues.HasFoundation && !LacksHeader)
    return "nothing imports Foundation; if a prefix header does, pass it with "
           "-- -include FILE";
  if (Clues.UsesBuiltinSdk && looksLikeMacro(Name) &&
      sdk::ownerOfMacro(Name) == sdk::MacroOwner::Sdk)
    return UseRealSdk.str();
  if (looksLikeMacro(Name) && (Clues.Rules.mayLackMacros() || !LacksHeader)) {
    const std::string Define = Clues.Rules.orRestoreSettings(
        "pass -- -D" + Name + "= with the value that the build gives it");
    return LacksHeader ? Define + ", or " + cureByHeaders(Missing) : Define;
  }
  if (!Missing.empty())
    return cureByHeaders(Missing);
  return Clues.UsesBuiltinSdk
             ? "fix the error or, if the built-in SDK lacks a declaration, " +
                   UseRealSdk.str()
             : "fix the error";
}

} // namespace objclayout
