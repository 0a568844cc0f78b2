#include "frontend/recover/TypeAudit.h"
#include "frontend/extract/Places.h"
#include "frontend/recover/NameText.h"
#include "frontend/recover/StandIns.h"
#include "sdk/BuiltinSdk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprObjC.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace objclayout {

static bool isUnsized(const TypedefNameDecl *Alias) {
  return Alias->getName() == sdk::UnsizedType;
}

/// As shared_ptr<Unknown>, whose insides name the type but do not hold it.
static bool pointsToStandIn(const RecordDecl *Record,
                            const StandIns &Unknowns) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record);
  return Instance && Instance->isInStdNamespace() &&
         isHolder(Instance->getName()) &&
         Unknowns.roleOf(
             Instance->getTemplateArgs()[0].getAsType()->getAsTagDecl());
}

std::optional<Cause> TypeAudit::audit(const Decl *Declaration) {
  Subject = Declaration;
  follow(Declaration);
  return Doubt;
}

bool TypeAudit::isAssumedObject(QualType Type) const {
  if (Context.Unknowns.empty())
    return false;
  while (const auto *Array = Type->getAsArrayTypeUnsafe())
    Type = Array->getElementType();
  if (const auto *Alias = Type->getAs<TypedefType>();
      Alias && Context.Unknowns.roleOf(Alias->getDecl()))
    return true;
  const auto *Pointer = Type->getAs<ObjCObjectPointerType>();
  return Pointer && Context.Unknowns.roleOf(Pointer->getInterfaceDecl());
}

bool TypeAudit::fail(const Twine &Reason, StringRef Cure) {
  Doubt = {Reason.str(), placeOf(Context.Sources, Subject->getLocation()),
           Cure.str()};
  return false;
}

/// Like the visitor's functions, returns false to stop at the first doubt.
bool TypeAudit::follow(const Decl *Declaration) {
  if (!Declaration || !Seen.insert({Declaration, InBase}).second)
    return true;
  const auto *Named = dyn_cast<NamedDecl>(Declaration);
  if (std::optional<StandIns::Role> Use = Context.Unknowns.roleOf(Declaration))
    return Use != StandIns::Role::Value ||
           fail("unknown type '" + Named->getName() + "'");
  // Only a macro can take the place of a member's name.
  if (Named && Named->getIdentifier())
    Context.relyOn(isa<FieldDecl, ObjCPropertyDecl>(Named)
                       ? Context.Ifs.ofMacro(Named->getName())
                       : Context.Ifs.ofName(Named->getName()));
  // Of several declarations of a function, variable, typedef or enum, Clang
  // may have found one in a header that only another file imports.
  for (const Decl *Each : Declaration->redecls()) {
    if (Each != Declaration &&
        !isa<DeclaratorDecl, TypedefNameDecl, EnumDecl>(Each))
      continue;
    Doubt = Context.relyOnStatementAt(Each->getLocation());
    if (Doubt)
      return false;
  }

  for (const auto *Aligned : Declaration->specific_attrs<AlignedAttr>())
    if (!TraverseAttr(const_cast<AlignedAttr *>(Aligned)))
      return false;
  // A part that does not compile is the better cause.
  return followParts(const_cast<Decl *>(Declaration)) &&
         (!Declaration->isInvalidDecl() ||
          fail("the declaration of '" +
               cast<NamedDecl>(Subject)->getNameAsString() +
               "' does not compile"));
}

