// A header of libc++ as tokens, before any macro is expanded.

#ifndef OBJCLAYOUT_INDEXER_WORDS_H
#define OBJCLAYOUT_INDEXER_WORDS_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace objclayout::libcxx {

struct Word {
  /// Keywords are identifiers here. An #if, #else or #endif that the version of
  /// C++ does not decide is a word too: hash, with its keyword as the text.
  clang::tok::TokenKind Kind = clang::tok::eof;
  llvm::StringRef Text;
  /// For an opening bracket, how many words on the closing one is.
  unsigned Span = 0;
  bool StartsLine = false;

  bool isIdentifier() const { return Kind == clang::tok::raw_identifier; }
  bool isConditional() const { return Kind == clang::tok::hash && !is("#"); }
  bool isMacro() const {
    return Text.starts_with("_LIBCPP_") || Text.starts_with("_NOEXCEPT") ||
           Text.starts_with("_ALIGNAS");
  }
  bool is(llvm::StringRef Spelling) const { return Text == Spelling; }
  bool isOneOf(std::initializer_list<llvm::StringRef> Spellings) const {
    return llvm::is_contained(Spellings, Text);
  }
  /// The word after this one and, if it opens a bracket, after all of that.
  const Word *next() const { return this + Span + 1; }
};

struct Directive {
  llvm::StringRef Text;
  /// What follows the '#'.
  std::vector<Word> Words;
};

/// Neither list has what the version of C++ turns off.
struct HeaderText {
  /// These end with one of kind eof.
  std::vector<Word> Words;
  std::vector<Directive> Directives;
};

/// \p Text must be followed by a NUL.
HeaderText readHeader(llvm::StringRef Text, unsigned Version);

} // namespace objclayout::libcxx

#endif
