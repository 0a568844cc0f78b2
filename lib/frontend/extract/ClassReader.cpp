#include "frontend/extract/ClassReader.h"
#include "frontend/extract/FieldReader.h"
#include "frontend/extract/Places.h"
#include "frontend/extract/Suppressions.h"
#include "sdk/BuiltinSdk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace objclayout {

/// In layout order.
static SmallVector<const ObjCContainerDecl *>
containersOf(const ObjCInterfaceDecl &Class) {
  SmallVector<const ObjCContainerDecl *> Containers = {&Class};
  llvm::append_range(Containers, Class.known_extensions());
  if (Class.getImplementation())
    Containers.push_back(Class.getImplementation());
  return Containers;
}

/// Mirrors CodeGenFunction::isTrivialInitializer.
static bool isTrivial(const Expr *Initializer) {
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Initializer);
  return !Initializer ||
         (Construct && Construct->getConstructor()->isTrivial() &&
          Construct->getConstructor()->isDefaultConstructor() &&
          !Construct->requiresZeroInitialization());
}

static IvarFacts::Lifetime lifetimeOf(QualType Type) {
  switch (Type.getObjCLifetime()) {
  case Qualifiers::OCL_Strong:
    return IvarFacts::Lifetime::Strong;
  case Qualifiers::OCL_Weak:
    return IvarFacts::Lifetime::Weak;
  case Qualifiers::OCL_ExplicitNone:
    return IvarFacts::Lifetime::Unretained;
  default:
    return IvarFacts::Lifetime::None;
  }
}

static IvarFacts::Visibility visibilityOf(const ObjCIvarDecl &Ivar) {
  switch (Ivar.getCanonicalAccessControl()) {
  case ObjCIvarDecl::Private:
    return IvarFacts::Visibility::Private;
  case ObjCIvarDecl::Public:
    return IvarFacts::Visibility::Public;
  case ObjCIvarDecl::Package:
    return IvarFacts::Visibility::Package;
  default:
    return IvarFacts::Visibility::Protected;
  }
}

static void readEnum(const EnumDecl &Enum, IvarFacts &Ivar) {
  if (!Enum.isCompleteDefinition() || Enum.enumerators().empty())
    return;
  const unsigned Negative = Enum.getNumNegativeBits();
  const unsigned Bits =
      std::max(Negative, Enum.getNumPositiveBits() + (Negative != 0));
  Ivar.NarrowestSize =
      llvm::PowerOf2Ceil(llvm::divideCeil(std::max(Bits, 1U), 8U));
  if (Ivar.NarrowestSize >= Ivar.Size)
    return;
  Ivar.EnumWhere =
      placeOf(Enum.getASTContext().getSourceManager(), Enum.getLocation());
  Ivar.HasNegativeEnumerator = Negative != 0;
}

static IvarFacts readIvar(const ObjCIvarDecl &Ivar, uint64_t OffsetInBits,
                          const ObjCPropertyDecl *Property) {
  const ASTContext &Context = Ivar.getASTContext();
  IvarFacts Facts{readField(Ivar, OffsetInBits)};
  Facts.IsSynthesized = Ivar.getSynthesize() && Ivar.getIdentifier();
  if (Ivar.getSynthesize() && !Ivar.getIdentifier())
    Facts.Type.clear(); // Nobody wrote it: see isTerminator.
  SourceLocation Loc = Facts.IsSynthesized && Property ? Property->getLocation()
                                                       : Ivar.getLocation();
  Facts.Where = placeOf(Context.getSourceManager(), Loc);
  Facts.FromMacro = Loc.isMacroID();
  Facts.Ownership = lifetimeOf(Ivar.getType());
  Facts.Access = visibilityOf(Ivar);
  Facts.IsDestructed = Ivar.getType().isDestructedType();
  if (const EnumDecl *Enum = Ivar.getType()->getAsEnumDecl())
    readEnum(*Enum, Facts);
  if (Property) {
    Facts.Property = Property->getName();
    Facts.IsAtomic = Property->isAtomic();
  }
  if (Facts.IsSynthesized && !Ivar.getType()->hasUnnamedOrLocalType())
    Facts.Declaration = spell(Context, Ivar.getType(), Ivar.getName());
  return Facts;
}

static IvarBlock readBlock(const ObjCContainerDecl &Declaration) {
  using enum IvarBlock::Section;
  SourceLocation At = Declaration.getAtStartLoc();
  return {isa<ObjCInterfaceDecl>(Declaration)  ? Interface
          : isa<ObjCCategoryDecl>(Declaration) ? Extension
                                               : Implementation,
          placeOf(Declaration.getASTContext().getSourceManager(), At),
          At.isMacroID()};
}

AllocMethods readOverrides(const ObjCImplDecl &Implementation) {
  AllocMethods Overrides;
  for (const ObjCMethodDecl *Method : Implementation.class_methods())
    if (!Method->isDirectMethod())
      Overrides.add(Method->getSelector().getAsString());
  return Overrides;
}

