// Any missing header could in principle hold a class extension with ivars.
// This tells when there is reason to think that one does.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_HIDDENEXTENSIONS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_HIDDENEXTENSIONS_H

#include "frontend/recover/Evidence.h"

namespace clang {
class ObjCInterfaceDecl;
} // namespace clang

namespace objclayout {

/// A missing header whose name suggests that it extends \p Class.
std::optional<Cause> findExtensionByName(const clang::ObjCInterfaceDecl &Class,
                                         const Gaps &Found);

/// A member that the methods of \p Class use and that nothing declares.
std::optional<Cause> findExtensionByUse(clang::ObjCInterfaceDecl &Class,
                                        const Evidence &Known);

} // namespace objclayout

#endif
