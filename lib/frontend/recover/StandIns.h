// Declares, as the parser asks for them, the unknown names whose use cannot
// hide a size: an unknown `Foo *` is one pointer whatever Foo is.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_STANDINS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_STANDINS_H

#include "frontend/recover/ParseDefects.h"
#include "clang/Sema/ExternalSemaSource.h"

namespace clang {
class Parser;
} // namespace clang

namespace objclayout {

/// Clang takes "UNKNOWN_MACRO(x);" to declare a function whose type is left
/// out, as in old C. StandIns hides such a declaration, so no name finds it.
bool isMistakenMacro(const clang::Decl *Declaration);

class StandIns : public clang::ExternalSemaSource {
public:
  enum class Role {
    Class,   ///< Followed by '*'.
    Pointee, ///< Followed by "**", which a class could not be under ARC.
    Object,  ///< The type of a property that is strong, weak or nullable.
    Value,   ///< The type of another property or a parameter. Has no size.
    Protocol,
    Indirect, ///< A C++ type behind a pointer. An alias of a Value.
  };

  StandIns(clang::Parser &Reader, const Outline &Statements,
           ParseDefects &Defects)
      : Reader(Reader), Statements(Statements), Defects(Defects) {}

  bool LookupUnqualified(clang::LookupResult &Result,
                         clang::Scope *Where) override;

  /// None for a real declaration.
  std::optional<Role> roleOf(const clang::Decl *Declaration) const;

  bool empty() const { return Roles.empty(); }

  /// Whether the token is an unknown macro such as LIB_END_DECLS, which stands
  /// alone before a directive or the end of a header. It is then to be dropped,
  /// or it would spoil the first declaration of whatever header comes next.
  bool takeLoneMacro(const clang::Token &Tok);

  /// Takes each token after the Outline has, and before the parser does.
  void addWord(const clang::Token &Tok);

private:
  std::optional<Role> chooseRole(const clang::Scope *Where);
  clang::NamedDecl *declare(clang::IdentifierInfo *Name, Role Use,
                            clang::SourceLocation Loc);
  clang::NamedDecl *declareIndirect(clang::SourceLocation Loc, bool IsScope);
  clang::NamedDecl *redeclaredClass(const clang::IdentifierInfo *Name,
                                    clang::SourceLocation Loc);
  void assumeHarmless(const clang::IdentifierInfo &Name,
                      clang::SourceLocation Loc, unsigned Statement);
  void noteUnknownStart(const clang::IdentifierInfo *Name,
                        clang::SourceLocation Loc);

  clang::Parser &Reader;
  const Outline &Statements;
  ParseDefects &Defects;
  /// They are in no scope, so they cannot clash with a later declaration.
  std::map<std::pair<const clang::IdentifierInfo *, Role>, clang::NamedDecl *>
      Declared;
  /// By qualified name, its outermost part.
  llvm::StringMap<clang::NamedDecl *> Indirect;
  llvm::DenseMap<const clang::Decl *, Role> Roles;
};

} // namespace objclayout

#endif
