#include "frontend/share/DefinitionCheck.h"
#include "frontend/internals/Internals.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace objclayout {

/// The text from which a tag's members come.
static const TagDecl &patternOf(const TagDecl &Tag) {
  const auto *Record = dyn_cast<CXXRecordDecl>(&Tag);
  const TagDecl *Pattern =
      Record ? Record->getTemplateInstantiationPattern() : nullptr;
  return *(Pattern ? Pattern : &Tag);
}

/// Whether no other text, such as a primary template, could define the tag.
static bool hasOnlyOneDefinition(const TagDecl &Tag) {
  const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(&Tag);
  return !Special ||
         !(Special->isExplicitSpecialization() ||
           isa<ClassTemplatePartialSpecializationDecl>(patternOf(Tag)));
}

/// Errs towards true. Sema would know, but asking it could instantiate more.
static bool mayMatch(const ClassTemplatePartialSpecializationDecl &Partial,
                     const ClassTemplateSpecializationDecl &Instance) {
  for (const auto [Pattern, Given] :
       zip(Partial.getTemplateArgs().asArray(),
           Instance.getTemplateArgs().asArray())) {
    if (Pattern.getKind() != TemplateArgument::Type ||
        Given.getKind() != TemplateArgument::Type)
      continue;
    const QualType Wanted = Pattern.getAsType().getCanonicalType();
    if (!Wanted->isDependentType()) {
      if (!ASTContext::hasSameUnqualifiedType(Wanted, Given.getAsType()) &&
          Wanted->isRecordType())
        return false;
    } else if (const auto *Shape =
                   Wanted->getAs<TemplateSpecializationType>()) {
      const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
          Shape->getTemplateName().getAsTemplateDecl());
      const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Given.getAsType()->getAsCXXRecordDecl());
      if (Template &&
          !(Class &&
            declaresSameEntity(Class->getSpecializedTemplate(), Template)))
        return false;
    }
  }
  return true;
}

void DefinitionCheck::addUse(Outline::Range Statements, const TagDecl &Use) {
  reportNextUse(Use);
  const TagDecl *Tag = Use.getDefinition();
  // An enum with a fixed type has its size before it has a definition.
  const auto *Enum = dyn_cast_or_null<EnumDecl>(Tag);
  if (!Tag || Time[Time.current()].IsSdk || (Enum && Enum->isFixed()))
    return;
  if (&patternOf(*Tag) != Tag) {
    SegmentId &DoneIn = Instances[Tag].DoneIn;
    DoneIn = std::min(DoneIn, Time.current());
  }
  if (const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
      Special && isInstantiatingValue(Actions) &&
      !Time[segmentOf(patternOf(*Tag))].IsSdk)
    UsesByValues.insert(Special);
  if (const TagDecl *Outer = instantiatedTag(Actions))
    Instances[Outer].Uses.insert(Tag);
  else
    for (const unsigned Statement : Statements)
      UsesBySegment[Time.current()].insert({Tag, Statement});
}

void DefinitionCheck::addInstance(const ValueDecl &Value) {
  const Decl *Pattern = nullptr;
  if (const auto *Variable = dyn_cast<VarDecl>(&Value))
    Pattern = Variable->getTemplateInstantiationPattern();
  else if (const auto *Function = dyn_cast<FunctionDecl>(&Value))
    Pattern = Function->getTemplateInstantiationPattern();
  if (Pattern && !Time[segmentOf(*Pattern)].IsSdk)
    Values.emplace_back(&Value, segmentOf(*Pattern), Time.current());
}

void DefinitionCheck::checkDefinition(const Decl *Definition,
                                      SegmentId Reader) {
  if (!Definition)
    return;
  if (const SegmentId In = segmentOf(*Definition); !Time.agrees(In, Reader))
    Time.reject(Reader,
                "sees another definition of '" +
                    cast<NamedDecl>(Definition)->getNameAsString() + "'",
                In);
}

