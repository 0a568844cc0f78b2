// After an error Clang drops declarations and makes up types, so the AST may
// not say what the source does. The LayoutVisitor asks an audit what to trust.
// This one trusts nothing once there was an error; Recovery knows better.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_LAYOUTAUDIT_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_LAYOUTAUDIT_H

#include "facts/Facts.h"

namespace clang {
class NamedDecl;
class ObjCInterfaceDecl;
} // namespace clang

namespace objclayout {

class LayoutAudit {
public:
  virtual ~LayoutAudit() = default;

  /// Completes \p Facts, which has the names and places of \p Class: calls
  /// readLayout if Clang's layout can be trusted, and sets the Doubt if not.
  virtual void completeClass(clang::ObjCInterfaceDecl &Class,
                             ClassFacts &Facts);
  /// Why the size of a struct or typedef is not known, if it is not.
  virtual std::optional<Cause> auditType(const clang::NamedDecl &Type);
  /// Called once all the classes of the AST are in \p Unit.
  virtual void completeUnit([[maybe_unused]] UnitFacts &Unit) {}
};

} // namespace objclayout

#endif