bool TypeAudit::followParts(Decl *Declaration) {
  if (auto *Alias = dyn_cast<TypedefNameDecl>(Declaration)) {
    const auto *Inner = Alias->getUnderlyingType()->getAs<TypedefType>();
    if (isUnsized(Alias) || (Inner && isUnsized(Inner->getDecl()))) {
      const auto *Named = isUnsized(Alias) ? cast<NamedDecl>(Subject) : Alias;
      return fail("the built-in SDK lacks the size of '" +
                      Named->getNameAsString() + "' on this target",
                  UseRealSdk);
    }
    return followType(Alias->getUnderlyingType(), Alias->getTypeSourceInfo());
  }
  if (auto *Property = dyn_cast<ObjCPropertyDecl>(Declaration))
    return followType(Property->getType(), Property->getTypeSourceInfo());
  if (auto *Field = dyn_cast<FieldDecl>(Declaration))
    return followType(Field->getType(), Field->getTypeSourceInfo()) &&
           TraverseStmt(Field->getBitWidth());
  if (auto *Variable = dyn_cast<VarDecl>(Declaration))
    return followType(Variable->getType(), Variable->getTypeSourceInfo()) &&
           TraverseStmt(Variable->getInit());
  if (auto *Function = dyn_cast<FunctionDecl>(Declaration))
    return !Function->isConstexpr() || TraverseStmt(Function->getBody());
  if (auto *Constant = dyn_cast<EnumConstantDecl>(Declaration))
    return followValues(cast<EnumDecl>(Constant->getDeclContext()));
  if (auto *Enum = dyn_cast<EnumDecl>(Declaration))
    return Enum->isFixed() ? followType(Enum->getIntegerType(),
                                        Enum->getIntegerTypeSourceInfo())
                           : followValues(Enum);
  if (auto *Template = dyn_cast<ClassTemplateDecl>(Declaration)) {
    SmallVector<ClassTemplatePartialSpecializationDecl *> Partials;
    Template->getPartialSpecializations(Partials);
    return llvm::none_of(Partials, [&](Decl *Partial) {
      return (Doubt = Context.relyOnStatementAt(Partial->getLocation()))
          .has_value();
    });
  }
  auto *Record = dyn_cast<RecordDecl>(Declaration);
  return !Record || pointsToStandIn(Record, Context.Unknowns) ||
         followRecord(Record);
}

/// Each constant may count on from the one before, so all of them matter.
bool TypeAudit::followValues(EnumDecl *Enum) {
  if (auto It = Context.Defects.BrokenEnums.find(Enum);
      It != Context.Defects.BrokenEnums.end()) {
    Doubt = It->second;
    return false;
  }
  return !SeenValues.insert(Enum).second ||
         (follow(Enum) &&
          llvm::all_of(Enum->enumerators(), [&](EnumConstantDecl *Constant) {
            return TraverseStmt(Constant->getInitExpr());
          }));
}

/// An undefined TIGHT in "struct S {...} TIGHT;" or in "typedef struct TIGHT
/// {...} S;" is valid C: a variable, or a tag.
bool TypeAudit::checkLayoutMacros(const RecordDecl &Record) {
  const auto *Next = dyn_cast_or_null<NamedDecl>(Record.getNextDeclInContext());
  if (!Next || !Next->getIdentifier() || !Record.isEmbeddedInDeclarator())
    return true;
  const NamedDecl *Suspect = isa<VarDecl>(Next) ? Next : &Record;
  const StringRef Name = Suspect->getName();
  Context.relyOn(Context.Ifs.ofName(Name));
  const bool IsOwnTag = Suspect == &Record &&
                        Name.contains_insensitive(Next->getName().trim('_'));
  if (!looksLikeMacro(Name) || IsOwnTag)
    return true;
  if (Name.contains_insensitive("packed") ||
      Name.contains_insensitive("aligned"))
    return fail("unknown macro '" + Name + "' on a struct");
  if (GuessRules::Answer Guess = Context.Rules.ofDefinition(
          Name, /*IsDefined=*/false, Context.Ifs.isUndone(Name),
          Suspect->getLocation()))
    Context.assume(std::move(*Guess));
  return true;
}

/// A template's argument need not be complete, and its definition may then be
/// in a header that only another file imports.
bool TypeAudit::followTag(const TagDecl &Tag) {
  const TagDecl *Definition = Tag.getDefinitionOrSelf();
  const Outline::Range Around =
      Context.Statements.statementsAt(Definition->getLocation());
  return (!Around.empty() && isa<RecordDecl>(Tag) &&
          !Context.Defects.hasStatement(*Around.begin())) ||
         follow(Definition);
}

