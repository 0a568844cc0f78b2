#include "frontend/internals/ShortenedChain.h"
#include "clang/AST/DeclObjC.h"

using namespace clang;

namespace objclayout {

static bool isDeep(const ObjCInterfaceDecl *Class) {
  constexpr unsigned UsualDepth = 16;
  for (unsigned Depth = 0; Class && Depth < UsualDepth; ++Depth)
    Class = Class->getSuperClass();
  return Class;
}

static bool inheritsOwnProperty(const ObjCInterfaceDecl &Class) {
  ObjCContainerDecl::PropertyMap Own, Inherited;
  Class.collectPropertiesToImplement(Own);
  for (const ObjCInterfaceDecl *Link = Class.getSuperClass();
       Link && !Own.empty(); Link = Link->getSuperClass()) {
    Inherited.clear();
    Link->collectPropertiesToImplement(Inherited);
    if (llvm::any_of(Inherited, [&](const auto &Entry) {
          return Own.contains(Entry.first);
        }))
      return true;
  }
  return false;
}

ShortenedChain::ShortenedChain(ObjCInterfaceDecl &Class) {
  if (!isDeep(&Class) || inheritsOwnProperty(Class))
    return;
  Cut = Class.getSuperClass();
  Hidden = Cut->getSuperClassTInfo();
  Cut->setSuperClass(nullptr);
}

ShortenedChain::~ShortenedChain() {
  if (Cut)
    Cut->setSuperClass(Hidden);
}

} // namespace objclayout
