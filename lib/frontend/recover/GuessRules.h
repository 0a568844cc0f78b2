// Says which of the preprocessor's answers are guesses, and words the
// assumption. An answer is a guess if the real build, of which we were not told
// everything, or Apple's SDK in place of the built-in one, could have given
// another.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_GUESSRULES_H
#define OBJCLAYOUT_FRONTEND_RECOVER_GUESSRULES_H

#include "frontend/recover/Recovery.h"
#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace objclayout {

/// The cure for whatever the built-in SDK lacks.
inline constexpr llvm::StringLiteral UseRealSdk = "use Apple's SDK with --sdk";

/// Whether \p Loc is in the SDK or the compiler's headers. A library that is
/// only on a system search path is not.
bool isInSdk(const clang::Preprocessor &PP, clang::SourceLocation Loc);

class GuessRules {
public:
  using Answer = std::optional<Assumption>;

  GuessRules(clang::Preprocessor &PP, const RecoveryOptions &Options)
      : PP(PP), Options(Options) {}

  /// For a test of whether a macro is defined. \p IsUndone says that an #undef
  /// or a -U names it.
  Answer ofDefinition(llvm::StringRef Macro, bool IsDefined, bool IsUndone,
                      clang::SourceLocation Loc) const;
  /// For a use of a defined macro's value.
  Answer ofValue(llvm::StringRef Macro, clang::SourceLocation Loc) const;
  /// For an #if that compares the SDK's version with \p Number.
  Answer ofSdkVersion(uint64_t Number, clang::SourceLocation Loc) const;
  /// For the word in __has_feature(...) and its kin.
  Answer ofFeature(llvm::StringRef Feature, clang::SourceLocation Loc) const;
  /// For __has_include.
  Answer ofHeaderTest(llvm::StringRef Header, clang::OptionalFileEntryRef File,
                      clang::SourceLocation Loc) const;

  bool isInSdk(clang::SourceLocation Loc) const {
    return objclayout::isInSdk(PP, Loc);
  }
  /// Whether a header that was not found is known to be Xcode's or Apple's.
  bool isHarmless(llvm::StringRef Header, bool IsAngled) const;
  Assumption ofMissingHeader(llvm::StringRef Header, bool IsAngled,
                             clang::SourceLocation Loc) const;
  /// Whether the build may define macros that we were not told of.
  bool mayLackMacros() const;
  /// How to make \p Cure needless, if that is by restoring unread settings.
  std::string orRestoreSettings(const llvm::Twine &Cure) const;

private:
  Assumption make(Assumption::Form Kind, llvm::StringRef Subject,
                  clang::SourceLocation Loc, const llvm::Twine &Claim,
                  const llvm::Twine &Cure) const;
  Assumption ofPlatform(clang::SourceLocation Loc) const;
  Answer ofPrefixHeader(llvm::StringRef Macro, clang::SourceLocation Loc) const;
  Assumption ofCompiler(llvm::StringRef Macro, clang::SourceLocation Loc) const;
  Assumption ofSdkRelease(llvm::StringRef Subject,
                          clang::SourceLocation Loc) const;
  /// The version of the SDK that the built-in one replaces, if it was given.
  std::optional<unsigned> sdkVersion() const;
  bool mayLackSearchPaths() const;

  clang::Preprocessor &PP;
  const RecoveryOptions &Options;
};

} // namespace objclayout

#endif
