// What went wrong with an input, without stopping the run.

#ifndef OBJCLAYOUT_SUPPORT_PROBLEM_H
#define OBJCLAYOUT_SUPPORT_PROBLEM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <compare>
#include <string>
#include <vector>

namespace objclayout {

/// A position in a file. Line and Column count from 1; 0 means "not known".
struct Place {
  std::string File; ///< Absolute.
  unsigned Line = 0;
  unsigned Column = 0; ///< In bytes.

  auto operator<=>(const Place &) const = default;
};

enum class Severity { Note, Warning, Error };

llvm::StringRef severityName(Severity Level);

/// An Error means that an input could not be read, and makes the run exit 2.
struct Problem {
  Severity Level = Severity::Error;
  Place Where;
  std::string Message;

  auto operator<=>(const Problem &) const = default;
};

bool hasError(llvm::ArrayRef<Problem> Problems);

/// Adds \p More to \p Problems, and leaves them sorted and without repeats.
void mergeProblems(std::vector<Problem> &Problems,
                   llvm::ArrayRef<Problem> More);

/// "/app/Card.m:3:9", leaving out the parts that are not known.
std::string placeText(const Place &Where);

/// An error that keeps its place. Its text is "PLACE: MESSAGE".
llvm::Error errorAt(const Place &Where, const llvm::Twine &Message);

/// \p Failure as a problem at its own place, or at \p Otherwise if it has none.
Problem toProblem(llvm::Error Failure, const Place &Otherwise = {});

/// Makes the paths under one folder relative, as they are shown to the user.
struct PathShortener {
  std::string Base; ///< If empty, nothing is shortened.

  /// Takes a path, or a message with paths in it.
  std::string operator()(llvm::StringRef Text) const;
  std::string operator()(const Place &Where) const {
    return (*this)(placeText(Where));
  }
};

} // namespace objclayout

#endif
