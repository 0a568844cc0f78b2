// Whether some code of a job could come to hold a name, once macros are
// expanded. If it cannot, then moving an ivar of that name into or out of its
// sight changes nothing for it, and its function bodies need no compiling.
//
// The preprocessor makes an identifier in only two ways: it copies one from the
// text, or it pastes one together with ##. So the search goes backwards from
// the name, through the macros that have it or could paste it, to their users:
//
//   #define IVAR(x) _##x            could paste '_scale'
//   #define PEEK(x) card->IVAR(x)   has IVAR
//   return PEEK(size);              has PEEK, so it may hold '_scale'
//
// Unlike the rules in lib/savings, which search the repository, this sees all
// that the job's compiler did: flags, generated files, the SDK, and headers
// wherever they lie. It reads every #if branch.

#ifndef OBJCLAYOUT_FIX_NAMEREACH_H
#define OBJCLAYOUT_FIX_NAMEREACH_H

#include "analyzer/Analyzer.h"
#include "savings/ProjectText.h"

namespace objclayout {

class NameReach {
public:
  /// The texts must not change while this lives.
  explicit NameReach(ProjectText &Text) : Text(Text) {}

  ProjectText &text() const { return Text; }

  /// Goes on to the job with this index in \p Analysed, which \p Builds gave.
  void setJob(const Analyzer &Builds, const Analysis &Analysed, size_t Index);

  /// Whether a token of the job's own code for which \p Matters holds could
  /// expand to one of \p Names.
  bool mayHold(llvm::ArrayRef<llvm::StringRef> Names,
               llvm::function_ref<bool(const SourceFile &, unsigned)> Matters);

private:
  struct Paste {
    std::string Pattern;
    llvm::StringRef Macro;
  };
  struct Input {
    const SourceFile *File;
    /// An SDK gives macros, but its own code knows no class of the project.
    bool IsOfSdk;
  };

  void addText(llvm::StringRef Key, llvm::StringRef Contents, bool IsOfSdk);
  llvm::ArrayRef<Paste> pastesIn(const SourceFile &File);

  ProjectText &Text;
  /// The texts that are no file on disk.
  llvm::StringMap<SourceFile> InMemory;
  llvm::DenseMap<const SourceFile *, std::vector<Paste>> Pastes;
  std::vector<Input> Inputs;
  /// False if the job crashed, or a file of it can no longer be read.
  bool HasAllInputs = false;
};

} // namespace objclayout

#endif
