// Which text of the built-in libc++ serves which names, for one version of C++.
// lib/indexer works this out when the program is built.
//
// A declaration is found by its name, so one whose name stands nowhere in the
// parsed text can be left out:
//
//   Text                                  Needs               Mentions
//   template <class T> class stack {      stack               deque
//     deque<T> c;
//     reference top();                    stack, top          reference
//   };
//   void swap(stack<T> &, stack<T> &);    swap, stack
//   struct uses_allocator<stack<T>, A>    uses_allocator, stack
//
// The last two can be chosen only for a stack, so they need that name too.
// Fields, constructors, operators and virtual functions stay with their class.
// A macro counts as a declaration, and a header as a name, such as "<stack>",
// that all its declarations need and that an #include mentions.

#ifndef OBJCLAYOUT_LIBCXX_INDEX_H
#define OBJCLAYOUT_LIBCXX_INDEX_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace objclayout::libcxx {

/// The values that libc++ gives _LIBCPP_STD_VER. Each has an index.
inline constexpr unsigned Versions[] = {11, 14, 17, 20, 23, 26};

/// The index lacks the text that such a macro would turn on.
inline bool isTakenAsUndefined(llvm::StringRef Macro) {
  return Macro == "_LIBCPP_CXX03_LANG" ||
         Macro.starts_with("_LIBCPP_ABI_BOUNDED_");
}

/// An index into Index::Names.
using NameId = unsigned;

struct Declaration {
  /// It is kept if all of these are mentioned.
  std::vector<NameId> Needs;
  /// What Clang reads of it, without the members that have their own entry.
  std::vector<NameId> Mentions;
};

/// A stretch of a header. Text that is in none is never needed.
struct Passage {
  /// What opens and closes namespaces and pragmas around the declarations, and
  /// is kept if any of them is.
  static constexpr unsigned Surroundings = 0;
  static constexpr unsigned Directives = 1;

  unsigned Offset = 0, Length = 0, Line = 0;
  /// One of the two above, or an index into Index::Declarations.
  unsigned Owner = Surroundings;
  /// In place of text: a function of this name that no call can choose. It
  /// follows an overload that may be left out, so that "std::get" still parses.
  std::optional<NameId> Placeholder;
};

struct Index {
  std::vector<std::string> Names;
  /// The first two are empty, and only hold the places of the other owners.
  std::vector<Declaration> Declarations;
  /// The passages of each header, whose names are the first.
  std::vector<std::vector<Passage>> Headers;
};

template <class Archive> void transfer(Archive &A, Declaration &Entry) {
  A(Entry.Needs, Entry.Mentions);
}
template <class Archive> void transfer(Archive &A, Passage &Text) {
  A(Text.Offset, Text.Length, Text.Line, Text.Owner, Text.Placeholder);
}
template <class Archive> void transfer(Archive &A, Index &All) {
  A(All.Names, All.Declarations, All.Headers);
}

} // namespace objclayout::libcxx

#endif
