// The +alloc path of one class, with the overrides that divert it, and its isa.

#include "explain/Parts.h"
#include "link/Flags.h"
#include "link/SizeText.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace objclayout {

/// By class, then by name and place, so that a file built twice counts once.
using CategoryIndex =
    DenseMap<StringRef, std::map<std::pair<StringRef, Place>, AllocMethods>>;

static CategoryIndex categoriesFor(const ClassLayout &Class,
                                   const Program &Linked) {
  CategoryIndex Index;
  for (const LinkInput &Input : Linked.Inputs) {
    const UnitFacts &Unit = *Input.Unit;
    if (Unit.Categories.empty() ||
        TargetKey::of(Unit) != TargetKey::of(*Class.Unit))
      continue;
    for (const CategoryFacts &Category : Unit.Categories)
      Index[Category.Class][{Category.Name, Category.Where}] =
          Category.Overrides;
  }
  return Index;
}

static bool isRoot(const Ancestor &Class) {
  return Class.Inside ? Class.Inside->Facts->Superclass.empty()
                      : isBareRoot(Class.name());
}

static void addOverrides(std::vector<AllocOverride> &Found,
                         const Ancestor &Class, const Machine &Target,
                         const CategoryIndex &Categories) {
  const StringRef Name = Class.name();
  AllocMethods Own = Class.Inside ? Class.Inside->Facts->Overrides
                                  : sdkOverrides(Target, Name);
  for (const auto &[Category, Methods] : Categories.lookup(Name)) {
    Found.push_back({formatv("{0}({1})", Name, Category.first), Category.second,
                     Methods, isRoot(Class)});
    // A category's method takes the place of the class's own.
    Own.Alloc &= !Methods.Alloc;
    Own.AllocWithZone &= !Methods.AllocWithZone;
  }
  if (Own.any() && Name != "NSObject")
    Found.push_back({Name.str(),
                     Class.Inside ? Class.Inside->Facts->Where : Place(), Own,
                     isRoot(Class)});
}

static Sentences pathNotes(const ClassLayout &Class,
                           const AllocSubject &Subject,
                           ArrayRef<Ancestor> Chain) {
  Sentences Notes;
  for (const AllocOverride &Override : Subject.Overrides) {
    const AllocMethods &Methods = Override.Methods;
    if (Methods.Alloc || Methods.AllocWithZone)
      Notes.push_back(
          formatv("The path is custom: {0} implements {1}{2}{3}.",
                  Override.Owner, Methods.Alloc ? "+alloc" : "",
                  Methods.Alloc && Methods.AllocWithZone ? " and " : "",
                  Methods.AllocWithZone ? "+allocWithZone:" : ""));
  }
  if (!Subject.Root.empty() && Subject.Root != "NSObject")
    Notes.push_back(formatv("The root class is {0}, and only NSObject has the "
                            "default path.",
                            Subject.Root));
  if (Class.HasCustomAWZ == true && Notes.empty())
    Notes.push_back("The path is custom: the measured sizes say that a "
                    "superclass overrides +alloc or +allocWithZone:.");
  if (Class.HasCustomAWZ == true)
    Notes.push_back("Custom code may return another class's instance, or one "
                    "that already exists.");
  if (!Class.HasCustomAWZ) {
    const auto *Unseen = find_if(Chain, [](const Ancestor &Each) {
      return Each.Outside || !Each.Inside->Facts->HasImplementation;
    });
    Notes.push_back(formatv(
        "{0} may override +alloc or +allocWithZone: where no header shows it; "
        "this is the path if not.",
        Unseen == Chain.end() ? "A superclass" : Unseen->name()));
  }
  return Notes;
}

void explainAlloc(ClassExplanation &Explained, ArrayRef<Ancestor> Chain,
                  const Program &Linked) {
  const ClassLayout &Class = *Explained.Class;
  AllocSubject Subject{.Name = Class.Facts->Name,
                       .BuiltFor = Triple(Class.Unit->Triple),
                       .HasCustomAWZ = Class.HasCustomAWZ,
                       .HasCxxCtor = Class.HasCxxCtor,
                       .CanAllocNonpointer = Class.CanAllocNonpointer,
                       .Request = sizeText(Class.Level, Class.Size.Instance)};
  if (isRoot(Chain.back()))
    Subject.Root = Chain.back().name();
  const CategoryIndex Categories = categoriesFor(Class, Linked);
  for (const Ancestor &Each : Chain)
    addOverrides(Subject.Overrides, Each, *Class.Target, Categories);
  Explained.Path = allocPathFor(*Class.Target, Subject);
  Explained.PathNotes = pathNotes(Class, Subject, Chain);
}

void explainIsa(ClassExplanation &Explained) {
  const ClassLayout &Class = *Explained.Class;
  const Machine &Target = *Class.Target;
  Explained.Isa = isaLayoutFor(Target);
  if (Class.CanAllocNonpointer == false) {
    Explained.Isa = plainIsa(Target);
    Explained.IsaNotes.push_back("A plain pointer to the class: no bit fields, "
                                 "and the retain count is kept elsewhere.");
    return;
  }
  for (IsaField &Field : Explained.Isa.Fields)
    if (Field.Name == "has_cxx_dtor" && Class.HasCxxDtor)
      Field.Initial = *Class.HasCxxDtor;
  Explained.IsaNotes.push_back(
      formatv("isa & {0:x} gives the class.", Explained.Isa.ClassMask));
  if (Explained.Isa.Name == "arm64")
    Explained.IsaNotes.push_back(
        "On an arm64e device even an arm64 app gets the "
        "layout of --arch arm64e.");
}

} // namespace objclayout
