// Decides whether a gap touches anything that a class's layout rests on.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_CLASSAUDIT_H
#define OBJCLAYOUT_FRONTEND_RECOVER_CLASSAUDIT_H

#include "frontend/recover/TypeAudit.h"

namespace clang {
class ObjCInterfaceDecl;
} // namespace clang

namespace objclayout {

/// The verdict on each class whose @implementation the unit has passed.
using Verdicts =
    llvm::DenseMap<const clang::ObjCInterfaceDecl *, std::optional<Cause>>;

/// Why the class's layout is not known. If it is, Clang may be asked for it.
std::optional<Cause> auditClass(clang::ObjCInterfaceDecl &Class,
                                const Evidence &Known, TypeAudit &Types,
                                const Verdicts &Earlier);

} // namespace objclayout

#endif
