// Finds the statements on which the classes of the current file can depend.
//
// A name that meant something else than it would have with no sharing does harm
// only in those. That counts most where a library is missing, since its names
// are then known after some headers and not after others:
//
//   namespace geo { struct Point; }                    hidden from the file
//   inline geo::Point *origin();                       differs, does no harm
//   typedef geo::Point *Anchor;                        differs, and Pin has one
//   @interface Pin : NSObject { Anchor _anchor; } @end
//
// The search starts from the text of the file's classes and their ancestors.
// For each word there it takes in the statements that may declare the word, and
// so on. It goes by tokens, as Clang may have dropped a statement that it would
// otherwise have parsed. A statement that can act without being named, such as
// a using-directive, is always relevant. If the search comes to a
// specialization then all are, since any statement before it may have had the
// template instantiated without it.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_RELEVANCE_H
#define OBJCLAYOUT_FRONTEND_SHARE_RELEVANCE_H

#include "frontend/share/StatementWords.h"

namespace clang {
class ObjCProtocolDecl;
} // namespace clang

namespace objclayout {

class Relevance {
public:
  /// Takes every statement to be relevant.
  Relevance() = default;
  /// For the file that has just been parsed.
  Relevance(clang::Sema &Actions, const Timeline &Time,
            const StatementWords &Text);

  bool hasStatement(unsigned Index) const {
    return TakesAll || Index == StatementWords::NoStatement ||
           Statements.contains(Index);
  }
  bool hasStatementAt(clang::SourceLocation Loc) const;
  /// Whether a relevant statement has the word in that segment.
  bool hasMention(const clang::IdentifierInfo *Name, SegmentId In) const {
    return TakesAll || Mentions.contains({Name, In});
  }

private:
  void addClass(clang::Sema &Actions, const clang::IdentifierInfo *Name);
  void addProtocol(const clang::ObjCProtocolDecl &Protocol);
  void addContainersNamed(const clang::IdentifierInfo *Name);
  void addContainer(const Container *Each);
  void addStatement(unsigned Index);
  void addWord(const StatementWords::Word &Use);

  bool TakesAll = true;
  const StatementWords *Text = nullptr;
  const Timeline *Time = nullptr;
  /// Of the Outline and of the AST.
  llvm::DenseSet<const void *> Containers;
  llvm::DenseSet<unsigned> Statements;
  llvm::DenseSet<std::pair<const clang::IdentifierInfo *, SegmentId>> Mentions;
  /// The relevant statements whose words are still to be followed.
  std::vector<unsigned> Unread;
  /// For each name and member that is not yet needed, who may declare it.
  llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<unsigned, 2>>
      NameDeclarers, MemberDeclarers;
};

} // namespace objclayout

#endif
