// Passes over text that cannot bear on any layout, without preprocessing or
// parsing it. That is most of an Objective-C program:
//
//   @interface Card : NSObject
//   @property int rank;
//   - (void)flip;                     skipped
//   @end
//   @implementation Card
//   - (int)rank { return 1; }         is a getter, so only its body is
//   - (void)moveTo:(int)x { ... }     skipped
//   @end
//
// Nothing in such text may reach outside it, so these are left to Clang:
//
//   { #if DEBUG ... }     A directive could hide a brace, or define a macro.
//   { BEGIN_LOCKED ... }  Its macro has a '{' that another macro closes.
//   { PACKED(...) }       Its macro has a _Pragma, or uses up a __COUNTER__.
//   { ... @end            The body lacks its '}'.
//
// A type can still depend on a method, as "typeof([card flip])" does. If a
// layout rests on one, the recovery has the file parsed again in full.

#ifndef OBJCLAYOUT_FRONTEND_HOST_TEXTSKIPPER_H
#define OBJCLAYOUT_FRONTEND_HOST_TEXTSKIPPER_H

#include "frontend/share/SharedHeaders.h"

namespace objclayout {

class TextSkipper {
public:
  /// With \p GuessesArc, what could tell that the file is not ARC is kept.
  TextSkipper(const clang::Sema &Actions, SharedHeaders &Shared,
              bool GuessesArc);

  /// Takes each token before the parser does. Turns the '-' or '+' of a method
  /// into a ';' if it has skipped the rest.
  void addToken(clang::Token &Tok, MethodPlace Place);
  /// If \p First is the '{' that has just been read, moves on to its '}'.
  void skipBody(const clang::Token &First);

private:
  enum class Part { Head, Body };
  class Reader;

  bool skipMethod(const clang::Token &Sign, MethodPlace Place);
  bool mayMatter(llvm::StringRef FirstPiece, unsigned Colons,
                 bool IsClassMethod);
  bool mayBeAccessor(llvm::StringRef Name);
  bool isPlain(llvm::StringRef Word, Part In);
  bool isPlain(const clang::MacroInfo &Macro, Part In);

  const clang::Sema &Actions;
  clang::Preprocessor &PP;
  SharedHeaders &Shared;
  const bool GuessesArc;
  /// The last @implementation, and the getters and setters of its properties.
  const clang::ObjCImplDecl *Implementation = nullptr;
  llvm::DenseSet<llvm::StringRef> Accessors;
  /// The macros of the present head or body that have been looked into.
  llvm::SmallPtrSet<const clang::MacroInfo *, 16> Checked;
};

} // namespace objclayout

#endif
