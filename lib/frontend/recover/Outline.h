// The shape of a translation unit, read from its tokens alone: statements at
// file level and in Objective-C containers. When Clang recovers from an error
// it may drop declarations without a trace; the outline still has them.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_OUTLINE_H
#define OBJCLAYOUT_FRONTEND_RECOVER_OUTLINE_H

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/Sequence.h"
#include <deque>

namespace objclayout {

struct Container {
  enum class Form {
    Interface,
    Extension,
    Category,
    Protocol,
    Implementation,
    CategoryImplementation
  };

  Form Kind;
  const clang::IdentifierInfo *Name = nullptr;
  /// Its statements are [Head, End). End is 0 until @end is seen.
  unsigned Head = 0, End = 0;
};

struct Statement {
  enum class Form : uint8_t {
    Head, ///< "@interface A : B { ivars }"
    Method,
    Property,
    Synthesize,
    Dynamic,
    Other
  };

  clang::SourceLocation Begin; ///< Where its first token was expanded.
  Form Kind = Form::Other;
  /// It was cut short by the next '@' directive.
  bool Unterminated = false;
  /// A property whose attributes fit only a pointer.
  bool PromisesPointer = false;
  /// It is interrupted by a pragma that changes how structs are laid out.
  bool HasLayoutPragma = false;
  /// A method's first selector piece; else the first word, if it begins so.
  const clang::IdentifierInfo *Name = nullptr;
  const Container *Parent = nullptr;
};

class Outline {
public:
  using Range = llvm::iota_range<unsigned>;

  explicit Outline(const clang::SourceManager &Sources) : Sources(Sources) {}

  /// Takes each token that the parser is given.
  void add(const clang::Token &Tok);
  /// Says that the '{' just added, or the next one, opens a function's body.
  void beginBody();

  bool inBody() const { return BodyDepth && Braces >= BodyDepth; }
  /// Whether the open body has something that could begin a method.
  bool bodyMayHideMembers() const { return MayHideMembers; }
  bool inStatement() const { return IsOpen; }
  /// Whether the open statement is a head that needs no more tokens.
  bool mayEndHere() const {
    return Statements.back().Kind == Statement::Form::Head && !Braces &&
           !Parens && !Angles && Previous != clang::tok::colon;
  }
  bool atFileLevel() const {
    return !IsOpen && !Current && !llvm::is_contained(Scopes, true);
  }
  const Container *currentContainer() const { return Current; }
  bool metImplementation() const { return MetImplementation; }
  /// Whether a body holds a pragma that changes how structs are laid out.
  bool hasPragmaInBody() const { return PragmaInBody; }

  unsigned size() const { return Statements.size(); }
  const Statement &operator[](unsigned Index) const {
    return Statements[Index];
  }
  /// The statement around \p Loc. One macro expansion may hold several.
  Range statementsAt(clang::SourceLocation Loc) const;
  Range statementsOf(const Container &Parent) const;

  const std::deque<Container> &containers() const { return Containers; }
  llvm::ArrayRef<const Container *>
  containersNamed(const clang::IdentifierInfo *Name) const;

private:
  bool addDirective(const clang::Token &Tok);
  void addToHead(const clang::Token &Tok);
  void addToStatement(const clang::Token &Tok);
  void openContainer(Container::Form Kind);
  void closeContainer();
  void begin(Statement::Form Kind, clang::SourceLocation Loc);
  void finish();

  const clang::SourceManager &Sources;
  std::deque<Statement> Statements;
  std::deque<Container> Containers;
  llvm::DenseMap<clang::FileID, std::vector<unsigned>> ByFile;
  llvm::DenseMap<const clang::IdentifierInfo *,
                 llvm::SmallVector<const Container *, 1>>
      ByName;

  /// For each open namespace (true) or linkage block.
  llvm::SmallVector<bool> Scopes;
  Container *Current = nullptr;
  bool IsOpen = false;
  bool DeclaresTag = false, OpensScope = false, PragmaInBody = false,
       MetImplementation = false;
  bool MayHideMembers = false;
  unsigned Braces = 0, Parens = 0, Angles = 0, BodyDepth = 0;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  clang::SourceLocation LastAt;
};

} // namespace objclayout

#endif
