#include "frontend/recover/ClassAudit.h"
#include "frontend/extract/Places.h"
#include "frontend/recover/StandIns.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace objclayout {
namespace {

/// Each check returns whether it found the class to be unknown.
class ClassAudit {
public:
  ClassAudit(ObjCInterfaceDecl &Class, AuditContext &Context, TypeAudit &Types)
      : Class(Class), Context(Context), Statements(Context.Statements),
        Types(Types) {}

  bool checkUnit();
  bool checkDeclarations(ObjCInterfaceDecl &Link);
  bool checkIvars(ObjCInterfaceDecl &Link);
  bool checkInheritedProtocols();
  bool doubt(std::optional<Cause> Why) {
    return (Doubt = std::move(Why)).has_value();
  }

  std::optional<Cause> Doubt;

private:
  bool fail(const Twine &Reason, SourceLocation Loc) {
    return doubt(Cause{Reason.str(), placeOf(Context.Sources, Loc), ""});
  }
  bool checkContainers(ArrayRef<const ObjCContainerDecl *> Parsed,
                       ArrayRef<Container::Form> Kinds);
  bool checkContainer(const Container &Text,
                      const llvm::DenseSet<unsigned> &Parsed);
  bool checkSuperclassName(const ObjCInterfaceDecl &Link);
  bool checkStatement(unsigned Index, bool WasParsed);
  bool checkProtocol(const ObjCProtocolDecl &Protocol,
                     const ObjCInterfaceDecl &Adopter);
  void assumeNoProperties(const ObjCProtocolDecl &Protocol,
                          const ObjCInterfaceDecl &Adopter);
  bool blameError(unsigned Index);
  bool blameUnknownStart(unsigned Index);
  bool implements(const IdentifierInfo *Accessor) const;
  const llvm::DenseSet<const IdentifierInfo *> &accessors();

