#include "frontend/recover/ClassAudit.h"
#include "frontend/extract/Places.h"
#include "frontend/recover/HiddenExtensions.h"
#include "frontend/recover/StandIns.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace objclayout {
namespace {

/// Each check returns whether it found a doubt.
class ClassAudit {
public:
  ClassAudit(ObjCInterfaceDecl &Class, const Evidence &Known, TypeAudit &Types)
      : Class(Class), Known(Known), Shape(Known.Shape), Types(Types) {}

  bool checkUnit();
  bool checkDeclarations(ObjCInterfaceDecl &Link);
  bool checkIvars(ObjCInterfaceDecl &Link);
  bool checkInheritedProtocols();
  bool found(std::optional<Cause> Why) {
    return (Doubt = std::move(Why)).has_value();
  }

  std::optional<Cause> Doubt;

private:
  bool fail(const Twine &Reason, SourceLocation Loc) {
    return found(Cause{Reason.str(), placeOf(Known.Sources, Loc), ""});
  }
  bool checkContainers(ArrayRef<const ObjCContainerDecl *> Parsed,
                       ArrayRef<Container::Form> Kinds);
  bool checkContainer(const Container &Text,
                      const llvm::DenseSet<unsigned> &Parsed);
  bool checkStatement(unsigned Index, bool WasParsed);
  bool checkProtocol(const ObjCProtocolDecl &Protocol,
                     const ObjCInterfaceDecl &Adopter);
  bool lost(unsigned Index);
  bool implements(const IdentifierInfo *Accessor) const;
  const llvm::DenseSet<const IdentifierInfo *> &accessors();

  ObjCInterfaceDecl &Class;
  const Evidence &Known;
  const Outline &Shape;
  TypeAudit &Types;
  llvm::DenseSet<const ObjCProtocolDecl *> CheckedProtocols;
  std::optional<llvm::DenseSet<const IdentifierInfo *>> Accessors;
};

bool isAutomatic(const ObjCPropertyImplDecl *Property) {
  return Property->getBeginLoc().isInvalid() && Property->getPropertyIvarDecl();
}

} // namespace

/// The methods whose presence decides whether a property gets an ivar.
const llvm::DenseSet<const IdentifierInfo *> &ClassAudit::accessors() {
  if (!Accessors) {
    Accessors.emplace();
    ObjCContainerDecl::PropertyMap Properties;
    Class.collectPropertiesToImplement(Properties);
    for (const auto &[Key, Property] : Properties) {
      if (isa<ObjCProtocolDecl>(Property->getDeclContext()))
        continue;
      Accessors->insert(Property->getGetterName().getIdentifierInfoForSlot(0));
      if (!Property->isReadOnly())
        Accessors->insert(
            Property->getSetterName().getIdentifierInfoForSlot(0));
    }
  }
  return *Accessors;
}

bool ClassAudit::implements(const IdentifierInfo *Accessor) const {
  bool IsSetter = Accessor->getName().starts_with("set");
  const ObjCMethodDecl *Method = Class.getImplementation()->getInstanceMethod(
      Class.getASTContext().Selectors.getSelector(IsSetter, &Accessor));
  return Method && !Method->isSynthesizedAccessorStub();
}

bool ClassAudit::checkUnit() {
  if (found(Known.Found.Fatal))
    return true;
  for (const Undecided &Conditional : Known.Found.Conditionals)
    if (Conditional.HasLayoutPragma && Known.matters(Conditional))
      return found(Conditional.Why);
  for (const auto &[Index, Why] : Known.Found.Errors)
    if (Shape[Index].HasLayoutPragma)
      return found(Why);
  return false;
}

/// Blames the last error before a statement that the parser skipped.
bool ClassAudit::lost(unsigned Index) {
  return found(Known.Found.errorNear(Index)) ||
         fail("a declaration does not parse", Shape[Index].Begin);
}

