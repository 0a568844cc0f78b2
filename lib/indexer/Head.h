// Tells what a declaration of libc++ declares, from its words alone. That would
// not do for C++ at large, but libc++ keeps to a few forms, and a test holds
// the result to Clang's own reading of every header.

#ifndef OBJCLAYOUT_INDEXER_HEAD_H
#define OBJCLAYOUT_INDEXER_HEAD_H

#include "indexer/Words.h"
#include "llvm/ADT/SmallVector.h"

namespace objclayout::libcxx {

/// The words of a declaration up to its name.
struct Head {
  enum Form { Unknown, Class, Enum, Function, Alias, Using, Variable };
  Form Kind = Unknown;
  /// Empty for an operator, and where there is no name.
  llvm::StringRef Name;
  /// The A and B of "A<T>::B::name".
  llvm::SmallVector<llvm::StringRef, 2> Qualifiers;
  /// The '<' of a specialization's arguments, or the '(' of the parameters.
  const Word *Arguments = nullptr;
  /// The first word after the name and those arguments.
  const Word *Rest = nullptr;
  bool IsStatic = false, IsVirtual = false;
  /// Clang may have to evaluate the body, or deduce a type from it.
  bool NeedsBody = false;
};

Head readHead(const Word *First, unsigned Version);

/// The types that whatever matches the parameters or arguments at \p Open must
/// have: "vector" for "(const vector<T> &)", but none for
/// "(vector<T>::pointer)".
llvm::SmallVector<llvm::StringRef> typesInList(const Word *Open);

} // namespace objclayout::libcxx

#endif
