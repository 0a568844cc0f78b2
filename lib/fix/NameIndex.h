// Which of a project's files may refer to an ivar. It goes by the text, so it
// also sees code that an #if or an error hides from the compiler.

#ifndef OBJCLAYOUT_FIX_NAMEINDEX_H
#define OBJCLAYOUT_FIX_NAMEINDEX_H

#include "link/Program.h"
#include "llvm/ADT/DenseMap.h"

namespace objclayout {

class NameIndex {
public:
  /// Knows the ivars of the classes of \p Linked that may be packed.
  explicit NameIndex(const Program &Linked);

  /// \p Path must outlive the index.
  void addFile(llvm::StringRef Path, llvm::StringRef Text);

  /// Whether a file other than \p Except may refer to the ivar.
  bool isNamed(const ClassLayout &Class, llvm::StringRef Ivar,
               llvm::ArrayRef<llvm::StringRef> Except) const;

private:
  struct Mention {
    unsigned File = 0;
    /// After "->" or in a macro, so it may be an ivar of any class.
    bool IsUnscoped = false;
  };

  bool namesFamily(unsigned File, const ClassLayout &Class) const;

  std::vector<llvm::StringRef> Files;
  /// By ivar or class name, in the order of the files.
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Mention, 1>> Mentions;
};

} // namespace objclayout

#endif
