// One class of the AST as plain facts, as code generation would describe it.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_CLASSREADER_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_CLASSREADER_H

#include "facts/Facts.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ObjCImplDecl;
class ObjCInterfaceDecl;
class ObjCIvarDecl;
class ObjCPropertyDecl;
} // namespace clang

namespace objclayout {

/// Names, places and overrides: all that is safe to read of any class.
ClassFacts readIdentity(const clang::ObjCInterfaceDecl &Class);

/// What the AST says of an ivar, apart from its size, that may be untrue.
struct IvarGuesses {
  bool Enumerators = false; ///< The values of its enum's constants.
  bool Ownership = false;   ///< That it holds an object, as an unknown `Foo *`.
};
/// Takes an ivar and the property that it backs, if any.
using GuessFinder = llvm::function_ref<IvarGuesses(
    const clang::ObjCIvarDecl &, const clang::ObjCPropertyDecl *)>;

/// Adds sizes, ivars and flags. Must be called as soon as the class's
/// @implementation ends, since its superclass may gain ivars later.
void readLayout(clang::ObjCInterfaceDecl &Class, ClassFacts &Facts,
                GuessFinder FindGuesses = nullptr);

AllocMethods readOverrides(const clang::ObjCImplDecl &Implementation);

/// Whether one of Apple's frameworks declares it, and so implements it.
bool belongsToSdk(const clang::ObjCInterfaceDecl &Class);

} // namespace objclayout

#endif
