// Decides how far Clang's layout of a class can be trusted.
//
// The audit visits everything that the layout rests on: the heads, properties,
// @synthesize and @dynamic lines and accessors of the class and its ancestors,
// the protocols that it inherits, and (through TypeAudit) each type that an
// ivar holds by value. Each of those is a statement of the Outline, and
//
//   - if one has an error, or Clang dropped it, the class is unknown;
//   - if an uncertain #if has marked one, the class takes on its guesses;
//   - a missing or guessed header weighs on every class after it.
//
// A class that none of this touches is exact. For example:
//
//   typedef Vec3 Origin;                   error: unknown type name
//   @interface Pin : NSObject {
//     Origin *_origin;                     a pointer: the audit stops here
//   #if BETA
//     id _trace;                           marks the head of Pin
//   #endif
//   }
//   - (Origin)origin;                      a method: not visited
//   @end
//
// Pin is an estimate that assumes BETA is undefined. With "Origin _origin" it
// would be unknown.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_CLASSAUDIT_H
#define OBJCLAYOUT_FRONTEND_RECOVER_CLASSAUDIT_H

#include "frontend/recover/TypeAudit.h"

namespace clang {
class ObjCInterfaceDecl;
} // namespace clang

namespace objclayout {

/// What the subclasses of a class that the unit implements need to know of it.
/// Its assumptions they inherit when they are linked.
struct AuditedClass {
  std::optional<Cause> Doubt;
  /// The uncertain #ifs around its @implementation. They decide whether a
  /// subclass outside them is compiled with all its ivars in sight.
  llvm::SmallVector<const UncertainIf *, 0> Enclosing;
};

using AuditedClasses =
    llvm::DenseMap<const clang::ObjCInterfaceDecl *, AuditedClass>;

/// Why the class's layout is not known. If it is, Clang may be asked for it,
/// and \p Context has its assumptions.
std::optional<Cause> auditClass(clang::ObjCInterfaceDecl &Class,
                                AuditContext &Context, TypeAudit &Types,
                                const AuditedClasses &Earlier);

} // namespace objclayout

#endif
