// The statements of a translation unit, read from its tokens alone. When Clang
// recovers from an error it may drop declarations without a trace; the outline
// still has them. Statements are numbered, and errors and #ifs are recorded by
// those numbers:
//
//   0  typedef int Count;                          Other
//   1  @interface Card : NSObject { Count _n; }    Head of a container [1, 3)
//   2  @property Count rank;                       Property
//      @end
//   3  @implementation Card                        Head of a container [3, 5)
//   4  - (Count)rank { return 0; }                 Method
//      @end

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
  bool HasInitializer = false;
  /// A property whose attributes fit only a pointer.
  bool PromisesPointer = false;
  /// It is interrupted by a pragma that changes how structs are laid out.
  bool HasLayoutPragma = false;
  /// A method's first selector piece; else the first word, if it begins so.
  const clang::IdentifierInfo *Name = nullptr;
  const Container *Parent = nullptr;
};

/// Whether it stands for a pragma that changes how structs are laid out.
bool isLayoutPragma(const clang::Token &Tok);

/// How far an Outline had come at some moment.
struct OutlinePosition {
  enum class Form : uint8_t {
    Nothing,   ///< Between two statements.
    HeadEnd,   ///< After "@interface A : B", which may go on or not.
    Statement, ///< Inside the last statement.
    Body,      ///< In the body of a function or method.
  };

  Form Within = Form::Nothing;
  unsigned Statements = 0;
  /// Counts the tokens of all heads, outside their braces.
  unsigned HeadTokens = 0;
  const Container *Parent = nullptr;
  /// The next word would be the name of a method.
  bool IsAtMethodName = false;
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
  unsigned braceDepth() const { return Braces; }
  /// Counts only those outside braces.
  unsigned parenDepth() const { return Parens; }
  /// Whether the open statement, outside all containers, so far ends in
  /// "(...)".
  bool endsInCall() const {
    return IsOpen && !Current && !Braces && !Parens &&
           Previous == clang::tok::r_paren && !Statements.back().HasInitializer;
  }
  OutlinePosition position() const;
  bool atFileLevel() const {
    return !IsOpen && !Current && !llvm::is_contained(Scopes, true);
  }
  /// The container whose next member, or a ';', could begin here.
  const Container *awaitsMember() const;
  /// How many namespaces and blocks such as extern "C" are open.
  unsigned scopeDepth() const { return Scopes.size(); }
  bool inMethodHead() const {
    return IsOpen && !Braces &&
           Statements.back().Kind == Statement::Form::Method;
  }

  unsigned size() const { return Statements.size(); }
  const Statement &operator[](unsigned Index) const {
    return Statements[Index];
  }
  /// The statement around \p Loc. One macro expansion may hold several.
  Range statementsAt(clang::SourceLocation Loc) const;
  Range statementsOf(const Container &Parent) const;

  /// Those of categories too.
  llvm::ArrayRef<const Container *> implementations() const {
    return Implementations;
  }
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
  std::vector<const Container *> Implementations;
  llvm::DenseMap<clang::FileID, std::vector<unsigned>> ByFile;
  llvm::DenseMap<const clang::IdentifierInfo *,
                 llvm::SmallVector<const Container *, 1>>
      ByName;

  /// For each open namespace (true) or linkage block.
  llvm::SmallVector<bool> Scopes;
  Container *Current = nullptr;
  bool IsOpen = false;
  bool DeclaresTag = false, OpensScope = false;
  bool MayHideMembers = false;
  unsigned Braces = 0, Parens = 0, Angles = 0, BodyDepth = 0, HeadTokens = 0;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  clang::SourceLocation LastAt;
};

} // namespace objclayout

#endif
