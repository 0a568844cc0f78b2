// The part of HeaderReplay that gives a header of a module what it has in a
// modular build.
//
// Clang compiles a module whole and apart from the file, and then lets the file
// see the macros of the part that it asked for. The same happens here, in one
// preprocessor. With an umbrella Kit.h that imports A.h, B.h and C.h:
//
//   #define WIDE 0      A.h does not see this, nor do the other two.
//   #import <Kit/B.h>   All of Kit.h is read first, so B.h sees A.h's macros.
//                       Then the directive is read again. B.h is skipped, and
//                       its macros and those of its own imports reach the file.
//
// The declarations of A.h and C.h are not hidden. Clang too counts the ivars of
// class extensions that are hidden, and other uses of them do not compile.

#include "frontend/internals/Internals.h"
#include "frontend/share/HeaderReplay.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

void HeaderReplay::assume(FileEntryRef Header, const Twine &Claim,
                          const Twine &Cure) {
  const StringRef Name = llvm::sys::path::filename(Header.getName());
  Guesses.push_back({Assumption::Form::GuessedHeader,
                     Name.str(),
                     {Header.getName().str()},
                     ("'" + Name + "' " + Claim).str(),
                     Cure.str()});
}

/// The module that must be read before this import can be carried out, if any.
const Module *HeaderReplay::beginModuleOf(const Inclusion &Edge,
                                          TextOrigin Outer) {
  const Module *Owner = Maps.moduleOf(*Edge.File);
  if (!Owner || llvm::is_contained(Begun, Owner->getTopLevelModule()))
    return nullptr;
  if (Edge.IsEmbedded || Edge.InLinkageBlock || Outer.InLinkageBlock) {
    assume(*Edge.File, "means the same here as in its module",
           "import it at the top of the file");
    return nullptr;
  }
  const Module *Whole = Owner->getTopLevelModule();
  // As in C++20, each submodule then sees only the macros that it imports.
  if (PP.getLangOpts().ModulesLocalVisibility &&
      (Whole->InferSubmodules || !Whole->submodules().empty()))
    assume(*Edge.File, "is in a module whose parts import what they need",
           "pass -- -fno-modules if they do");
  return Begun.emplace_back(Whole);
}

TextOrigin HeaderReplay::originOfLatestModule() const {
  return {.Module = TextOrigin::Sdk + static_cast<unsigned>(Begun.size())};
}

bool HeaderReplay::replayModule(const Module &Whole) {
  Visit *Earlier = ByModuleText.lookup(Maps.textOf(Whole));
  if (!Earlier || !Earlier->IsSelfContained)
    return false;
  replay(*Earlier, std::nullopt, originOfLatestModule());
  return true;
}

/// The preprocessor has entered a header of \p Whole, and is to leave it at
/// once, read the module, and come to the same directive again.
void HeaderReplay::readModuleFirst(const Module &Whole, const Inclusion &Edge,
                                   FileID Id) {
  forgetIncludedFile(PP, *Edge.File);
  Directive.Text->seek(Directive.Offset, /*IsAtStartOfLine=*/true);
  Host.onSegmentEnd();
  const bool IsReplayed = replayModule(Whole);
  skipRestOfFile(PP);
  Open.push_back({.Id = Id,
                  .Record = nullptr,
                  .Origin = Open.back().Origin,
                  .ModuleHeader = IsReplayed ? std::nullopt : Edge.File,
                  .PushDepth = Macros.pushDepth()});
  beginSegment();
  if (!IsReplayed)
    enterText(PP, Maps.textOf(Whole),
              PP.getSourceManager().getLocForStartOfFile(Id), "<module>",
              Edge.IsSystem);
}

/// Text that is compiled apart may have read the header already. Clang would
/// load it, or read a second copy and merge the two; here \p By gets the first
/// copy. Returns whether the header is then to be skipped.
bool HeaderReplay::takeFromElsewhere(FileEntryRef File, bool IsSkipped,
                                     TextOrigin By) {
  Visit *Earlier = findRead(File);
  if (!Earlier || Earlier->IsSdk || Earlier->Module == By.Module ||
      (!IsSkipped && !Earlier->Guard && !Maps.moduleOf(File)))
    return IsSkipped;
  importMacros(*Earlier, By, nullptr);
  return true;
}

/// \p Through is the module whose header imports this one, if any.
void HeaderReplay::importMacros(Visit &Header, TextOrigin By,
                                const Module *Through) {
  if (Header.IsSdk || Header.Module == By.Module ||
      Imported.contains({&Header, By.Module}))
    return;
  const Module *Owner = Header.File ? Maps.moduleOf(*Header.File) : nullptr;
  // A header in no module is part of the submodule that reads it first.
  if (Through && !Owner && !llvm::is_contained(Header.Submodules, Through))
    return;
  if (Owner && Owner != Through) {
    if (Through && !Modules::exports(*Through, *Owner))
      return;
    Through = Owner;
    for (const FileEntryRef File : Maps.headersOf(*Owner))
      if (Visit *Part = findRead(File); Part && !Part->IsSdk)
        importMacros(*Part, By, Maps.moduleOf(File));
  }
  const bool IsText = !Through && Header.File;
  // Clang may skip a header that some module has read, and yet keep it hidden.
  const bool MayBeSkipped = IsText && !Header.Submodules.empty();
  if (!Imported.insert({&Header, By.Module}).second)
    return;
  if (!Through && By.Submodule)
    Header.Submodules.push_back(By.Submodule);
  for (const Step &Each : Header.Steps) {
    if (const auto *Id = std::get_if<SegmentId>(&Each)) {
      if (MayBeSkipped || (IsText && !Macros.fitsAgain(*Id, By)))
        assume(*Header.File, "means the same inside a module and outside",
               "put it in a module");
      Time.importMacros(*Id, By);
    } else if (const auto *Edge = std::get_if<Inclusion>(&Each)) {
      if (Visit *Inner = Edge->File ? findRead(*Edge->File) : Edge->Entered)
        importMacros(*Inner, By, Through);
    }
  }
}

} // namespace objclayout
