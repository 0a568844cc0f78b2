// The one reader of source text. It shows a file as it is written, with no
// macro expanded and no #if decided, so it also sees the code of configurations
// that are not being compiled.
//
// A file is a list of tokens. A comment is one token, and so is a directive.
// Each token knows the #if branch that it lies in:
//
//   #ifndef CARD_H            branch 0: an include guard opens no branch
//   #define CARD_H
//   #if DEBUG                 branch 1, within 0
//   #import "Trace.h"         branch 1, so this import is conditional
//   #else                     branch 2, within 0
//   #endif                    branch 0
//   #endif
//
// Any bytes can be read. A stray #endif is passed over, and an #if that is
// never closed runs to the end.

#ifndef OBJCLAYOUT_SYNTAX_SOURCEFILE_H
#define OBJCLAYOUT_SYNTAX_SOURCEFILE_H

#include "support/Problem.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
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

struct SourceToken : TextSpan {
  enum class Form : uint8_t {
    Word,
    Other, ///< Punctuation or a literal.
    Comment,
    If,   ///< Also #ifdef and #ifndef.
    Else, ///< Also #elif and its kin.
    EndIf,
    Include, ///< Also #import.
    Define,  ///< Also #undef.
    Pragma,
    OtherDirective,
  };

  Form Kind = Form::Other;
  /// The #if branch in which the text after it lies; 0 for none.
  unsigned Branch = 0;

  bool isCode() const { return Kind < Form::Comment; }
  bool isDirective() const { return Kind >= Form::If; }
  bool isConditional() const { return Kind >= Form::If && Kind <= Form::EndIf; }
};

/// "#pragma pack(1)" has the name "pragma" and the arguments pack, (, 1 and ).
struct SourceDirective {
  llvm::StringRef Name;
  llvm::SmallVector<llvm::StringRef, 8> Arguments;

  /// Empty past the last one.
  llvm::StringRef argument(size_t Index) const {
    return Index < Arguments.size() ? Arguments[Index] : "";
  }
};

/// A #define.
struct MacroText {
  Place Where;
  llvm::StringRef Name;
  bool TakesArguments = false;
  /// "..." is given as __VA_ARGS__.
  llvm::SmallVector<llvm::StringRef, 2> Parameters;
  llvm::SmallVector<llvm::StringRef, 8> Body;

  /// What it pastes together with ##, with '*' for a parameter: "_*", "*_*".
  std::vector<std::string> pastes() const;
};

struct SourceImport {
  enum class Form { Import, Include, Module };

  Form Kind = Form::Import;
  /// "UIKit/UIKit.h"; for "@import UIKit.UIView;" it is "UIKit.UIView". If a
  /// macro names the file, it is the macro's name.
  llvm::StringRef Name;
  bool IsAngled = false;
  bool IsConditional = false;
  /// The index of its first token.
  unsigned Token = 0;
};

class SourceFile {
public:
  /// Text past 4 GiB is left out.
  SourceFile(std::string Path, std::string Text);
  SourceFile(const SourceFile &) = delete;
  SourceFile &operator=(const SourceFile &) = delete;

  const std::string &path() const { return Path; }
  llvm::StringRef text() const { return Text; }
  llvm::StringRef text(TextSpan Part) const {
    return text().slice(Part.Begin, Part.End);
  }

  llvm::ArrayRef<SourceToken> tokens() const { return Tokens; }
  /// The text of a token; empty if there is no such index.
  llvm::StringRef spelling(size_t Index) const {
    return Index < Tokens.size() ? text(Tokens[Index]) : "";
  }
  /// The index of the first token that ends after \p Offset.
  unsigned tokenFrom(unsigned Offset) const;
  /// The index of the token that begins exactly there, if there is one.
  std::optional<unsigned> tokenAt(const Place &Where) const;
  /// The first token from \p Index on that is neither comment nor directive.
  unsigned nextCode(unsigned Index) const;
  /// The index after the bracket that closes the (, [, { or < at \p Open.
  unsigned skipBrackets(unsigned Open) const;
  /// The sorted indices of the tokens that hold an identifier: itself, or a
  /// directive that uses it.
  llvm::ArrayRef<unsigned> mentions(llvm::StringRef Word) const;

  /// Empty if the token is not a directive.
  SourceDirective directive(unsigned Index) const;
  /// Nothing if the token is not a #define.
  std::optional<MacroText> macroAt(unsigned Index) const;
  std::vector<MacroText> macros() const;
  llvm::ArrayRef<SourceImport> imports() const { return Imports; }
  /// The import that begins at a token, or null.
  const SourceImport *importAt(unsigned Index) const;
  /// The index of the #endif that closes the #if or #else at \p Index, or the
  /// number of tokens.
  unsigned endOfConditional(unsigned Index) const;
  /// Whether the branch \p Inner is compiled only when \p Outer is.
  bool encloses(unsigned Outer, unsigned Inner) const;
  /// Whether the branch or one around it has an #else, or is one.
  bool hasAlternative(unsigned Branch) const;

  // Lines end at LF, CRLF or CR, as they do for Clang.

  Place placeOf(unsigned Offset) const;
  /// Without its line end. Empty if the file has no such line.
  llvm::StringRef line(unsigned Number) const;
  /// How many line ends there are in \p Part.
  unsigned lineBreaks(TextSpan Part) const {
    return lineOf(Part.End) - lineOf(Part.Begin);
  }
  /// The start of the line, if only blanks lie between that and \p Offset.
  std::optional<unsigned> blankBefore(unsigned Offset) const;
  /// The start of the next line, if only blanks lie before it.
  std::optional<unsigned> blankAfter(unsigned Offset) const;
  llvm::StringRef indentAt(unsigned Offset) const;
  llvm::StringRef lineEndAt(unsigned Offset) const;

private:
  struct BranchInfo {
    unsigned Parent = 0;
    bool HasAlternative = false;
  };

  /// A word, and its part of Mentions.
  struct WordInfo {
    llvm::StringRef Text;
    unsigned First, Count;
  };

  void lex();
  /// The index of the #ifndef that guards the whole file, if there is one. An
  /// "#ifndef X" around nothing but "#define X" sets a default and is no guard.
  std::optional<unsigned> findGuard() const;
  void assignBranches();
  void findImports();
  void findWords() const;
  llvm::ArrayRef<unsigned> lineStarts() const;
  unsigned lineOf(unsigned Offset) const;

  std::string Path, Text;
  std::vector<SourceToken> Tokens;
  std::vector<BranchInfo> Branches;
  std::vector<SourceImport> Imports;
  // These are filled when first needed.
  mutable std::vector<unsigned> LineStarts;
  mutable std::vector<WordInfo> Words;
  mutable std::vector<unsigned> Mentions;
  /// The words that a backslash continues over several lines, in one piece.
  mutable llvm::StringSet<> JoinedWords;
};

/// Whether a token's text is an identifier or a keyword.
bool isWord(llvm::StringRef Spelling);

/// Calls \p Visit with each run of identifier characters, as a part of \p Text.
void forEachWord(llvm::StringRef Text,
                 llvm::function_ref<void(llvm::StringRef)> Visit);

/// Whether \p Part occurs in \p Text with neighbours that \p Fits accepts. It
/// is several times as quick as StringRef::contains() if the first character is
/// a rare one.
bool occursIn(
    llvm::StringRef Text, llvm::StringRef Part,
    llvm::function_ref<bool(llvm::StringRef Before, llvm::StringRef After)>
        Fits = {});

} // namespace objclayout

#endif
