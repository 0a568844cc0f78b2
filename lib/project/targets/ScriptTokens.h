// The tokens of a Package.swift or a Ruby podspec, and a cursor over them.

#ifndef OBJCLAYOUT_PROJECT_TARGETS_SCRIPTTOKENS_H
#define OBJCLAYOUT_PROJECT_TARGETS_SCRIPTTOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace objclayout::project {

struct ScriptToken {
  enum Form { End, Word, String, Punctuation };

  Form Kind = End;
  /// Of a string, with its escapes undone. In it, Interpolation stands on both
  /// sides of each piece of code whose value goes there.
  std::string Text;
  unsigned Line = 0;
  bool StartsLine = false;
  bool FollowsSpace = false;

  bool is(llvm::StringRef Spelling) const {
    return Kind != String && Text == Spelling;
  }
  bool isAnyOf(llvm::ArrayRef<llvm::StringRef> Spellings) const {
    return Kind != String && llvm::is_contained(Spellings, Text);
  }
  bool opens() const { return isAnyOf({"(", "[", "{"}); }
  bool closes() const { return isAnyOf({")", "]", "}"}); }
};

inline constexpr char Interpolation = '\0';

enum class ScriptLanguage { Swift, Ruby };

/// Fails unless strings and brackets are closed, and nested within the limit.
/// Ruby's `%w[a b]` comes out as `["a", "b"]`, and `:a` as `"a"`.
llvm::Expected<std::vector<ScriptToken>> tokenizeScript(llvm::StringRef Text,
                                                        ScriptLanguage Language,
                                                        llvm::StringRef Path);

class TokenCursor {
public:
  explicit TokenCursor(llvm::ArrayRef<ScriptToken> Tokens) : Rest(Tokens) {}

  /// An End token if there are too few.
  const ScriptToken &peek(size_t Ahead = 0) const;
  const ScriptToken &take();
  bool accept(llvm::StringRef Spelling);
  bool atEnd() const { return Rest.empty(); }
  /// Takes a token, and if it opens a bracket, all up to the closing one.
  void skip();

  llvm::ArrayRef<ScriptToken> Rest;
};

} // namespace objclayout::project

#endif