  ObjCInterfaceDecl &Class;
  AuditContext &Context;
  const Outline &Statements;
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
  Context.relyOn(Context.Ifs.ofAnyClass());
  Context.relyOn(Context.Ifs.open());
  if (doubt(Context.Defects.fatalError()))
    return true;
  for (const auto &[Index, Why] : llvm::make_pointee_range(Context.Errors))
    if (Statements[Index].HasLayoutPragma)
      return doubt(Why);
  return false;
}

/// Blames the last error before a statement that the parser skipped.
bool ClassAudit::blameError(unsigned Index) {
  return doubt(Context.Defects.errorNear(Index)) ||
         fail("a declaration does not parse", Statements[Index].Begin);
}

bool ClassAudit::blameUnknownStart(unsigned Index) {
  const auto It = Context.Defects.UnknownStarts.find(Index);
  return It != Context.Defects.UnknownStarts.end() && doubt(It->second);
}

bool ClassAudit::checkStatement(unsigned Index, bool WasParsed) {
  const Statement &Line = Statements[Index];
  switch (Line.Kind) {
  case Statement::Form::Other:
    return blameUnknownStart(Index) || (Line.Unterminated && blameError(Index));
  case Statement::Form::Method:
    if (Line.Parent->Kind != Container::Form::Implementation)
      return false;
    if (Line.Unterminated)
      return fail("the braces of a method do not balance", Line.Begin);
    if (Line.Parent != Context.subject() || !accessors().contains(Line.Name))
      return false;
    Context.relyOnStatement(Index);
    // An unknown type in its signature does not keep a method from counting.
    return (!WasParsed || Context.errorIn(Index)) && !implements(Line.Name) &&
           blameError(Index);
  case Statement::Form::Head:
    // An unknown macro before the '@' may stand for an attribute.
    if (Index && Statements[Index - 1].Unterminated &&
        (blameUnknownStart(Index - 1) || doubt(Context.errorIn(Index - 1))))
      return true;
    [[fallthrough]];
  case Statement::Form::Property:
  case Statement::Form::Synthesize:
  case Statement::Form::Dynamic:
    Context.relyOnStatement(Index);
    if (doubt(Context.errorIn(Index)))
      return true;
    return (Line.Unterminated ||
            (!WasParsed &&
             !Context.Defects.HarmlessDynamics.contains(Index))) &&
           blameError(Index);
  }
  llvm_unreachable("unknown statement");
}

bool ClassAudit::checkContainer(const Container &Text,
                                const llvm::DenseSet<unsigned> &Parsed) {
  for (unsigned Index : Statements.statementsOf(Text))
    if (checkStatement(Index, Context.Errors.empty() || Parsed.contains(Index)))
      return true;
  if (!Text.End)
    return fail("missing @end", Statements[Text.Head].Begin);
  if (&Text == Context.subject() && !Context.Ifs.empty())
    for (const IdentifierInfo *Accessor : accessors())
      Context.relyOn(Context.Ifs.ofMethod(Text, Accessor->getName()));
  return false;
}

/// Checks the containers of one name as the Outline has them, since Clang may
/// have dropped a statement, or a whole extension.
bool ClassAudit::checkContainers(ArrayRef<const ObjCContainerDecl *> Parsed,
                                 ArrayRef<Container::Form> Kinds) {
  llvm::SetVector<const Container *> Texts;
  for (const Container *Text :
       Statements.containersNamed(Parsed.front()->getIdentifier()))
    if (Context.Defects.hasStatement(Text->Head))
      Texts.insert(Text);
  llvm::DenseSet<unsigned> Claimed;
  for (const ObjCContainerDecl *Declaration : Parsed) {
    Outline::Range Head = Statements.statementsAt(Declaration->getAtStartLoc());
    Claimed.insert_range(Head);
    // It may be written with an alias of the name.
    if (Head.size() == 1 && Statements[*Head.begin()].Parent)
      Texts.insert(Statements[*Head.begin()].Parent);
    for (const Decl *Member : Declaration->decls())
      if (!Member->isImplicit() && Member->getBeginLoc().isValid() &&
          !Member->isInvalidDecl())
        Claimed.insert_range(Statements.statementsAt(Member->getLocation()));
  }
  auto InOrder = Texts.takeVector();
  std::ranges::sort(InOrder, {}, [&](const Container *Text) {
    return std::pair(Context.Defects.runOf(Text->Head), Text->Head);
  });
  return llvm::any_of(InOrder, [&](const Container *Text) {
    return llvm::is_contained(Kinds, Text->Kind) &&
           checkContainer(*Text, Claimed);
  });
}

/// The superclass may be written as a typedef or a @compatibility_alias.
bool ClassAudit::checkSuperclassName(const ObjCInterfaceDecl &Link) {
  const TypeSourceInfo *Written = Link.getSuperClassTInfo();
  if (!Written || Context.Ifs.empty())
    return false;
  const SourceManager &Sources = Context.Sources;
  SmallString<32> Buffer;
  Context.relyOn(Context.Ifs.ofName(
      Lexer::getSpelling(Sources.getSpellingLoc(Link.getSuperClassLoc()),
                         Buffer, Sources, Link.getLangOpts())));
  const auto *Alias = Written->getType()->getAs<TypedefType>();
  return Alias && doubt(Types.audit(Alias->getDecl()));
}

bool ClassAudit::checkDeclarations(ObjCInterfaceDecl &Link) {
  if (Link.isImplicitInterfaceDecl() &&
      (!Link.getSuperClass() || Context.Defects.lacksHeader()))
    return fail("no @interface for '" + Link.getName() + "'",
                Link.getLocation());
  Context.relyOn(Context.Ifs.ofName(Link.getName()));
  if (checkSuperclassName(Link))
    return true;
  if (Context.HasErrors || !Context.Ifs.empty()) {
    SmallVector<const ObjCContainerDecl *> Parsed = {&Link};
    llvm::append_range(Parsed, Link.known_extensions());
    if (Link.getImplementation())
      Parsed.push_back(Link.getImplementation());
    using enum Container::Form;
    if (checkContainers(Parsed, {Interface, Extension, Implementation}))
      return true;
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
          doubt(Types.audit(Property->getPropertyDecl())))
        return true;
  for (const ObjCIvarDecl *Ivar = Link.all_declared_ivar_begin(); Ivar;
       Ivar = Ivar->getNextIvar())
    if (doubt(Types.audit(Ivar)))
      return true;
  return false;
}

void ClassAudit::assumeNoProperties(const ObjCProtocolDecl &Protocol,
                                    const ObjCInterfaceDecl &Adopter) {
  // The class already assumes that a missing header changes nothing.
  if (Context.Defects.lacksHeader())
    return;
  const std::string Name = Protocol.getNameAsString();
  const auto Missing = Context.Defects.missingHeaders();
  Context.assume(
      {Assumption::Form::MissingHeader,
       Missing.empty() ? Name + ".h" : Missing.front()->Guess.Subject,
       placeOf(Context.Sources, Adopter.getLocation()),
       "the unknown protocol '" + Name +
           "' has none of the properties of the subclasses of " +
           Adopter.getNameAsString(),
       Missing.empty() ? "import its header, or " + UseRealSdk.str()
                       : Missing.front()->Guess.Cure});
}

bool ClassAudit::checkProtocol(const ObjCProtocolDecl &Protocol,
                               const ObjCInterfaceDecl &Adopter) {
  if (!CheckedProtocols.insert(&Protocol).second)
    return false;
  const ObjCProtocolDecl *Definition = Protocol.getDefinition();
  Context.relyOn(Context.Ifs.ofName(Protocol.getName()));
  if (!Definition) {
    if (Context.Unknowns.roleOf(&Protocol) ||
        !Context.Defects.missingHeaders().empty())
      assumeNoProperties(Protocol, Adopter);
    return false;
  }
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
  if ((!Context.HasErrors && Context.Defects.Guesses.empty() &&
       Context.Ifs.empty() && Context.Unknowns.empty()) ||
      !Implementation ||
      llvm::none_of(Implementation->property_impls(), isAutomatic))
    return false;
  for (const ObjCInterfaceDecl *Link = Class.getSuperClass(); Link;
       Link = Link->getSuperClass())
    for (const ObjCProtocolDecl *Protocol : Link->all_referenced_protocols())
      if (checkProtocol(*Protocol, *Link))
        return true;
  return false;
}

std::optional<Cause> auditClass(ObjCInterfaceDecl &Class, AuditContext &Context,
                                TypeAudit &Types,
                                const AuditedClasses &Earlier) {
  ClassAudit Audit(Class, Context, Types);
  if (Audit.checkUnit())
    return Audit.Doubt;
  for (ObjCInterfaceDecl *Link = &Class; Link; Link = Link->getSuperClass()) {
    if (auto It = Earlier.find(Link); It != Earlier.end() && Link != &Class) {
      if (It->second.Doubt)
        return It->second.Doubt;
      Context.relyOn(It->second.Enclosing);
      break;
    }
    if (Audit.checkDeclarations(*Link) || Audit.checkIvars(*Link))
      return Audit.Doubt;
  }
  Audit.checkInheritedProtocols();
  return Audit.Doubt;
}

} // namespace objclayout
