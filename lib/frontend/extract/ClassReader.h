// One class of the AST as plain facts, as code generation would describe it.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_CLASSREADER_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_CLASSREADER_H

#include "frontend/recover/TypeAudit.h"

namespace clang {
class ObjCImplDecl;
class ObjCInterfaceDecl;
} // namespace clang

namespace objclayout {

/// Names, places and overrides: all that is safe to read of any class.
ClassFacts readIdentity(const clang::ObjCInterfaceDecl &Class);

/// Adds sizes, ivars and flags. Must be called as soon as the class's
/// @implementation ends, since its superclass may gain ivars later.
void readLayout(clang::ObjCInterfaceDecl &Class, const TypeAudit &Types,
                ClassFacts &Facts);

AllocMethods readOverrides(const clang::ObjCImplDecl &Implementation);

/// Whether one of Apple's frameworks declares it, and so implements it.
bool belongsToSdk(const clang::ObjCInterfaceDecl &Class);

} // namespace objclayout

#endif
