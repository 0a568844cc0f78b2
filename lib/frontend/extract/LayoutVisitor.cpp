#include "frontend/extract/LayoutVisitor.h"
#include "frontend/extract/ClassReader.h"
#include "frontend/extract/FieldReader.h"
#include "frontend/extract/Places.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"

using namespace clang;

namespace objclayout {

RuntimeFamily familyOf(const ObjCRuntime &Runtime) {
  if (Runtime.isNeXTFamily())
    return RuntimeFamily::Apple;
  return Runtime.isFragile() ? RuntimeFamily::Gcc : RuntimeFamily::Libobjc2;
}

static bool isModelled(const ObjCRuntime &Runtime) {
  if (Runtime.getKind() == ObjCRuntime::GNUstep)
    return Runtime.getVersion() >= VersionTuple(2);
  return Runtime.getKind() != ObjCRuntime::ObjFW &&
         Runtime.getKind() != ObjCRuntime::FragileMacOSX;
}

static Place placeOf(const Decl &Declaration) {
  return placeOf(Declaration.getASTContext().getSourceManager(),
                 Declaration.getLocation());
}

/// Classes are declared only at file level or in an extern "C" block, so the
/// rest of the AST, which is nearly all of it, is never walked.
bool LayoutVisitor::TraverseDecl(Decl *Declaration) {
  return !isa_and_present<LinkageSpecDecl, ObjCInterfaceDecl, ObjCImplDecl>(
             Declaration) ||
         DynamicRecursiveASTVisitor::TraverseDecl(Declaration);
}

bool LayoutVisitor::VisitObjCInterfaceDecl(ObjCInterfaceDecl *Class) {
  const SourceManager &Sources = Class->getASTContext().getSourceManager();
  const SourceLocation Loc = Sources.getExpansionLoc(Class->getLocation());
  if (Class->isThisDeclarationADefinition() &&
      Sources.isWrittenInMainFile(Loc) && !Sources.isInSystemHeader(Loc))
    Interfaces.push_back(Class);
  return true;
}

bool LayoutVisitor::VisitObjCImplementationDecl(
    ObjCImplementationDecl *Implementation) {
  ObjCInterfaceDecl *Class = Implementation->getClassInterface();
  if (!Class || !Class->hasDefinition() ||
      Class->getImplementation() != Implementation)
    return true;
  Class = Class->getDefinition();
  if (belongsToSdk(*Class)) {
    Unit.Problems.push_back({Severity::Warning, placeOf(*Implementation),
                             "ignoring this @implementation of the SDK's " +
                                 Class->getNameAsString() +
                                 "; is the file meant for another platform?"});
    return true;
  }
  addClass(*Class);
  Recorded.insert(Class);
  return true;
}

bool LayoutVisitor::VisitObjCCategoryImplDecl(ObjCCategoryImplDecl *Category) {
  AllocMethods Overrides = readOverrides(*Category);
  if (Overrides.any() && Category->getClassInterface())
    Unit.Categories.push_back(
        {Category->getClassInterface()->getObjCRuntimeNameAsString().str(),
         Category->getNameAsString(), placeOf(*Category), Overrides});
  return true;
}

void LayoutVisitor::addClass(ObjCInterfaceDecl &Class) {
  Audit.completeClass(Class, Unit.Classes.emplace_back(readIdentity(Class)));
  addAncestors(Class);
}

void LayoutVisitor::addAncestors(const ObjCInterfaceDecl &Class) {
  for (const ObjCInterfaceDecl *Ancestor = Class.getSuperClass();
       Ancestor && Recorded.insert(Ancestor).second;
       Ancestor = Ancestor->getSuperClass()) {
    const ObjCInterfaceDecl *Super = Ancestor->getSuperClass();
    Unit.Ancestors.push_back(
        {Ancestor->getObjCRuntimeNameAsString().str(),
         Super ? Super->getObjCRuntimeNameAsString().str() : ""});
  }
}

void LayoutVisitor::addStruct(ASTContext &Context) {
  for (NamedDecl *Match : Context.getTranslationUnitDecl()->lookup(
           &Context.Idents.get(StructName))) {
    const auto *Declaration = dyn_cast<TypeDecl>(Match);
    if (!Declaration)
      continue;
    QualType Type = Context.getTypeDeclType(Declaration);
    const RecordDecl *Record = Type->getAsRecordDecl();
    if (!Record || !Record->isCompleteDefinition())
      continue;
    if (std::optional<Cause> Why =
            Audit.auditType(*(isa<TagDecl>(Match) ? Record : Match))) {
      Unit.Problems.push_back(
          {Severity::Error, Why->Where,
           "the size of " + StructName + " is unknown: " + Why->Reason});
    } else {
      Unit.Struct = readType(Context, Type);
      Unit.Struct->Name = StructName;
    }
    return;
  }
}

void LayoutVisitor::finish(ASTContext &Context) {
  // A header named as an input implements nothing, but its classes are wanted.
  for (ObjCInterfaceDecl *Class : Interfaces)
    if (!Class->getImplementation())
      addClass(*Class);
  if (!StructName.empty())
    addStruct(Context);
  Audit.completeUnit(Unit);

  const ObjCRuntime &Runtime = Context.getLangOpts().ObjCRuntime;
  Unit.Family = familyOf(Runtime);
  Unit.UsesArc = Context.getLangOpts().ObjCAutoRefCount;
  if (!isModelled(Runtime))
    for (ClassFacts &Class : Unit.Classes)
      Class.Doubt = {"the runtime '" + Runtime.getAsString() +
                         "' is not modelled",
                     Class.Where, ""};
}

bool LayoutConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *Declaration : Group)
    Visitor.TraverseDecl(Declaration);
  return true;
}

} // namespace objclayout
