#include "frontend/recover/GuessRules.h"
#include "frontend/extract/Places.h"
#include "frontend/internals/LazyMacros.h"
#include "frontend/recover/HeaderIndex.h"
#include "sdk/AppleNames.h"
#include "sdk/BuiltinSdk.h"
#include "support/ApplePlatform.h"
#include "support/Path.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

using Form = Assumption::Form;

/// Xcode writes these during a build. They declare Swift's classes, which
/// Objective-C cannot subclass, and the names of assets.
static bool isGeneratedByXcode(StringRef Header) {
  return Header.ends_with("-Swift.h") ||
         llvm::sys::path::filename(Header) == "GeneratedAssetSymbols.h";
}

static StringRef frameworkOf(StringRef Header) {
  return Header.contains('/') ? Header.split('/').first : "";
}

bool isInSdk(const Preprocessor &PP, SourceLocation Loc) {
  const SourceManager &Sources = PP.getSourceManager();
  const StringRef Path = Sources.getFilename(Sources.getExpansionLoc(Loc));
  const StringRef Sysroot =
      PP.getHeaderSearchInfo().getHeaderSearchOpts().Sysroot;
  // With no SDK, as for GNUstep, the system's own headers take its place.
  return isWithin(Path, sdk::Root) ||
         isWithin(Path, Sysroot.size() > 1 ? Sysroot : "/usr");
}

Assumption GuessRules::make(Form Kind, StringRef Subject, SourceLocation Loc,
                            const Twine &Claim, const Twine &Cure) const {
  return {Kind, Subject.str(), placeOf(PP.getSourceManager(), Loc), Claim.str(),
          Cure.str()};
}

bool GuessRules::mayLackMacros() const {
  return Options.Setup.Guessed.Macros || !Options.Setup.Guessed.Unread.empty();
}

bool GuessRules::mayLackSearchPaths() const {
  const CompileSetup &Setup = Options.Setup;
  return Setup.IsGuessed || !Setup.Guessed.Unread.empty() ||
         llvm::any_of(Setup.SearchPaths, [&](const SearchPath &Entry) {
           return !PP.getFileManager().getVirtualFileSystem().exists(
               Entry.Path);
         });
}

std::string GuessRules::orRestoreSettings(const Twine &Cure) const {
  const std::vector<std::string> &Unread = Options.Setup.Guessed.Unread;
  return Unread.empty()
             ? Cure.str()
             : (Cure + ", since " + Unread.front() + " could not be read")
                   .str();
}

std::optional<unsigned> GuessRules::sdkVersion() const {
  const MacroInfo *Macro =
      PP.getMacroInfo(PP.getIdentifierInfo(sdk::VersionMacro));
  const SourceManager &Sources = PP.getSourceManager();
  unsigned Version = 0;
  // In a file it is the built-in SDK's default, and not an argument.
  if (!Macro || Macro->getNumTokens() != 1 ||
      Sources.getFileEntryRefForID(
          Sources.getFileID(Macro->getDefinitionLoc())) ||
      StringRef(PP.getSpelling(Macro->tokens().front()))
          .getAsInteger(10, Version))
    return std::nullopt;
  return Version;
}

Assumption GuessRules::ofPlatform(SourceLocation Loc) const {
  const llvm::Triple &Target = PP.getTargetInfo().getTriple();
  const ApplePlatform *Apple = findApplePlatform(Target);
  const StringRef Platform = Apple ? Apple->Name : Target.getOSName();
  return make(Form::GuessedPlatform, Platform, Loc,
              "the platform is " + Platform, "choose one with --target");
}

Assumption GuessRules::ofCompiler(StringRef Macro, SourceLocation Loc) const {
  return make(Form::GuessedCompiler, Macro, Loc,
              "the build's compiler agrees with LLVM's Clang on '" + Macro +
                  "'",
              "test for a feature, not for a release");
}

/// For a macro that is defined by a prefix header which was picked by its
/// place.
GuessRules::Answer GuessRules::ofPrefixHeader(StringRef Macro,
                                              SourceLocation Loc) const {
  const StringRef Prefix = Options.Setup.Guessed.PrefixHeader;
  const MacroInfo *Definition = Prefix.empty() ? nullptr : findMacro(PP, Macro);
  if (!Definition || PP.getSourceManager().getFilename(
                         Definition->getDefinitionLoc()) != Prefix)
    return std::nullopt;
  return make(Form::GuessedHeader, Prefix, Loc,
              "the prefix header is " + Prefix,
              "name the build's with -- -include FILE");
}

Assumption GuessRules::ofSdkRelease(StringRef Subject,
                                    SourceLocation Loc) const {
  return make(Form::GuessedMacro, Subject, Loc,
              "the build's SDK agrees with the built-in one on '" + Subject +
                  "'",
              UseRealSdk);
}

