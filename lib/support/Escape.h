// Keeps names, types and paths plain text in whatever syntax they are put.
// Invalid UTF-8 becomes U+FFFD, and no control character is written as it is.

#ifndef OBJCLAYOUT_SUPPORT_ESCAPE_H
#define OBJCLAYOUT_SUPPORT_ESCAPE_H

#include "llvm/Support/raw_ostream.h"
#include <string>

namespace objclayout {

enum class Syntax {
  Terminal,
  Markdown,
  Csv,            ///< Between the quotes of a field.
  GitHubMessage,  ///< After the "::" of a workflow command.
  GitHubProperty, ///< The value of one of its properties.
};

/// Use as `OS << Escaped{Name, Syntax::Csv}`.
struct Escaped {
  llvm::StringRef Text;
  Syntax For = Syntax::Terminal;

  std::string str() const;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Escaped &Value);

/// \p Text as it may be shown on a terminal.
inline std::string printable(llvm::StringRef Text) {
  return Escaped{Text}.str();
}

/// The terminal columns that printable text takes.
size_t displayWidth(llvm::StringRef Text);

/// A name, type or path as inline code, also fit for a cell of a table.
std::string markdownCode(llvm::StringRef Text);

/// A sentence. "@property" is set as code, or GitHub would notify that user.
std::string markdownProse(llvm::StringRef Text);

} // namespace objclayout

#endif
