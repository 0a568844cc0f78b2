// One declaration between an ivar block's braces, which may declare several.

#ifndef OBJCLAYOUT_SAVINGS_STATEMENT_H
#define OBJCLAYOUT_SAVINGS_STATEMENT_H

#include "facts/Facts.h"
#include "syntax/SourceFile.h"

namespace objclayout {

/// An ivar, and the token at which the facts place it.
struct NamedToken {
  const IvarFacts *Ivar = nullptr;
  unsigned Token = 0;
};

struct IvarStatement {
  /// Up to and with the semicolon; and the same with its comments.
  TextSpan Code, Whole;
  /// It cannot be moved or split, so nothing may come between its ivars.
  bool IsFixed = false;
  /// It begins with what looks like a macro that stands for whole lines.
  bool HasMacro = false;
  bool DefinesType = false;
  /// The comment above it could be taken for a heading if more followed.
  bool HasPlainComment = false;
  /// Blank lines set it and the comment above it apart.
  bool IsParagraph = false;
  /// How many blank stretches precede it in its block.
  unsigned Paragraph = 0;
  /// Empty if it lies in an #if branch that is not compiled.
  llvm::SmallVector<const IvarFacts *, 1> Ivars;
  /// If it declares several: "NSString " and {"*a", "*b"}.
  TextSpan Specifiers;
  llvm::SmallVector<TextSpan, 2> Declarators;
};

/// Reads the statement at the token \p Next and advances past it and the
/// comments that trail it. Takes its ivars off the front of \p Ivars. Nothing
/// if the text is not a declaration that stands by itself.
std::optional<IvarStatement> readStatement(const SourceFile &File,
                                           unsigned &Next,
                                           llvm::ArrayRef<NamedToken> &Ivars);

/// Advances past the comments that trail the token before \p Next, and returns
/// the offset at which they end.
unsigned skipTrailingComments(const SourceFile &File, unsigned &Next);

/// Whether a line holds only what looks like a macro. It may be an attribute of
/// the next line, or declare ivars in another configuration.
bool isMacroLine(const SourceFile &File, unsigned First);

} // namespace objclayout

#endif
