// Keeps the words of each of the project's statements, outside the bodies that
// Clang skips, and tells from the tokens around a word whether the statement
// may declare it. It errs towards yes. Relevance.h has what they are for.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_STATEMENTWORDS_H
#define OBJCLAYOUT_FRONTEND_SHARE_STATEMENTWORDS_H

#include "frontend/recover/Outline.h"
#include "frontend/share/TagNameWatcher.h"
#include "frontend/share/Timeline.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Sema;
} // namespace clang

namespace objclayout {

/// The keywords under which an overloaded operator can decide a size.
inline constexpr llvm::StringLiteral ConstantKeywords[] = {"sizeof", "decltype",
                                                           "constexpr", "enum"};

class StatementWords {
public:
  static constexpr unsigned NoStatement = 1U << 31;

  struct Word {
    /// A member is a property or an ivar.
    enum class Role : uint8_t { None, Name, Member };

    const clang::IdentifierInfo *Name;
    SegmentId In;
    /// As the Outline numbers them. A macro that the recovery drops has none.
    unsigned Statement = NoStatement;
    Role Declares = Role::None;
    bool IsMemberUse = false;
    /// What it finds matters even if its statement does not.
    bool IsAlwaysUsed = true;
  };
  using Range = llvm::iterator_range<std::deque<Word>::const_iterator>;

  StatementWords(clang::Sema &Actions, const Timeline &Time,
                 const Outline &Lines)
      : Actions(Actions), Time(Time), Lines(Lines) {}

  /// Takes each token after the Outline has.
  void addToken(const clang::Token &Tok);

  const Outline &outline() const { return Lines; }
  /// The statements that Clang may be acting on. It reads a little ahead.
  /// NoStatement if that is not known.
  Outline::Range currentStatements() const;
  Range wordsIn(SegmentId Id) const;
  Range wordsOf(unsigned Statement) const;
  /// Whether it can change the meaning of text that has none of its words.
  bool actsUnnamed(unsigned Statement) const;
  /// Those in std do not count.
  bool isSpecialization(unsigned Statement) const {
    return Specializations.contains(Statement);
  }

private:
  void beginStatement(const clang::Token &First);
  void trackNesting(const clang::Token &Tok);
  void addWord(const clang::IdentifierInfo &Name, Word::Role Declares);
  void finishWord(clang::tok::TokenKind Next);
  Word::Role roleOfLast(clang::tok::TokenKind Next) const;
  bool showsUnnamedAction(const clang::Token &Tok) const;
  bool showsSpecialization(const clang::Token &Tok) const;

  clang::Sema &Actions;
  const Timeline &Time;
  const Outline &Lines;
  std::deque<Word> Words;
  /// For each statement, the range of Words that it has.
  std::deque<std::pair<unsigned, unsigned>> Spans;
  llvm::DenseSet<unsigned> Unnamed, Specializations;

  clang::tok::TokenKind Previous = clang::tok::unknown,
                        BeforePrevious = clang::tok::unknown;
  TagNameWatcher Tags;
  bool IsAfterWord = false, IsAfterTagName = false;
  /// Of the last statement.
  struct {
    clang::tok::TokenKind First = clang::tok::unknown;
    unsigned Tokens = 0, Angles = 0;
    bool HasInitializer = false;
    /// Around the last token.
    unsigned Braces = 0, Parens = 0;
    /// Those parentheses are like the first in "void (^name)(int)".
    bool InDeclarator = false;
  } Open;
};

} // namespace objclayout

#endif
