// All that keeps a translation unit from being what the real compiler saw:
// errors, missing headers, and conditionals that either could have decided.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_GAPS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_GAPS_H

#include "facts/Facts.h"
#include "frontend/recover/Outline.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace clang {
class Decl;
} // namespace clang

namespace objclayout {

/// The cure for whatever the built-in SDK lacks.
inline constexpr llvm::StringLiteral UseRealSdk = "use Apple's SDK with --sdk";

struct MissingHeader {
  std::string Name;
  bool IsAngled = false;
  Place Where;

  /// Whether it seems to be written by hand, for this project.
  bool isLocal() const { return !IsAngled && !Name.ends_with("-Swift.h"); }
  /// "missing header 'X.h'" and what to do about it.
  Cause cause() const;
};

/// An #if whose outcome is not certain, with a summary of all its branches.
struct Undecided {
  Cause Why;
  /// It spans the statements [First, End).
  unsigned First = 0, End = ~0U;
  llvm::DenseSet<const clang::IdentifierInfo *> Words;
  /// The classes named after @interface, and after @implementation.
  std::vector<const clang::IdentifierInfo *> Interfaces, Implementations;
  /// It may add properties, or change how they are implemented.
  bool MayDeclare = false;
  /// A branch begins with ivars, protocols or a superclass.
  bool MayExtendHead = false;
  bool HasLayoutPragma = false;
};

/// A stretch of code that depends on an undecided #if: the #if itself, or a use
/// of a macro that it defines.
struct Dependent {
  const Undecided *On = nullptr;
  bool IsMacroUse = false;
  unsigned First = 0, End = 0;
  /// Set if it lies between the statements of this container.
  const Container *Between = nullptr;
};

struct Gaps {
  /// The first error in each statement that has one.
  std::map<unsigned, Cause> Errors;
  /// Statements that begin with a name that may be a macro we lack.
  std::map<unsigned, Cause> UnknownStarts;
  /// The words given to such a macro at file level, as in "EXTEND(Class);".
  llvm::DenseMap<const clang::IdentifierInfo *, Cause> MacroArguments;
  /// @dynamic statements for properties we lack, which could add no ivar.
  llvm::DenseSet<unsigned> Excused;
  /// An error among the constants of an enum whose size is fixed all the same.
  llvm::DenseMap<const clang::Decl *, Cause> BrokenEnums;
  /// An error after which nothing can be trusted.
  std::optional<Cause> Fatal;

  std::vector<MissingHeader> Headers;
  std::deque<Undecided> Conditionals;
  std::deque<Dependent> Dependents;

  /// Once a header of the project's own is missing: the names that the methods
  /// of each implementation use as if they were its ivars or properties.
  struct MemberUse {
    clang::IdentifierInfo *Name;
    clang::SourceLocation Loc;
    bool IsProperty;
  };
  llvm::DenseMap<const Container *, std::vector<MemberUse>> MemberUses;

  bool empty() const {
    return Errors.empty() && UnknownStarts.empty() && Headers.empty() &&
           Conditionals.empty() && !Fatal;
  }
  /// The last error at or before a statement, else the first after it.
  std::optional<Cause> errorNear(unsigned Index) const;
  const MissingHeader *firstLocalHeader() const;
  /// Says that structs may be packed from here on.
  void doubtPacking(Cause Why);
};

} // namespace objclayout

#endif