bool ClassAudit::checkStatement(unsigned Index, bool WasParsed) {
  const Statement &Line = Shape[Index];
  switch (Line.Kind) {
  case Statement::Form::Other:
    if (auto It = Known.Found.UnknownStarts.find(Index);
        It != Known.Found.UnknownStarts.end())
      return found(It->second);
    return Line.Unterminated && lost(Index);
  case Statement::Form::Method:
    if (Line.Parent->Kind != Container::Form::Implementation)
      return false;
    if (Line.Unterminated)
      return fail("the braces of a method do not balance", Line.Begin);
    if (Line.Parent != Known.subject() || !accessors().contains(Line.Name))
      return false;
    if (found(Known.undecidedIn(Index)))
      return true;
    // An unknown type in its signature does not keep a method from counting.
    return (!WasParsed || Known.errorIn(Index)) && !implements(Line.Name) &&
           lost(Index);
  case Statement::Form::Head:
    // An unknown macro before the '@' may stand for an attribute.
    if (Index && Shape[Index - 1].Unterminated &&
        found(Known.errorIn(Index - 1)))
      return true;
    [[fallthrough]];
  case Statement::Form::Property:
  case Statement::Form::Synthesize:
  case Statement::Form::Dynamic:
    if (found(Known.flawIn(Index)))
      return true;
    return (Line.Unterminated ||
            (!WasParsed && !Known.Found.Excused.contains(Index))) &&
           lost(Index);
  }
  llvm_unreachable("unknown statement");
}

bool ClassAudit::checkContainer(const Container &Text,
                                const llvm::DenseSet<unsigned> &Parsed) {
  for (unsigned Index : Shape.statementsOf(Text))
    if (checkStatement(Index,
                       Known.Found.Errors.empty() || Parsed.contains(Index)))
      return true;
  if (!Text.End)
    return fail("missing @end", Shape[Text.Head].Begin);
  for (const Dependent &Stretch : Known.Found.Dependents) {
    if (Stretch.Between != &Text || !Known.matters(*Stretch.On))
      continue;
    auto IsNamed = [&](const IdentifierInfo *Name) {
      return Stretch.On->Words.contains(Name);
    };
    if (Stretch.IsMacroUse || Stretch.On->MayDeclare ||
        (&Text == Known.subject() && llvm::any_of(accessors(), IsNamed)))
      return found(Stretch.On->Why);
  }
  return false;
}

/// Holds the text of the containers of one name against what Clang made of it.
bool ClassAudit::checkContainers(ArrayRef<const ObjCContainerDecl *> Parsed,
                                 ArrayRef<Container::Form> Kinds) {
  llvm::SetVector<const Container *> Texts;
  Texts.insert_range(Shape.containersNamed(Parsed.front()->getIdentifier()));
  llvm::DenseSet<unsigned> Claimed;
  for (const ObjCContainerDecl *Declaration : Parsed) {
    Outline::Range Head = Shape.statementsAt(Declaration->getAtStartLoc());
    Claimed.insert_range(Head);
    // It may be written with an alias of the name.
    if (Head.size() == 1 && Shape[*Head.begin()].Parent)
      Texts.insert(Shape[*Head.begin()].Parent);
    for (const Decl *Member : Declaration->decls())
      if (!Member->isImplicit() && Member->getBeginLoc().isValid() &&
          !Member->isInvalidDecl())
        Claimed.insert_range(Shape.statementsAt(Member->getLocation()));
  }
  return llvm::any_of(Texts, [&](const Container *Text) {
    return llvm::is_contained(Kinds, Text->Kind) &&
           checkContainer(*Text, Claimed);
  });
}

