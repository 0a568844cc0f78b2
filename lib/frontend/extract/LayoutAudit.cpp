#include "frontend/extract/LayoutAudit.h"
#include "frontend/extract/ClassReader.h"
#include "frontend/extract/Places.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"

using namespace clang;

namespace objclayout {

void LayoutAudit::completeClass(ObjCInterfaceDecl &Class, ClassFacts &Facts) {
  Facts.Doubt = auditType(Class);
  if (!Facts.Doubt)
    readLayout(Class, Facts);
}

std::optional<Cause> LayoutAudit::auditType(const NamedDecl &Type) {
  const ASTContext &Context = Type.getASTContext();
  if (!Context.getDiagnostics().hasErrorOccurred())
    return std::nullopt;
  return Cause{"the file does not compile",
               placeOf(Context.getSourceManager(), Type.getLocation()),
               "fix the error"};
}

} // namespace objclayout