GuessRules::Answer GuessRules::ofDefinition(StringRef Macro, bool IsDefined,
                                            bool IsUndone,
                                            SourceLocation Loc) const {
  if (Options.Setup.Guessed.Platform && sdk::namesPlatform(Macro))
    return ofPlatform(Loc);
  if (Macro == "__apple_build_version__" && !IsDefined && !IsUndone)
    return ofCompiler(Macro, Loc);
  const sdk::MacroOwner Owner = sdk::ownerOfMacro(Macro);
  if (Options.UsesBuiltinSdk && Owner == sdk::MacroOwner::Sdk && !IsUndone &&
      !sdk::agreesWithApple(Macro, IsDefined, sdkVersion()))
    return ofSdkRelease(Macro, Loc);
  if (IsDefined)
    return ofPrefixHeader(Macro, Loc);
  if (IsUndone || Owner == sdk::MacroOwner::Target || !mayLackMacros())
    return std::nullopt;
  return make(Form::GuessedMacro, Macro, Loc, "'" + Macro + "' is undefined",
              orRestoreSettings("pass -- -D" + Macro + " or -- -U" + Macro));
}

GuessRules::Answer GuessRules::ofValue(StringRef Macro,
                                       SourceLocation Loc) const {
  if (Macro == "__clang_major__" || Macro == "__clang_minor__")
    return ofCompiler(Macro, Loc);
  const GuessedSettings &Guessed = Options.Setup.Guessed;
  if (Guessed.DeploymentTarget && Macro.starts_with("__ENVIRONMENT_")) {
    const StringRef Version = PP.getTargetInfo().getTriple().getOSName();
    return make(Form::GuessedMacro, Version, Loc,
                "the deployment target is " + Version,
                "give its version with --target");
  }
  if (Guessed.Platform && sdk::namesPlatform(Macro))
    return ofPlatform(Loc);
  return ofPrefixHeader(Macro, Loc);
}

GuessRules::Answer GuessRules::ofSdkVersion(uint64_t Number,
                                            SourceLocation Loc) const {
  if (sdkVersion() ||
      Number <= sdk::oldestVersion(PP.getTargetInfo().getTriple()))
    return std::nullopt;
  return ofSdkRelease("SDK version", Loc);
}

GuessRules::Answer GuessRules::ofFeature(StringRef Feature,
                                         SourceLocation Loc) const {
  const CompileSetup &Setup = Options.Setup;
  const bool IsArc = Feature.starts_with("objc_arc");
  if (IsArc ? !Setup.GuessArc
            : !Feature.ends_with("modules") || !Setup.Guessed.Macros ||
                  Setup.UsesModules)
    return std::nullopt;
  const bool IsOn = IsArc && PP.getLangOpts().ObjCAutoRefCount;
  return make(Form::GuessedMacro, Feature, Loc,
              "the feature '" + Feature + (IsOn ? "' is on" : "' is off"),
              IsArc ? "pass -- -fobjc-arc or -- -fno-objc-arc"
                    : "pass -- -fmodules if the build does");
}

GuessRules::Answer GuessRules::ofHeaderTest(StringRef Header,
                                            OptionalFileEntryRef File,
                                            SourceLocation Loc) const {
  const llvm::Triple &Target = PP.getTargetInfo().getTriple();
  const StringRef Framework = frameworkOf(Header);
  if (File && isWithin(File->getName(), HeaderIndex::Folder)) {
    const HeaderIndex::Choice Choice =
        Options.Headers.choose(Header, placeOf(PP.getSourceManager(), Loc).File,
                               PP.getFileManager().getVirtualFileSystem());
    if (!Choice.IsGuess)
      return std::nullopt;
    return make(Form::GuessedHeader, Header, Loc,
                "the build has '" + Header + "', as a namesake suggests",
                "give the build's search paths with -- -I FOLDER");
  }
  if (Options.Setup.Guessed.Platform && sdk::isOnSomePlatformsOnly(Framework))
    return ofPlatform(Loc);
  const bool IsBuiltin = File && isWithin(File->getName(), sdk::Sysroot);
  if (Options.UsesBuiltinSdk &&
      (File ? IsBuiltin && sdk::mayLackHeader(Header, sdkVersion())
            : sdk::mayHaveHeader(Target, Header))) {
    Assumption Guess = ofSdkRelease(Header, Loc);
    Guess.Kind = File ? Form::GuessedHeader : Form::MissingHeader;
    return Guess;
  }
  if (File || sdk::isAppleFramework(Framework) ||
      sdk::isForeignHeader(Header) ||
      (!mayLackSearchPaths() && !isGeneratedByXcode(Header)))
    return std::nullopt;
  return make(Form::MissingHeader, Header, Loc,
              "the build has no '" + Header + "' either",
              orRestoreSettings("put it on the header search path if it has"));
}

bool GuessRules::isHarmless(StringRef Header, bool IsAngled) const {
  return isGeneratedByXcode(Header) ||
         (IsAngled && Options.UsesBuiltinSdk &&
          sdk::hasHeader(PP.getTargetInfo().getTriple(), Header));
}

Assumption GuessRules::ofMissingHeader(StringRef Header, bool IsAngled,
                                       SourceLocation Loc) const {
  std::string Cure =
      orRestoreSettings("put '" + Header + "' on the header search path");
  if (isGeneratedByXcode(Header))
    Cure = ("build once, and put the generated '" + Header +
            "' on the header search path")
               .str();
  else if (isHarmless(Header, IsAngled))
    Cure = (UseRealSdk + ", which has '" + Header + "'").str();
  else if (sdk::isOnSomePlatformsOnly(frameworkOf(Header)))
    Cure = ("choose a platform that has '" + Header + "' with --target").str();
  return make(Form::MissingHeader, Header, Loc,
              "the missing header '" + Header + "' changes nothing", Cure);
}

} // namespace objclayout
