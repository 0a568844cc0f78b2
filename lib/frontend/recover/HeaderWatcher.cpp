#include "frontend/recover/HeaderWatcher.h"
#include "frontend/extract/Places.h"
#include "frontend/internals/Internals.h"
#include "sdk/AppleNames.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace objclayout {

constexpr llvm::StringLiteral ChooseHeader = "choose with -- -I FOLDER";

void HeaderWatcher::addMissing(StringRef Name, bool IsAngled,
                               SourceLocation Loc, const std::string &Cure) {
  const bool IsHarmless = Rules.isHarmless(Name, IsAngled);
  // A file that is included inside a declaration is there to add to it.
  using Form = OutlinePosition::Form;
  const OutlinePosition At = Statements.position();
  if (At.Within == Form::Statement ||
      (At.Parent && At.Within != Form::Body && !IsHarmless))
    Defects.Errors.try_emplace(At.Parent ? At.Parent->Head : At.Statements - 1,
                               Cause{("missing header '" + Name + "'").str(),
                                     placeOf(PP.getSourceManager(), Loc),
                                     Cure});
  // The cure depends on the settings of the file that imports this text.
  Defects.inOrder([this, Name = Name.str(), IsAngled, Loc, Cure, IsHarmless] {
    Assumption Guess = Rules.ofMissingHeader(Name, IsAngled, Loc);
    if (!Cure.empty())
      Guess.Cure = Cure;
    Defects.add({Guess, Defects.StatementCount, IsHarmless});
  });
}

void HeaderWatcher::addPicked(StringRef Name, StringRef Path,
                              SourceLocation Loc, const std::string &Cure) {
  const Assumption Guess{Assumption::Form::GuessedHeader, Name.str(),
                         placeOf(PP.getSourceManager(), Loc),
                         ("'" + Name + "' is " + Path).str(), Cure};
  Defects.inOrder(
      [this, Guess] { Defects.add({Guess, Defects.StatementCount}); });
}

void HeaderWatcher::followIndex(StringRef Directive, StringRef Name,
                                bool IsAngled, SourceLocation Loc) {
  const HeaderIndex::Choice Choice =
      Index.choose(Name, placeOf(PP.getSourceManager(), Loc).File,
                   PP.getFileManager().getVirtualFileSystem());
  const std::string Ambiguity =
      Choice.Rivals.empty()
          ? ""
          : ("'" + Name + "' is ambiguous: " +
             llvm::join(Choice.Rivals, " or ") + "; " + ChooseHeader)
                .str();
  if (Choice.Path.empty())
    return addMissing(Name, IsAngled, Loc, Ambiguity);
  if (Choice.IsGuess)
    addPicked(Name, Choice.Path, Loc,
              Ambiguity.empty() ? ChooseHeader.str() : Ambiguity);
  enterText(PP,
            Twine(Directive == "import" ? "#import \"" : "#include \"") +
                Choice.Path + "\"",
            Loc);
}

void HeaderWatcher::InclusionDirective(SourceLocation Hash,
                                       const Token &Directive, StringRef Name,
                                       bool IsAngled, CharSourceRange,
                                       OptionalFileEntryRef File, StringRef,
                                       StringRef, const Module *, bool,
                                       SrcMgr::CharacteristicKind Kind) {
  LastFile = File;
  if (!File)
    return addMissing(Name, IsAngled, Hash);
  if (PP.getSourceManager().isInSystemHeader(Hash))
    return;
  if (isWithin(File->getName(), HeaderIndex::Folder))
    followIndex(Directive.getIdentifierInfo()->getName(), Name, IsAngled, Hash);
  // Letter case is ignored, so a missing "Time.h" finds the SDK's time.h.
  else if (SrcMgr::isSystem(Kind) && !IsAngled && Name != Name.lower() &&
           sdk::isLibraryHeader(Name.lower()) &&
           File->getName().ends_with_insensitive(
               ("/usr/include/" + Name).str()))
    addPicked(Name, "the system's " + Name.lower(), Hash, ChooseHeader.str());
}

} // namespace objclayout
