#include "frontend/recover/StaleLayouts.h"
#include "frontend/extract/Places.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace objclayout {

StaleLayouts::Layout StaleLayouts::layoutOf(const ObjCInterfaceDecl &Class) {
  const ASTContext &Context = Class.getASTContext();
  const auto SizeOf = [&](const ObjCInterfaceDecl *Some) -> uint64_t {
    return Context.getASTObjCInterfaceLayout(Some).getDataSize().getQuantity();
  };
  return {SizeOf(Class.getSuperClass()), SizeOf(&Class),
          Context.getASTObjCInterfaceLayout(&Class).getFieldCount()};
}

std::optional<Assumption> StaleLayouts::add(const ObjCInterfaceDecl &Class,
                                            bool UsesSdk) {
  const ASTContext &Context = Class.getASTContext();
  SmallVector<const ObjCInterfaceDecl *> Fresh;
  for (const ObjCInterfaceDecl *Link = &Class; Link->getSuperClass();
       Link = Link->getSuperClass()) {
    const Layout Now = layoutOf(*Link);
    const auto Kept = LaidOut.find(Link);
    // Every Clang drops a layout when the class itself gains ivars.
    if (Kept == LaidOut.end() || Kept->second.Ivars != Now.Ivars) {
      if (Link == &Class || UsesSdk)
        Fresh.push_back(Link);
      continue;
    }
    const Layout &Then = Kept->second;
    if (Then.SuperclassSize == Now.SuperclassSize)
      break;
    // The runtime's slide makes up for growth that keeps every ivar aligned.
    const ASTRecordLayout &Own = Context.getASTObjCInterfaceLayout(&Class);
    const uint64_t Growth = Link == &Class
                                ? Now.SuperclassSize - Then.SuperclassSize
                                : Now.Size - Then.Size;
    if (!Own.getFieldCount() || Growth % Own.getAlignment().getQuantity() == 0)
      return std::nullopt;
    return Assumption{Assumption::Form::GuessedCompiler, "Clang 21",
                      placeOf(Context.getSourceManager(),
                              Class.getImplementation()->getLocation()),
                      "the compiler is Clang 21 or later, which lays " +
                          Link->getNameAsString() +
                          " out again once its superclass has grown",
                      "implement each superclass before its subclasses"};
  }
  for (const ObjCInterfaceDecl *Link : Fresh)
    LaidOut[Link] = layoutOf(*Link);
  return std::nullopt;
}

} // namespace objclayout
