// The part of libc++ that serves some names.

#ifndef OBJCLAYOUT_LIBCXX_SELECTION_H
#define OBJCLAYOUT_LIBCXX_SELECTION_H

#include "libcxx/Index.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

namespace objclayout::libcxx {

class Selection {
public:
  /// Starts with the names that Clang looks up of its own accord.
  explicit Selection(Index Contents);

  /// Keeps what a word or a header, such as "<map>", may lead to.
  void mention(llvm::StringRef Name);
  /// The names whose mention would keep something more.
  std::vector<llvm::StringRef> namesLeftOut() const;
  /// What is kept of a header's \p Text, each token in its old line and column.
  /// Nothing if the header was not mentioned, and is to be read whole.
  std::optional<std::string> trim(llvm::StringRef Header,
                                  llvm::StringRef Text) const;

private:
  void mention(NameId Name);

  Index All;
  llvm::DenseMap<llvm::StringRef, NameId> Ids;
  /// For each name, the declarations that need it.
  std::vector<llvm::SmallVector<unsigned, 2>> NeededBy;
  llvm::BitVector IsMentioned;
  /// For each declaration, how many of its needs are still not mentioned.
  std::vector<unsigned> Missing;
};

} // namespace objclayout::libcxx

#endif
