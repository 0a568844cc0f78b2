#include "frontend/recover/Cures.h"
#include "sdk/AppleNames.h"
#include "syntax/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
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

/// How many letters of \p Name a header's or library's name accounts for.
/// "VLCMedia" shares the prefix "VLC" with "VLCKit", but a shared "Sl" or "Sli"
/// is chance.
static size_t likeness(StringRef Name, StringRef Title) {
  if (Title.size() > 1 && Name.starts_with_insensitive(Title))
    return 2 * Title.size() + (Name.size() == Title.size());
  const size_t Shared = std::ranges::mismatch(Name, Title).in1 - Name.begin();
  return Shared > 3 || (Shared > 1 && isUppercase(Name[1])) ? Shared : 0;
}

/// The missing header whose name suggests that it declares \p Name, or null.
static const Assumption *headerNamedLike(StringRef Name,
                                         const ParseDefects &Defects) {
  const Assumption *Best = nullptr;
  size_t Most = 0;
  for (const OpenEndedGuess *Missing : Defects.missingHeaders()) {
    const StringRef Header = Missing->Guess.Subject;
    const size_t Score = std::max(likeness(Name, llvm::sys::path::stem(Header)),
                                  likeness(Name, Header.split('/').first) / 2);
    if (Score > Most)
      std::tie(Best, Most) = std::pair(&Missing->Guess, Score);
  }
  return Best;
}

/// Nothing tells the missing headers apart, except that those which the file
/// with the error imports, and those written by hand, are the likelier.
static std::string cureByHeaders(SmallVector<const OpenEndedGuess *> Missing,
                                 const Place &Error) {
  const auto Prefer = [&](auto IsLikely) {
    if (llvm::any_of(Missing, IsLikely))
      llvm::erase_if(Missing, std::not_fn(IsLikely));
  };
  Prefer([&](const OpenEndedGuess *Each) {
    return Each->Guess.Where.File == Error.File;
  });
  Prefer([](const OpenEndedGuess *Each) { return !Each->IsHarmless; });
  if (Missing.size() == 1)
    return Missing.front()->Guess.Cure;
  constexpr size_t MostNamed = 3;
  std::string Names;
  for (const OpenEndedGuess *Each : ArrayRef(Missing).take_front(MostNamed))
    Names += (Names.empty() ? "'" : ", '") + Each->Guess.Subject + "'";
  if (Missing.size() > MostNamed)
    Names += " and " + llvm::utostr(Missing.size() - MostNamed) + " more";
  return "put the missing headers " + Names + " on the header search path";
}

std::string cureFor(const Cause &Why, const CureClues &Clues) {
  const StringRef Name = quotedName(Why.Reason);
  if (const Assumption *Header = headerNamedLike(Name, Clues.Defects))
    return Header->Cure;
  const auto Missing = Clues.Defects.missingHeaders();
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
    return LacksHeader ? Define + ", or " + cureByHeaders(Missing, Why.Where)
                       : Define;
  }
  if (!Missing.empty())
    return cureByHeaders(Missing, Why.Where);
  return Clues.UsesBuiltinSdk
             ? "fix the error or, if the built-in SDK lacks a declaration, " +
                   UseRealSdk.str()
             : "fix the error";
}

} // namespace objclayout
