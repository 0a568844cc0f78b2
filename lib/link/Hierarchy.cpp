#include "link/Hierarchy.h"
#include "link/Definitions.h"
#include "link/Flags.h"
#include "link/Measurements.h"
#include "link/Realize.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {
namespace {

/// A class of the inputs, or an ancestor outside them if Facts is null.
struct Node {
  enum class Progress { Waiting, Open, Done };

  StringRef Name;
  const ClassFacts *Facts = nullptr;
  const UnitFacts *Unit = nullptr;
  /// Empty for a root; none if nothing declares an outside class.
  std::optional<StringRef> Superclass;

  Progress State = Progress::Waiting;
  bool InCycle = false;
  Definitions::Indices Supers;
  /// Set if one of the Supers has only its name to recommend it.
  const Assumption *Namesake = nullptr;
  Realized Result;
  const OutsideClass *Outside = nullptr;
};

class Hierarchy {
public:
  Hierarchy(ArrayRef<const UnitFacts *> Units, Measurements Measured,
            const Machine &Target, Program &Linked);

  void realizeImplemented();
  void list(const LinkInput &Input);

private:
  unsigned addClass(const ClassFacts &Facts, const UnitFacts &Unit);
  unsigned outsideNode(const ClassReference &Wanted);
  void findSupers(Node &Class);
  Parents parentsOf(const Node &Class) const;
  void realizeFrom(unsigned Start);
  void finishClass(Node &Class);
  void finishOutside(Node &Class);

  Definitions Defined;
  Measurements Measured;
  const Machine &Target;
  Program &Linked;
  /// Begins with Defined, index for index.
  std::deque<Node> Nodes;
  /// By name and declared superclass.
  DenseMap<std::pair<StringRef, StringRef>, unsigned> OutsideNodes;
  DenseMap<StringRef, AllocMethods> Categories;
  /// By class, a guess that removed an @implementation of it from some unit.
  /// The build may have that one in place of the one that was found.
  DenseMap<StringRef, const Assumption *> OmittedByGuess;
  DenseMap<const ClassFacts *, const ClassLayout *> LayoutOf;
};

} // namespace

Hierarchy::Hierarchy(ArrayRef<const UnitFacts *> Units, Measurements Measured,
                     const Machine &Target, Program &Linked)
    : Defined(Units), Measured(std::move(Measured)), Target(Target),
      Linked(Linked), LayoutOf(Defined.size()) {
  for (unsigned I = 0; I != Defined.size(); ++I)
    addClass(*Defined[I].Facts, *Defined[I].Unit);
  for (const UnitFacts *Unit : Units)
    for (const OmittedClass &Class : Unit->Omitted)
      if (Class.Guess)
        OmittedByGuess.try_emplace(Class.Name, &*Class.Guess);
  for (const UnitFacts *Unit : Units)
    for (const CategoryFacts &Category : Unit->Categories) {
      AllocMethods &Methods = Categories[Category.Class];
      Methods.Alloc |= Category.Overrides.Alloc;
      Methods.AllocWithZone |= Category.Overrides.AllocWithZone;
    }
}

unsigned Hierarchy::addClass(const ClassFacts &Facts, const UnitFacts &Unit) {
  Nodes.push_back({Facts.Name, &Facts, &Unit, StringRef(Facts.Superclass)});
  return Nodes.size() - 1;
}

unsigned Hierarchy::outsideNode(const ClassReference &Wanted) {
  const std::optional<StringRef> Superclass =
      isBareRoot(Wanted.Name) ? "" : Defined.declaredSuperclass(Wanted);
  const auto [Entry, IsNew] = OutsideNodes.try_emplace(
      {Wanted.Name, Superclass.value_or("")}, Nodes.size());
  if (IsNew)
    Nodes.push_back({Wanted.Name, nullptr, Wanted.From, Superclass});
  return Entry->second;
}

static Assumption namesakeAssumption(const ClassFacts &Subclass,
                                     const Definition &Super) {
  return {.Kind = Assumption::Form::GuessedHeader,
          .Subject = Subclass.SuperclassHeader,
          .Where = Subclass.Interface,
          .Claim = formatv("the {0} of {1} is the one that {2} implements",
                           Subclass.Superclass, Subclass.SuperclassHeader,
                           Super.Unit->File),
          .Cure = "have both import one header, or --link the binary that has "
                  "the superclass"};
}

void Hierarchy::findSupers(Node &Class) {
  if (Class.Superclass.value_or("").empty())
    return;
  ClassReference Wanted{*Class.Superclass, Class.Unit};
  if (Class.Facts)
    Wanted.Header = Class.Facts->SuperclassHeader;
  Class.Supers = Defined.resolve(Wanted);
  for (const unsigned Index : Class.Supers)
    if (Definitions::matchesByNameAlone(Defined[Index], Wanted))
      Class.Namesake = &Linked.Assumptions.emplace_back(
          namesakeAssumption(*Class.Facts, Defined[Index]));
  if (Class.Supers.empty())
    Class.Supers = {outsideNode(Wanted)};
}