bool belongsToSdk(const ObjCInterfaceDecl &Class) {
  const SourceManager &Sources = Class.getASTContext().getSourceManager();
  if (!Class.getSuperClass() || !Sources.isInSystemHeader(Class.getLocation()))
    return false;
  StringRef Header =
      Sources.getFilename(Sources.getExpansionLoc(Class.getLocation()));
  return Header.starts_with(sdk::Sysroot) ||
         Header.contains("/System/Library/Frameworks/");
}

ClassFacts readIdentity(const ObjCInterfaceDecl &Class) {
  const SourceManager &Sources = Class.getASTContext().getSourceManager();
  const ObjCImplementationDecl *Implementation = Class.getImplementation();
  ClassFacts Facts;
  Facts.Name = Class.getObjCRuntimeNameAsString();
  Facts.Interface = placeOf(Sources, Class.getLocation());
  Facts.Where = Implementation ? placeOf(Sources, Implementation->getLocation())
                               : Facts.Interface;
  Facts.HasImplementation = Implementation;
  if (Implementation)
    Facts.Overrides = readOverrides(*Implementation);
  if (const ObjCInterfaceDecl *Super = Class.getSuperClass()) {
    Facts.Superclass = Super->getObjCRuntimeNameAsString();
    Facts.SuperclassHeader = placeOf(Sources, Super->getLocation()).File;
  }
  for (const ObjCContainerDecl *Declaration : containersOf(Class)) {
    auto [File, Offset] =
        Sources.getDecomposedExpansionLoc(Declaration->getAtStartLoc());
    if (File.isValid())
      readIgnoredRules(Sources.getBufferData(File), Offset, Facts.IgnoredRules);
  }
  return Facts;
}

void readLayout(ObjCInterfaceDecl &Class, ClassFacts &Facts,
                GuessFinder FindGuesses) {
  const ASTContext &Context = Class.getASTContext();
  const ASTRecordLayout &Layout = Context.getASTObjCInterfaceLayout(&Class);
  bool KeepsTailPadding = Context.getLangOpts().ObjCRuntime.isFragile();
  Facts.InstanceSize =
      (KeepsTailPadding ? Layout.getSize() : Layout.getDataSize())
          .getQuantity();
  Facts.InstanceStart = Layout.getFieldCount() ? Layout.getFieldOffset(0) / 8
                                               : Facts.InstanceSize;
  if (const ObjCInterfaceDecl *Super = Class.getSuperClass())
    Facts.VisibleSuperclassSize =
        Context.getASTObjCInterfaceLayout(Super).getDataSize().getQuantity();

  llvm::SmallDenseMap<const DeclContext *, unsigned> BlockOf;
  for (const ObjCContainerDecl *Declaration : containersOf(Class)) {
    BlockOf[Declaration] = Facts.Blocks.size();
    Facts.Blocks.push_back(readBlock(*Declaration));
  }
  llvm::SmallDenseMap<const Decl *, const ObjCPropertyDecl *, 16> PropertyOf;
  llvm::SmallDenseSet<const Decl *> Constructed;
  if (const ObjCImplementationDecl *Implementation =
          Class.getImplementation()) {
    for (const ObjCPropertyImplDecl *Property :
         Implementation->property_impls())
      PropertyOf[Property->getPropertyIvarDecl()] = Property->getPropertyDecl();
    for (const CXXCtorInitializer *Initializer : Implementation->inits())
      if (!isTrivial(Initializer->getInit()))
        Constructed.insert(Initializer->getAnyMember());
  }

  for (const ObjCIvarDecl *Ivar = Class.all_declared_ivar_begin(); Ivar;
       Ivar = Ivar->getNextIvar()) {
    const ObjCPropertyDecl *Property = PropertyOf.lookup(Ivar);
    IvarFacts Field =
        readIvar(*Ivar, Layout.getFieldOffset(Facts.Ivars.size()), Property);
    if (!Field.IsSynthesized)
      Field.Block = BlockOf.lookup(Ivar->getLexicalDeclContext());
    IvarGuesses Guessed =
        FindGuesses ? FindGuesses(*Ivar, Property) : IvarGuesses();
    if (Guessed.Enumerators)
      Field.NarrowestSize = 0;
    Field.IsConstructed = Constructed.contains(Ivar);

    auto Raise = [&](Tristate &Target) {
      Target = Guessed.Ownership && Target != true ? Tristate() : true;
    };
    if (Field.IsConstructed)
      Raise(Facts.HasCxxCtor);
    if (Field.IsConstructed || Field.IsDestructed)
      Raise(Facts.HasCxxDtor);
    if (Guessed.Ownership)
      Field.Declaration.clear();
    Facts.Ivars.push_back(std::move(Field));
  }
}

} // namespace objclayout
