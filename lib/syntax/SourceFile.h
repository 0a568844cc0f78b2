// A source file as it is written: tokens, comments and directives, with no
// macro expanded and no #if decided.

#ifndef OBJCLAYOUT_SYNTAX_SOURCEFILE_H
#define OBJCLAYOUT_SYNTAX_SOURCEFILE_H

#include "support/Problem.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>
#include <vector>

namespace objclayout {

/// The bytes [Begin, End) of a file.
struct TextSpan {
  unsigned Begin = 0, End = 0;

  bool contains(unsigned Offset) const {
    return Begin <= Offset && Offset < End;
  }
};

/// A whole directive is one token.
struct SourceToken : TextSpan {
  enum class Form : uint8_t {
    Word,
    Other,
    Comment,
    Conditional, ///< #if, #else, #endif and their kin.
    Push,        ///< #pragma ... push
    Pop,
    Inert, ///< #pragma mark and others that have no bearing on declarations.
    Include,
    Directive,
  };

  Form Kind = Form::Other;
  /// The branch of an #if in which the text after it lies; 0 for none.
  unsigned Region = 0;

  bool isDirective() const { return Kind >= Form::Conditional; }
};

class SourceFile {
public:
  SourceFile(std::string Path, std::string Text);
  SourceFile(const SourceFile &) = delete;
  SourceFile &operator=(const SourceFile &) = delete;

  const std::string &path() const { return Path; }
  llvm::StringRef text() const { return Text; }
  llvm::StringRef text(TextSpan Part) const {
    return text().slice(Part.Begin, Part.End);
  }
  llvm::ArrayRef<SourceToken> tokens() const { return Tokens; }

  /// The index of the token that begins exactly there, if there is one.
  std::optional<unsigned> tokenAt(const Place &Where) const;
  Place placeOf(unsigned Offset) const;

  /// The start of the line, if only blanks lie between that and \p Offset.
  std::optional<unsigned> blankBefore(unsigned Offset) const;
  /// The start of the next line, if only blanks lie before it.
  std::optional<unsigned> blankAfter(unsigned Offset) const;
  llvm::StringRef indentAt(unsigned Offset) const;
  llvm::StringRef lineEndAt(unsigned Offset) const;

  /// Whether \p Inner is compiled only when \p Outer is.
  bool encloses(unsigned Outer, unsigned Inner) const;
  /// Whether the region or one around it has an #else, or is one.
  bool hasAlternative(unsigned Region) const;
  bool includesWithin(TextSpan Part) const;

  /// The sorted offsets of an identifier, in code and in directives.
  llvm::ArrayRef<unsigned> mentions(llvm::StringRef Word) const;
  /// Whether \p Offset lies in a directive.
  bool isInDirective(unsigned Offset) const;

private:
  struct Branch {
    unsigned Parent = 0;
    bool HasAlternative = false;
  };

  void lex();
  void assignRegions();
  unsigned lineOf(unsigned Offset) const;

  std::string Path, Text;
  std::vector<SourceToken> Tokens;
  std::vector<unsigned> LineStarts, Includes;
  std::vector<Branch> Regions;
  mutable llvm::DenseMap<llvm::StringRef, llvm::SmallVector<unsigned, 2>> Words;
};

/// Calls \p Visit with each run of identifier characters, as a part of \p Text.
void forEachWord(llvm::StringRef Text,
                 llvm::function_ref<void(llvm::StringRef)> Visit);

} // namespace objclayout

#endif