bool ClassAudit::checkDeclarations(ObjCInterfaceDecl &Link) {
  if (Link.isImplicitInterfaceDecl() &&
      (!Link.getSuperClass() || !Known.Found.Headers.empty())) {
    Cause Why{"no @interface for " + Link.getNameAsString(),
              placeOf(Known.Sources, Link.getLocation()), ""};
    return found(findExtensionByName(Link, Known.Found).value_or(Why));
  }
  if (!Known.Found.empty()) {
    SmallVector<const ObjCContainerDecl *> Parsed = {&Link};
    llvm::append_range(Parsed, Link.known_extensions());
    if (Link.getImplementation())
      Parsed.push_back(Link.getImplementation());
    using enum Container::Form;
    if (checkContainers(Parsed, {Interface, Extension, Implementation}) ||
        found(findExtensionByName(Link, Known.Found)))
      return true;
    for (const Undecided &Conditional : Known.Found.Conditionals)
      if (llvm::is_contained(Conditional.Interfaces, Link.getIdentifier()) &&
          Known.matters(Conditional))
        return found(Conditional.Why);
    if (auto It = Known.Found.MacroArguments.find(Link.getIdentifier());
        It != Known.Found.MacroArguments.end() &&
        !Known.Sources.isInSystemHeader(Link.getLocation()))
      return found(It->second);
  }
  return Link.isInvalidDecl() &&
         fail("the @interface of " + Link.getName() + " does not compile",
              Link.getLocation());
}

bool ClassAudit::checkIvars(ObjCInterfaceDecl &Link) {
  if (const ObjCImplementationDecl *Implementation = Link.getImplementation())
    for (const ObjCPropertyImplDecl *Property :
         Implementation->property_impls())
      if (const ObjCIvarDecl *Ivar = Property->getPropertyIvarDecl();
          Ivar && Ivar->getSynthesize() &&
          found(Types.audit(Property->getPropertyDecl())))
        return true;
  for (const ObjCIvarDecl *Ivar = Link.all_declared_ivar_begin(); Ivar;
       Ivar = Ivar->getNextIvar())
    if (found(Types.audit(Ivar)))
      return true;
  return false;
}

bool ClassAudit::checkProtocol(const ObjCProtocolDecl &Protocol,
                               const ObjCInterfaceDecl &Adopter) {
  if (!CheckedProtocols.insert(&Protocol).second)
    return false;
  const ObjCProtocolDecl *Definition = Protocol.getDefinition();
  if (!Definition)
    return (Known.Assumed.roleOf(&Protocol) || !Known.Found.Headers.empty()) &&
           fail("unknown protocol '" + Protocol.getName() +
                    "', whose properties " + Adopter.getName() +
                    " would pass on to " + Class.getName(),
                Adopter.getLocation());
  return checkContainers({Definition}, {Container::Form::Protocol}) ||
         llvm::any_of(Definition->protocols(),
                      [&](const ObjCProtocolDecl *Base) {
                        return checkProtocol(*Base, Adopter);
                      });
}

/// A property that a superclass has through a protocol gets no ivar in the
/// subclass. A class's own protocols cannot matter: Clang synthesizes their
/// properties only on request, and an unknown one is then an error.
bool ClassAudit::checkInheritedProtocols() {
  const ObjCImplementationDecl *Implementation = Class.getImplementation();
  if ((Known.Found.empty() && Known.Assumed.empty()) || !Implementation ||
      llvm::none_of(Implementation->property_impls(), isAutomatic))
    return false;
  for (const ObjCInterfaceDecl *Link = Class.getSuperClass(); Link;
       Link = Link->getSuperClass())
    for (const ObjCProtocolDecl *Protocol : Link->all_referenced_protocols())
      if (checkProtocol(*Protocol, *Link))
        return true;
  return false;
}

std::optional<Cause> auditClass(ObjCInterfaceDecl &Class, const Evidence &Known,
                                TypeAudit &Types, const Verdicts &Earlier) {
  ClassAudit Audit(Class, Known, Types);
  if (Audit.checkUnit())
    return Audit.Doubt;
  for (ObjCInterfaceDecl *Link = &Class; Link; Link = Link->getSuperClass()) {
    if (auto It = Earlier.find(Link); It != Earlier.end() && Link != &Class) {
      if (It->second)
        return It->second;
      break;
    }
    if (Audit.checkDeclarations(*Link) || Audit.checkIvars(*Link))
      return Audit.Doubt;
  }
  if (Audit.checkInheritedProtocols())
    return Audit.Doubt;
  return findExtensionByUse(Class, Known);
}

} // namespace objclayout