bool TypeAudit::followRecord(RecordDecl *Record) {
  if (!Context.Rules.isInSdk(Record->getLocation())) {
    Context.relyOn(Context.Ifs.ofPacking());
    // A forward declaration passes its attributes on.
    for (const TagDecl *Earlier : Record->redecls())
      if (Earlier->hasAttrs())
        Context.relyOnStatementAt(Earlier->getLocation());
    if (!checkLayoutMacros(*Record))
      return false;
  }
  if (auto *Class = dyn_cast<CXXRecordDecl>(Record);
      Class && Class->hasDefinition()) {
    if (auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
        Instance && !follow(Instance->getSpecializedTemplate()))
      return false;
    llvm::SaveAndRestore Scope(InBase, true);
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!followType(Base.getType(), Base.getTypeSourceInfo()))
        return false;
  }
  for (FieldDecl *Field : Record->fields()) {
    if (isAssumedObject(Field->getType())) {
      MetAssumedMember = true;
      // An object pointer would let a derived class use the base's tail
      // padding.
      if (InBase)
        return fail("unknown type in '" + Field->getType().getAsString() +
                    "', a member of a base class");
    }
    if (!follow(Field))
      return false;
  }
  return true;
}

/// The written type shows the typedefs and constants; the canonical one shows
/// what a template was instantiated with.
bool TypeAudit::followType(QualType Type, const TypeSourceInfo *Written) {
  if (Written && !TraverseTypeLoc(Written->getTypeLoc()))
    return false;
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  if (const auto *Atomic = Element->getAs<AtomicType>())
    Element = Atomic->getValueType().getTypePtr();
  const TagDecl *Tag = Element->getAsTagDecl();
  return !Tag || followTag(*Tag);
}

bool TypeAudit::TraverseTypeLoc(TypeLoc Loc, bool TraverseQualifier) {
  if (Loc &&
      (Loc.getAs<PointerTypeLoc>() || Loc.getAs<ObjCObjectPointerTypeLoc>() ||
       Loc.getAs<BlockPointerTypeLoc>() || Loc.getAs<ReferenceTypeLoc>() ||
       Loc.getAs<FunctionTypeLoc>()))
    return true;
  return DynamicRecursiveASTVisitor::TraverseTypeLoc(Loc, TraverseQualifier);
}

bool TypeAudit::VisitTypedefTypeLoc(TypedefTypeLoc Loc) {
  return follow(Loc.getDecl());
}

bool TypeAudit::VisitUsingTypeLoc(UsingTypeLoc Loc) {
  return follow(Loc.getDecl()) && follow(Loc.getDecl()->getTargetDecl());
}

bool TypeAudit::VisitTagTypeLoc(TagTypeLoc Loc) {
  return followTag(*Loc.getDecl());
}

bool TypeAudit::VisitTemplateSpecializationTypeLoc(
    TemplateSpecializationTypeLoc Loc) {
  const TemplateDecl *Template =
      Loc.getTypePtr()->getTemplateName().getAsTemplateDecl();
  const auto *Alias = dyn_cast_or_null<TypeAliasTemplateDecl>(Template);
  return !Alias || follow(Alias->getTemplatedDecl());
}

bool TypeAudit::VisitMemberExpr(MemberExpr *Member) {
  return follow(Member->getMemberDecl());
}

/// Without ARC, Clang takes a method that it does not know to return an id.
bool TypeAudit::VisitObjCMessageExpr(ObjCMessageExpr *Message) {
  Context.RestsOnMethod = true;
  const ObjCMethodDecl *Method = Message->getMethodDecl();
  return Method ? follow(Method)
                : fail("unknown method '" +
                           Message->getSelector().getAsString() + "'",
                       "import its header; if it is Apple's, " +
                           std::string(UseRealSdk));
}

bool TypeAudit::VisitObjCPropertyRefExpr(ObjCPropertyRefExpr *) {
  Context.RestsOnMethod = true;
  return true;
}

/// sizeof and typeof take the type of an expression, which nobody wrote there.
bool TypeAudit::VisitExpr(Expr *Value) {
  if (Value->getType().isNull())
    return true;
  const auto *Alias = Value->getType()->getAs<TypedefType>();
  return (!Alias || follow(Alias->getDecl())) &&
         followType(Value->getType(), nullptr);
}

bool TypeAudit::VisitDeclRefExpr(DeclRefExpr *Reference) {
  return follow(Reference->getDecl());
}

} // namespace objclayout
