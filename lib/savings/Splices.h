// Collects deletions and insertions in one file, and turns them into edits that
// neither overlap nor leave stray blanks behind.

#ifndef OBJCLAYOUT_SAVINGS_SPLICES_H
#define OBJCLAYOUT_SAVINGS_SPLICES_H

#include "pack/Saving.h"
#include "syntax/SourceFile.h"
#include <map>

namespace objclayout {

class Splices {
public:
  explicit Splices(const SourceFile &File) : File(&File) {}

  /// Also removes the blanks around it, and its lines if nothing else is left.
  void remove(TextSpan Part) { Removals[Part.Begin] = Part.End; }
  void replace(TextSpan Part, llvm::StringRef Text);
  /// Texts for one offset keep the order in which they were given.
  void insert(unsigned Offset, llvm::StringRef Text) {
    replace({Offset, Offset}, Text);
  }

  void appendEdits(std::vector<Edit> &Edits);

private:
  struct Change {
    unsigned End = 0;
    std::string Text;
  };

  TextSpan withBlanks(TextSpan Part) const;

  const SourceFile *File;
  std::map<unsigned, unsigned> Removals;
  std::map<unsigned, Change> Changes;
};

} // namespace objclayout

#endif