void DefinitionCheck::checkTag(const TagDecl &Tag, SegmentId Reader, Need How) {
  if (!CheckedTags.insert(&Tag).second)
    return;
  const SegmentId PatternIn = segmentOf(patternOf(Tag));
  // Without the only definition, the use would not compile.
  if (How == Need::Possible && !Time.isVisible(PatternIn) &&
      hasOnlyOneDefinition(Tag))
    return;
  if (PatternIn != Reader && !Time.comesBefore(PatternIn, Reader))
    Time.reject(Reader, "sees another definition of '" + Tag.getName() + "'",
                PatternIn);
  const auto Entry = Instances.find(&Tag);
  if (Entry == Instances.end())
    return;
  const auto &[DoneIn, Uses] = Entry->second;

  // The instance was made once, from what was declared at that time.
  if (const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(&Tag)) {
    SmallVector<ClassTemplatePartialSpecializationDecl *> Partials;
    Special->getSpecializedTemplate()->getPartialSpecializations(Partials);
    for (const ClassTemplatePartialSpecializationDecl *Latest : Partials)
      for (const Decl *Partial : Latest->redecls())
        if (const SegmentId In = segmentOf(*Partial);
            !Time[In].IsSdk && In > DoneIn &&
            (In == Reader || Time.comesBefore(In, Reader)) &&
            mayMatch(*Latest, *Special))
          Time.reject(Reader,
                      "sees other specializations of '" + Tag.getName() + "'",
                      DoneIn);
  }
  // A plain class has an entry too, if its implicit members use other tags.
  if (!Time[PatternIn].IsSdk && &patternOf(Tag) != &Tag)
    Names.checkInstantiation(PatternIn, DoneIn, Reader);
  for (const TagDecl *Used : Uses)
    if (!Time[segmentOf(patternOf(*Used))].IsSdk || Instances.contains(Used))
      checkTag(*Used, Reader, How);
}

/// Errs towards true, as does the next.
bool DefinitionCheck::mayName(const TemplateArgument &Argument,
                              SegmentId Reader) const {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::all_of(Argument.pack_elements(), [&](const auto &Each) {
      return mayName(Each, Reader);
    });
  if (Argument.getKind() != TemplateArgument::Type)
    return true;
  const Type *Element = Argument.getAsType()->getPointeeOrArrayElementType();
  const auto *Object = Element->getAs<ObjCObjectType>();
  const Decl *Named = Object ? Object->getInterface()
                             : cast_or_null<Decl>(Element->getAsTagDecl());
  return !Named || mayName(*Named, Reader);
}

bool DefinitionCheck::mayName(const Decl &Declaration, SegmentId Reader) const {
  const Decl *Named = &Declaration;
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Named)) {
    Named = Class->getSpecializedTemplate();
    Arguments = &Class->getTemplateArgs();
  } else if (const auto *Variable =
                 dyn_cast<VarTemplateSpecializationDecl>(Named)) {
    Named = Variable->getSpecializedTemplate();
    Arguments = &Variable->getTemplateArgs();
  } else if (const auto *Function = dyn_cast<FunctionDecl>(Named);
             Function && Function->getPrimaryTemplate()) {
    Named = Function->getPrimaryTemplate();
    Arguments = Function->getTemplateSpecializationArgs();
  }
  const auto *Outer = dyn_cast<TagDecl>(Declaration.getDeclContext());
  return (Outer ? mayName(*Outer, Reader)
                : llvm::any_of(Named->redecls(),
                               [&](const Decl *Each) {
                                 const SegmentId In = segmentOf(*Each);
                                 return In == Reader ||
                                        Time.comesBefore(In, Reader);
                               })) &&
         (!Arguments ||
          llvm::all_of(Arguments->asArray(), [&](const auto &Each) {
            return mayName(Each, Reader);
          }));
}

/// The file's first segment that may use \p Instance, given that none does
/// which was parsed before \p From.
SegmentId DefinitionCheck::firstPossibleUse(const Decl &Instance,
                                            SegmentId From) const {
  const ArrayRef<SegmentId> Order = Time.order();
  const auto *First = std::find_if(
      llvm::partition_point(
          Order, [&](SegmentId Each) { return !mayName(Instance, Each); }),
      Order.end(), [&](SegmentId Each) {
        return Each >= From && Time[Each].HasTokens && !Time[Each].IsSdk;
      });
  return First == Order.end() ? Time.current() : *First;
}

