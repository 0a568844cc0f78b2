// Runs the LayoutVisitor as an ordinary front-end action, with no recovery from
// errors and nothing shared between files.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_LAYOUTACTION_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_LAYOUTACTION_H

#include "frontend/extract/LayoutVisitor.h"
#include "clang/Frontend/FrontendAction.h"

namespace objclayout {

class LayoutAction : public clang::ASTFrontendAction {
public:
  explicit LayoutAction(UnitFacts &Unit) : Unit(Unit) {}

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, llvm::StringRef) override {
    return std::make_unique<LayoutConsumer>(Unit, Audit);
  }

  UnitFacts &Unit;
  LayoutAudit Audit;
};

} // namespace objclayout

#endif
