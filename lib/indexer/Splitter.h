// Cuts a header of libc++ into its declarations.

#ifndef OBJCLAYOUT_INDEXER_SPLITTER_H
#define OBJCLAYOUT_INDEXER_SPLITTER_H

#include "indexer/Head.h"

namespace objclayout::libcxx {

/// A declaration that can be left out, or a stretch that never can.
struct Piece {
  const Word *Begin = nullptr, *End = nullptr;
  /// The piece of the class that it is a member of.
  std::optional<size_t> Parent;
  /// The names without any of which nothing can find it.
  llvm::SmallVector<llvm::StringRef, 2> Needs;
  /// Those among these that name a class are needed too.
  llvm::SmallVector<llvm::StringRef> Types;
  /// Its form and name, if it stands in a namespace.
  Head::Form Kind = Head::Unknown;
  llvm::StringRef Name;
  /// It is a body that Clang would skip, matters only to the linker, or checks
  /// libc++ itself.
  bool IsNeverNeeded = false;
};

/// A piece comes after any that holds it. Words that are in no piece open and
/// close namespaces and pragmas; each namespace has an empty piece.
std::vector<Piece> split(const HeaderText &Header, unsigned Version);

} // namespace objclayout::libcxx

#endif