/// A constant such as "Size<int *>" is worked out once, and Clang tells nobody
/// of its later uses. So each one that the file could name is checked, at the
/// first and the last place where the file may use it.
void DefinitionCheck::checkValues() {
  const SegmentId Last = Time.current();
  for (const ClassTemplateSpecializationDecl *Tag : UsesByValues) {
    if (!mayName(*Tag, Last))
      continue;
    checkTag(*Tag, Last, Need::Possible);
    // A use before an explicit specialization would not compile.
    if (!isa<ClassTemplatePartialSpecializationDecl>(patternOf(*Tag)))
      continue;
    const SegmentId PatternIn = segmentOf(patternOf(*Tag));
    if (const SegmentId First = firstPossibleUse(*Tag, PatternIn);
        First != PatternIn)
      checkDefinition(&patternOf(*Tag), First);
  }
  for (const auto &[Value, PatternIn, DoneIn] : Values)
    if (mayName(*Value, Last))
      for (const SegmentId Reader : {firstPossibleUse(*Value, DoneIn),
                                     Time.isVisible(DoneIn) ? DoneIn : Last})
        Names.checkInstantiation(PatternIn, DoneIn, Reader);
}

void DefinitionCheck::checkCause(const Cause &Each) {
  const SegmentId Reader = Each.Reader, Other = Each.Other;
  if (!Each.IsClash) {
    if (Time.isVisible(Reader) && Other < Reader &&
        !Time.comesBefore(Other, Reader))
      Time.reject(Reader, "has an error that another file's text causes",
                  Other);
    return;
  }
  // Even a hidden second declaration hides the first, and the errors of a
  // third. Only C sets a second definition of a struct aside.
  const bool IsRedefinition = Each.Error == diag::err_redefinition;
  const bool Spoils = Time.isVisible(Other) &&
                      (Actions.getLangOpts().CPlusPlus || !IsRedefinition);
  if (Time.isVisible(Reader) ? !Time.agrees(Other, Reader) : Spoils)
    Time.reject(Reader, "declares what another file's header has declared",
                Other);
  // These change the first definition, so it matters what came between.
  else if (Spoils && !Time[Reader].IsSdk &&
           (IsRedefinition || Each.Error == diag::err_duplicate_class_def))
    Time.reject(Reader, "repeats a definition", Other, Rejection::Cure::Alone);
}

void DefinitionCheck::check(const Relevance &Relevant) {
  CheckedTags.clear();
  for (SegmentId Reader : Time.order())
    if (auto Uses = UsesBySegment.find(Reader); Uses != UsesBySegment.end())
      for (const auto &[Tag, Statement] : Uses->second)
        if (Relevant.hasStatement(Statement))
          checkTag(*Tag, Reader, Need::Certain);
  checkValues();
  for (const Cause &Each : Causes)
    if (Relevant.hasStatementAt(Each.ErrorAt) ||
        Relevant.hasStatementAt(Each.NoteAt))
      checkCause(Each);
}

/// The facts of an ivar also tell of the definitions of its enum and of its
/// members, and of errors in them.
void DefinitionCheck::checkIvarType(QualType Type, SegmentId Reader) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const clang::Type *Pointee = Element;
  while (Pointee->isPointerType())
    Pointee = Pointee->getPointeeType().getTypePtr();
  // A stand-in for an unknown class becomes real once any header declares it.
  if (const auto *Pointer = Pointee->getAs<ObjCObjectPointerType>();
      Pointer && Pointer->getInterfaceDecl()) {
    SegmentId DeclaredIn = NoSegment;
    bool IsImported = false;
    for (Decl *Each : Pointer->getInterfaceDecl()->redecls()) {
      if (!Each->getLexicalDeclContext()->containsDecl(Each))
        continue;
      const SegmentId In = segmentOf(*Each);
      DeclaredIn = std::min(DeclaredIn, In);
      IsImported |= In == Reader || Time.comesBefore(In, Reader);
    }
    if (DeclaredIn <= Reader && !IsImported)
      Time.reject(Reader,
                  "sees other declarations of '" +
                      Pointer->getInterfaceDecl()->getName() + "'",
                  DeclaredIn);
  }
  const TagDecl *Tag = Element->getAsTagDecl();
  Tag = Tag ? Tag->getDefinition() : nullptr;
  if (!Tag || !CheckedForClasses.insert(Tag).second)
    return;
  const TagDecl &Pattern = patternOf(*Tag);
  if (auto Users = FailedFor.find(segmentOf(Pattern)); Users != FailedFor.end())
    for (SegmentId Cause : Users->second)
      if (!Time.agrees(Cause, Reader))
        Time.reject(Reader,
                    "holds a '" + Tag->getName() +
                        "', which has an error for another file",
                    Cause);
  const auto *Record = dyn_cast<RecordDecl>(Tag);
  if (!Record)
    return checkDefinition(Tag, Reader);
  for (const FieldDecl *Field : Record->fields())
    checkIvarType(Field->getType(), Reader);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      checkIvarType(Base.getType(), Reader);
}

