// Guesses the outcome of an #if without preprocessing. It knows only the
// simplest conditions, which are those around imports.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_CONDITIONGUESSER_H
#define OBJCLAYOUT_FRONTEND_SHARE_CONDITIONGUESSER_H

#include "clang/Basic/FileEntry.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace objclayout {

/// Ordered so that "and" is the minimum and "or" the maximum.
enum class Truth { No, Maybe, Yes };

inline Truth operator!(Truth Value) {
  return static_cast<Truth>(2 - static_cast<int>(Value));
}

class ConditionGuesser {
public:
  explicit ConditionGuesser(clang::Preprocessor &PP) : PP(PP) {}

  void addDefinition(llvm::StringRef Macro) { DefinedSomewhere.insert(Macro); }
  Truth isDefined(llvm::StringRef Macro);
  /// \p Words are the tokens of a condition in \p File.
  Truth evaluate(llvm::ArrayRef<llvm::StringRef> Words,
                 clang::FileEntryRef File);

private:
  clang::Preprocessor &PP;
  llvm::StringSet<> DefinedSomewhere;
};

} // namespace objclayout

#endif
