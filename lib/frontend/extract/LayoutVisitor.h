// The AST visitor that turns a translation unit into facts.
//
//   @implementation => LayoutVisitor => readLayout => ClassFacts
//
// It is given each top-level declaration as soon as that has been parsed, not
// the whole AST at the end: code generation lays a class out at its @end, and a
// superclass may gain ivars after that. LayoutAction runs it under any Clang
// tool:
//
//   UnitFacts Unit;
//   tooling::runToolOnCode(std::make_unique<LayoutAction>(Unit), Code, "a.m");

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_LAYOUTVISITOR_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_LAYOUTVISITOR_H

#include "frontend/extract/LayoutAudit.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/ObjCRuntime.h"
#include "llvm/ADT/DenseSet.h"

namespace objclayout {

RuntimeFamily familyOf(const clang::ObjCRuntime &Runtime);

class LayoutVisitor : public clang::DynamicRecursiveASTVisitor {
public:
  /// Adds to \p Unit, and fills in its Struct if \p StructName is not empty.
  LayoutVisitor(UnitFacts &Unit, LayoutAudit &Audit, std::string StructName)
      : Unit(Unit), Audit(Audit), StructName(std::move(StructName)) {}

  bool TraverseDecl(clang::Decl *Declaration) override;
  bool VisitObjCInterfaceDecl(clang::ObjCInterfaceDecl *Class) override;
  bool VisitObjCImplementationDecl(
      clang::ObjCImplementationDecl *Implementation) override;
  bool
  VisitObjCCategoryImplDecl(clang::ObjCCategoryImplDecl *Category) override;

  /// Adds what can be known only at the end of the unit.
  void finish(clang::ASTContext &Context);
  /// For a compiler that goes on to another file.
  void forgetUnit() {
    Interfaces.clear();
    Recorded.clear();
  }

private:
  void addClass(clang::ObjCInterfaceDecl &Class);
  void addAncestors(const clang::ObjCInterfaceDecl &Class);
  void addStruct(clang::ASTContext &Context);

  UnitFacts &Unit;
  LayoutAudit &Audit;
  std::string StructName;
  /// The classes declared in the main file, in order.
  std::vector<clang::ObjCInterfaceDecl *> Interfaces;
  /// Those that Unit has, as an implemented class or as an ancestor.
  llvm::DenseSet<const clang::ObjCInterfaceDecl *> Recorded;
};

/// Passes a LayoutVisitor each declaration that the parser completes.
class LayoutConsumer : public clang::ASTConsumer {
public:
  LayoutConsumer(UnitFacts &Unit, LayoutAudit &Audit,
                 std::string StructName = "")
      : Visitor(Unit, Audit, std::move(StructName)) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleTranslationUnit(clang::ASTContext &Context) override {
    Visitor.finish(Context);
  }
  void forgetUnit() { Visitor.forgetUnit(); }

private:
  LayoutVisitor Visitor;
};

} // namespace objclayout

#endif