void DefinitionCheck::checkProtocol(const ObjCProtocolDecl &Protocol,
                                    SegmentId Reader) {
  const ObjCProtocolDecl *Definition = Protocol.getDefinition();
  if (!Definition || !CheckedForClasses.insert(Definition).second)
    return;
  checkDefinition(Definition, Reader);
  for (const ObjCProtocolDecl *Base : Definition->protocols())
    checkProtocol(*Base, Reader);
}

/// Whether \p Text, or a protocol that it adopts, has one of the properties in
/// \p Wanted or is not known in full.
template <class Container>
bool DefinitionCheck::mayDeclare(const Container &Text,
                                 const ObjCContainerDecl::PropertyMap &Wanted) {
  auto IsWanted = [&](const ObjCPropertyDecl *Property) {
    return Wanted.contains(
        {Property->getIdentifier(), Property->isClassProperty()});
  };
  return Time[segmentOf(Text)].HasError ||
         llvm::any_of(Text.properties(), IsWanted) ||
         llvm::any_of(Text.protocols(), [&](const ObjCProtocolDecl *Protocol) {
           return !Protocol->hasDefinition() ||
                  mayDeclare(*Protocol->getDefinition(), Wanted);
         });
}

/// The order of a class's extensions is the order of its ivars. A hidden
/// extension of a superclass matters only if it has ivars, or a property that
/// the subclass would otherwise synthesize.
void DefinitionCheck::checkExtensions(const ObjCInterfaceDecl &Class,
                                      const ObjCInterfaceDecl &Reported,
                                      SegmentId Reader) {
  if (Class.known_extensions_empty())
    return;
  ObjCContainerDecl::PropertyMap Wanted;
  SegmentId Later = NoSegment;
  for (const ObjCCategoryDecl *Extension : Class.known_extensions()) {
    const SegmentId In = segmentOf(*Extension);
    if (!Time.isVisible(In) && &Class != &Reported &&
        !Class.getImplementation() && Extension->ivar_empty()) {
      if (Wanted.empty())
        Reported.collectPropertiesToImplement(Wanted);
      if (!mayDeclare(*Extension, Wanted))
        continue;
    }
    if (!Time.agrees(In, Reader) || !Time.agrees(segmentOf(Class), In) ||
        (Later != NoSegment && !Time.agrees(In, Later)))
      return Time.reject(
          Reader, "sees other extensions of '" + Class.getName() + "'", In);
    Later = In;
    for (const ObjCProtocolDecl *Protocol : Extension->protocols())
      checkProtocol(*Protocol, Reader);
  }
}

void DefinitionCheck::checkClass(ObjCInterfaceDecl &Reported,
                                 SegmentId Reader) {
  SegmentId User = Reader;
  for (ObjCInterfaceDecl *Class = Reported.getDefinition(); Class;
       Class = Class->getSuperClass()) {
    checkDefinition(Class, std::exchange(User, segmentOf(*Class)));
    if (const Decl *Implementation = Class->getImplementation();
        Implementation && !Time.isVisible(segmentOf(*Implementation)))
      Time.reject(Reader,
                  "sees the @implementation of '" + Class->getName() + "'",
                  segmentOf(*Implementation));
    if (Time.rejection())
      return;
    // What the file has implemented already was checked then.
    if (Class->getImplementation() && !CheckedForClasses.insert(Class).second &&
        Class->known_extensions_empty())
      return;
    checkExtensions(*Class, Reported, Reader);
    for (const ObjCProtocolDecl *Protocol : Class->protocols())
      checkProtocol(*Protocol, Reader);
    for (const ObjCIvarDecl *Ivar = Class->all_declared_ivar_begin(); Ivar;
         Ivar = Ivar->getNextIvar())
      checkIvarType(Ivar->getType(), Reader);
  }
  // A category, which need not be imported, may supply a @dynamic property.
  if (const ObjCImplementationDecl *Implementation =
          Reported.getImplementation())
    for (const ObjCPropertyImplDecl *Property :
         Implementation->property_impls())
      checkDefinition(Property->getPropertyDecl(), Reader);
}

} // namespace objclayout
