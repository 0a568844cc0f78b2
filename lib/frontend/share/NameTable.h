// Checks that each name in the current file's text, and in the headers that it
// imports, meant what it would have meant if nothing were shared.
//
// Declarations cannot be hidden as macros are, so a name may find one from a
// header that the file does not import, or miss one that came too late:
//
//   Geometry.h:  namespace app { struct Size; }
//   Box.h:       namespace app { struct Box { Size size; }; }
//
// Box holds an app::Size after Geometry.h, and the SDK's Size otherwise. So the
// table keeps which segments mention each name and which declare it, and
// rejects the file unless whatever a mention could find is declared before it
// in both orders, or in neither. The SDK's own mentions are taken to find the
// SDK's own declarations.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_NAMETABLE_H
#define OBJCLAYOUT_FRONTEND_SHARE_NAMETABLE_H

#include "frontend/share/Relevance.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Token.h"

namespace clang {
class Sema;
} // namespace clang

namespace objclayout {

class NameTable {
public:
  NameTable(clang::Sema &Actions, Timeline &Time)
      : Actions(Actions), Time(Time) {}

  /// Takes each token that the parser looks at in the project's text.
  void addToken(const clang::Token &Tok, bool InMethodHead);
  /// Takes a declaration, and those in it that are visible outside a class.
  void addDeclaration(const clang::Decl &Declaration);

  /// Checks all the segments of the file.
  void check(const Relevance &Relevant);
  /// Checks the overloads and specializations that the template in \p Pattern
  /// found when it was instantiated in \p Done, for its use in \p Reader.
  void checkInstantiation(SegmentId Pattern, SegmentId Done, SegmentId Reader);

private:
  struct Redeclaration {
    SegmentId In;
    const clang::NamedDecl *Declaration;
  };

  /// One thing with all its declarations: "@class A;" and "@interface A".
  struct Entity {
    const clang::NamedDecl *First;
    llvm::SmallVector<Redeclaration, 1> Declarations;
  };

  /// A class and a protocol can have one name. And where either is undeclared a
  /// stand-in often does as well; DefinitionCheck looks at those of ivars.
  enum class Context : uint8_t {
    Other,
    Pointee,      ///< "Foo *"
    ProtocolList, ///< "<Foo>" or "@protocol Foo"
    Tag,          ///< "struct Foo"
    Attributed,   ///< "struct __attribute__((packed)) Foo;"
    Callee,     ///< "Foo(", or a keyword that stands for the operators after it
    Declarator, ///< "*foo;" or "Type foo,"
    MethodHead,
  };

  struct Mention {
    const clang::IdentifierInfo *Name = nullptr;
    clang::SourceLocation Loc;
    /// The innermost namespace around it, or the translation unit.
    const clang::DeclContext *Scope = nullptr;
    bool IsQualified = false;
    Context Where = Context::Other;
    /// The word before its "::", if that is a word.
    const clang::IdentifierInfo *Qualifier = nullptr;
    clang::tok::TokenKind Previous = clang::tok::unknown;
  };

  struct NameEntry {
    llvm::SmallVector<Entity, 0> Entities;
    /// The last mention that was kept, where, and a bit for each Context that
    /// the same has been kept in.
    SegmentId MentionedIn = NoSegment;
    unsigned MentionIndex = 0, Contexts = 0;
    bool InSdk = false, InProject = false;
  };

  struct KeptMention : Mention {
    const NameEntry *Entry;
  };

  NameEntry &entryFor(const clang::IdentifierInfo *Word);
  bool isCategoryName(const clang::Token &Tok);
  bool staysLocal(const Mention &Use, clang::tok::TokenKind Next) const;
  void keepWaiting(clang::tok::TokenKind Next);
  void declare(const clang::IdentifierInfo *Word,
               const clang::NamedDecl &Declaration, SegmentId In);
  bool isAfter(const clang::Decl &Declaration, const Mention &Use) const;
  bool differs(const Entity &Thing, const Mention &Use, SegmentId ParsedIn,
               SegmentId Reader) const;
  bool wouldBeKnown(const Entity &Thing, const Mention &Use,
                    SegmentId Reader) const;
  bool isOutdone(const Mention &Use, const Entity &Thing,
                 const NameEntry &Entry, SegmentId Reader) const;
  bool mayFind(const Mention &Use, const Entity &Thing, const NameEntry &Entry,
               SegmentId Reader) const;
  bool isNamespaceAlias(const clang::IdentifierInfo *Word) const;
  bool isInScope(const Mention &Use, const clang::NamedDecl &Declaration) const;
  void checkMention(const Mention &Use, const NameEntry &Entry,
                    SegmentId Reader);
  void checkUsingDirectives(const Mention &Use, const NameEntry &Entry,
                            SegmentId Reader);
  void reject(const Mention &Use, SegmentId Reader, SegmentId Other);

  clang::Sema &Actions;
  Timeline &Time;
  llvm::DenseMap<const clang::IdentifierInfo *, NameEntry *> Index;
  std::deque<NameEntry> Names;
  std::deque<std::vector<KeptMention>> BySegment;
  /// The names that both the SDK and the project declare.
  std::vector<const clang::IdentifierInfo *> Contested;
  /// The project's own.
  std::vector<std::pair<SegmentId, const clang::UsingDirectiveDecl *>>
      UsingDirectives;

  /// A mention waits for the next token, by when Clang has entered its scope.
  std::optional<std::pair<Mention, SegmentId>> Waiting;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  const clang::IdentifierInfo *LastWord = nullptr;
  unsigned Parens = 0, CategoryTokens = 0;
  TagNameWatcher Tags;
};

} // namespace objclayout

#endif