Parents Hierarchy::parentsOf(const Node &Class) const {
  Parents Above{.IsCycle = Class.InCycle};
  if (Class.InCycle)
    return Above;
  for (const unsigned Index : Class.Supers) {
    const Node &Super = Nodes[Index];
    if (Super.Outside)
      Above.Outside = Super.Outside;
    else
      Above.Candidates.push_back(Super.Result);
  }
  return Above;
}

void Hierarchy::finishClass(Node &Class) {
  Parents Above = parentsOf(Class);
  for (const Assumption *Guess :
       {Class.Namesake, OmittedByGuess.lookup(Class.Name)})
    if (Guess)
      Above.Guesses.push_back(Guess);
  ClassLayout &Layout = Linked.Layouts.emplace_back();
  Layout.Facts = Class.Facts;
  Layout.Unit = Class.Unit;
  Layout.Target = &Target;
  // An error may have cost the class its superclass.
  const bool MayHaveSuper = Class.Facts->Doubt && Class.Supers.empty();
  static_cast<ClassFlags &>(Layout) = flagsOf(
      *Class.Facts, Categories.lookup(Class.Name),
      MayHaveSuper ? unknownFlags(Target) : Above.flags(Target, Class.Name));
  Class.Result = realize(Layout, Above, Linked);
  LayoutOf[Class.Facts] = &Layout;
}

void Hierarchy::finishOutside(Node &Class) {
  const Parents Above = parentsOf(Class);
  OutsideClass &Outside = Linked.Outside.emplace_back();
  Outside.Name = Class.Name;
  Outside.Target = &Target;
  Outside.OutsideSuper = Above.Outside;
  if (!Above.Candidates.empty())
    Outside.Super = Above.Candidates.front().Layout;
  Outside.Measured = Measured.lookup(Class.Name);
  if (Outside.Measured)
    Outside.Size = Outside.Measured->UnalignedSize;
  else if (isBareRoot(Class.Name))
    Outside.Size = Target.pointerSize();
  else if (Linked.Options.FindSystemClass)
    Outside.System = Linked.Options.FindSystemClass(Target, Class.Name);
  static_cast<ClassFlags &>(Outside) =
      flagsOf(Outside, Categories.lookup(Class.Name),
              Class.Superclass ? Above.flags(Target, Class.Name)
                               : unknownFlags(Target));
  Class.Outside = &Outside;
}

// A depth-first walk with its own stack, since chains can be very long.
void Hierarchy::realizeFrom(unsigned Start) {
  struct Visit {
    unsigned Index;
    unsigned NextSuper = 0;
  };
  SmallVector<Visit> Path;
  const auto Open = [&](unsigned Index) {
    Nodes[Index].State = Node::Progress::Open;
    findSupers(Nodes[Index]);
    Path.push_back({Index});
  };
  if (Nodes[Start].State == Node::Progress::Waiting)
    Open(Start);

  while (!Path.empty()) {
    Node &Class = Nodes[Path.back().Index];
    if (Path.back().NextSuper == Class.Supers.size()) {
      Class.Facts ? finishClass(Class) : finishOutside(Class);
      Class.State = Node::Progress::Done;
      Path.pop_back();
      continue;
    }
    const unsigned Super = Class.Supers[Path.back().NextSuper++];
    if (Nodes[Super].State == Node::Progress::Waiting)
      Open(Super);
    else if (Nodes[Super].State == Node::Progress::Open)
      for (const Visit &Member : reverse(Path)) {
        Nodes[Member.Index].InCycle = true;
        if (Member.Index == Super)
          break;
      }
  }
}

void Hierarchy::realizeImplemented() {
  for (unsigned I = 0; I != Defined.size(); ++I)
    realizeFrom(I);
}

void Hierarchy::list(const LinkInput &Input) {
  if (Input.Use == LinkInput::Role::Superclasses)
    return;
  for (const ClassFacts &Class : Input.Unit->Classes) {
    if (Class.HasImplementation) {
      Linked.Listed.push_back(LayoutOf.lookup(&Class));
    } else if (Input.Use != LinkInput::Role::Named) {
      continue;
    } else if (Defined.has(Class.Name)) {
      // To name a header is to ask for the classes that it declares.
      for (unsigned I : Defined.declaredIn(Class.Name, Class.Interface.File))
        Linked.Listed.push_back(Nodes[I].Result.Layout);
    } else {
      realizeFrom(addClass(Class, *Input.Unit));
      Linked.Listed.push_back(LayoutOf.lookup(&Class));
    }
  }
}

Error linkHierarchy(ArrayRef<const LinkInput *> Inputs, const Machine &Target,
                    Program &Linked) {
  Expected<Measurements> Measured =
      measurementsFor(Target, Linked.Options.Measured);
  if (!Measured)
    return Measured.takeError();
  std::vector<const UnitFacts *> Units;
  for (const LinkInput *Input : Inputs)
    Units.push_back(Input->Unit.get());

  Hierarchy Classes(Units, std::move(*Measured), Target, Linked);
  Classes.realizeImplemented();
  for (const LinkInput *Input : Inputs)
    Classes.list(*Input);
  return Error::success();
}

} // namespace objclayout
