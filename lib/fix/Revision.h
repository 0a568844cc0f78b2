// A file's text before and after any number of rounds of edits.

#ifndef OBJCLAYOUT_FIX_REVISION_H
#define OBJCLAYOUT_FIX_REVISION_H

#include "pack/Saving.h"
#include <map>

namespace objclayout {

class Revision {
public:
  explicit Revision(std::string Original);

  /// \p Edits refer to text() and do not overlap.
  void apply(std::vector<const Edit *> Edits);

  const std::string &original() const { return Original; }
  const std::string &text() const { return Text; }

  /// The hunks of a unified diff.
  void writeHunks(llvm::raw_ostream &OS) const;

private:
  /// Bytes that no edit has touched. Knowing them makes a diff linear in time.
  struct Kept {
    uint64_t OldOffset = 0, NewOffset = 0, Length = 0;
  };

  std::string Original, Text;
  std::vector<Kept> Untouched;
};

/// By absolute path.
using Revisions = std::map<std::string, Revision>;

/// A diff that `patch -p1` and `git apply` take in \p Base.
void writeUnifiedDiff(llvm::raw_ostream &OS, const Revisions &Files,
                      llvm::StringRef Base);

/// Writes all files or none, and none if one has changed since it was read.
llvm::Error saveRevisions(const Revisions &Files);

} // namespace objclayout

#endif
