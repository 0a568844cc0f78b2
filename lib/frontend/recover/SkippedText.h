// Reads text that the preprocessor skipped, to learn what it could have done to
// a layout had it been compiled. Where in doubt, the answer is that it could.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_SKIPPEDTEXT_H
#define OBJCLAYOUT_FRONTEND_RECOVER_SKIPPEDTEXT_H

#include "syntax/SourceFile.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace objclayout {

/// All names point into the text, which must outlive the summary.
struct SkippedText {
  /// The macros that it defines or undefines.
  std::vector<llvm::StringRef> Macros;
  /// The types, constants and protocols that it may declare, and the classes
  /// that it declares, extends or implements.
  std::vector<llvm::StringRef> Names;
  /// The first selector pieces of its methods.
  std::vector<llvm::StringRef> Methods;
  /// Each class that it implements, and the offset of the name.
  std::vector<std::pair<llvm::StringRef, unsigned>> Implementations;

  /// Between the members of a class, it could add or implement a property.
  bool MayAddMembers = false;
  /// A branch begins with ivars, protocols or a superclass.
  bool MayContinueHead = false;
  /// A branch ends in the middle of a declaration, as an attribute does.
  bool MayPrefixNext = false;
  /// It, or a macro that it defines or uses, may change how structs are packed.
  bool MayPack = false;
  /// It has a '}' without its '{', so in a body it could begin another method.
  bool ClosesOuterBlock = false;
  /// It changes the meaning of names that it does not spell out: by a macro
  /// that holds an @interface or stands for a keyword, or by naming a
  /// namespace.
  bool MayChangeAnyClass = false;
};

SkippedText readSkippedText(const SourceFile &Text, clang::Preprocessor &PP);

} // namespace objclayout

#endif
