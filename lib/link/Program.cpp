#include "link/Program.h"
#include "link/Hierarchy.h"
#include "link/Measurements.h"
#include "link/SystemSizes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace objclayout {

StringRef certaintyName(Certainty Level) {
  switch (Level) {
  case Certainty::Exact:
    return "exact";
  case Certainty::Estimate:
    return "estimate";
  case Certainty::LowerBound:
    return "lower-bound";
  case Certainty::Unknown:
    return "unknown";
  }
  llvm_unreachable("unknown certainty");
}

std::optional<Certainty> parseCertainty(StringRef Name) {
  using enum Certainty;
  for (const Certainty Level : {Exact, Estimate, LowerBound, Unknown})
    if (Name == certaintyName(Level))
      return Level;
  return std::nullopt;
}

bool ClassLayout::assumes(Assumption::Form Kind) const {
  return any_of(Assumptions,
                [&](const Assumption *Guess) { return Guess->Kind == Kind; });
}

Certainty ClassLayout::judgedLevel() const {
  if (!isComplete(Level))
    return Level;
  return System ? Certainty::LowerBound : Certainty::Exact;
}

static auto sortKey(const UnitFacts &Unit) {
  return std::tie(Unit.IsBinary, Unit.File, Unit.Product, Unit.FlagsHash,
                  Unit.Triple);
}

/// The inputs that can meet in one process, each group in a fixed order.
static auto groupByMachine(ArrayRef<LinkInput> Inputs) {
  std::map<TargetKey, std::vector<const LinkInput *>> Groups;
  for (const LinkInput &Input : Inputs) {
    const UnitFacts &Unit = *Input.Unit;
    // A file that could not be read may not say what it was built for.
    if (Unit.Triple.empty() && Unit.Classes.empty())
      continue;
    Groups[TargetKey::of(Unit)].push_back(&Input);
  }
  const auto Key = [](const LinkInput *Input) {
    return std::pair(sortKey(*Input->Unit), Input);
  };
  for (auto &Group : make_second_range(Groups))
    std::ranges::sort(Group, {}, Key);
  return Groups;
}

static bool onlySuppliesSuperclasses(const LinkInput *Input) {
  return Input->Unit->IsBinary && Input->Use == LinkInput::Role::Superclasses;
}

/// Warns of a library that would cure a lower bound, had it the right slice.
static void noteMissingSlices(ArrayRef<const UnitFacts *> Unused,
                              Program &Linked) {
  if (Unused.empty())
    return;
  DenseMap<StringRef, const Machine *> Wanted;
  for (const OutsideClass &Class : Linked.Outside)
    if (!Class.Size)
      Wanted.try_emplace(Class.Name, Class.Target);
  for (const UnitFacts *Unit : Unused)
    for (const ClassFacts &Class : Unit->Classes)
      if (const Machine *Target = Wanted.lookup(Class.Name))
        Linked.Problems.push_back({Severity::Warning,
                                   {Unit->File},
                                   "has superclass " + Class.Name +
                                       ", but not for " + Target->archName() +
                                       " " + Target->platformName()});
}

static std::vector<const OmittedClass *> omittedClasses(const Program &Linked) {
  std::vector<const OmittedClass *> Omitted;
  for (const LinkInput &Input : Linked.Inputs)
    if (Input.Use != LinkInput::Role::Superclasses)
      append_range(Omitted, make_pointer_range(Input.Unit->Omitted));
  if (Omitted.empty())
    return {};
  DenseSet<StringRef> Accounted;
  for (const ClassLayout &Class : Linked.Layouts)
    if (Class.Facts->HasImplementation)
      Accounted.insert(Class.Facts->Name);
  // Of several with one name, one that a guess removed says the most.
  std::ranges::sort(Omitted, {}, [](const OmittedClass *Class) {
    return std::tuple(StringRef(Class->Name), !Class->Guess, Class->Where);
  });
  erase_if(Omitted, [&](const OmittedClass *Class) {
    return !Accounted.insert(Class->Name).second;
  });
  return Omitted;
}

static bool haveSameResult(const ClassLayout &A, const ClassLayout &B) {
  const auto Figures = [](const ClassLayout &Class) {
    return std::tie(static_cast<const ClassFlags &>(Class), Class.Level,
                    Class.Size, Class.Slide, Class.Facts->Superclass,
                    Class.Facts->InstanceStart, Class.Target->Objc4,
                    Class.Target->Malloc);
  };
  const auto Placed = [](const IvarFacts &Ivar) {
    return std::tie(Ivar.Name, Ivar.OffsetInBits, Ivar.Size, Ivar.Alignment,
                    Ivar.BitWidth);
  };
  return Figures(A) == Figures(B) &&
         std::ranges::equal(A.Facts->Ivars, B.Facts->Ivars, {}, Placed, Placed);
}

void sortAndMerge(std::vector<const ClassLayout *> &Classes) {
  DenseMap<const Machine *, std::string> Archs;
  for (const ClassLayout *Class : Classes)
    if (!Archs.contains(Class->Target))
      Archs[Class->Target] = Class->Target->archName();
  const auto Key = [&](const ClassLayout *Class) {
    return std::tie(Class->Facts->Name, Archs.at(Class->Target),
                    Class->Facts->Where);
  };
  const auto Rank = [&](const ClassLayout *Class) {
    return std::tuple(Key(Class), sortKey(*Class->Unit), Class->Size.Unaligned);
  };
  // Names nearly always decide, and are much quicker to compare from an array.
  std::vector<std::pair<StringRef, const ClassLayout *>> Sorted;
  Sorted.reserve(Classes.size());
  for (const ClassLayout *Class : Classes)
    Sorted.emplace_back(Class->Facts->Name, Class);
  sort(Sorted, [&](const auto &A, const auto &B) {
    const int Order = A.first.compare(B.first);
    return Order ? Order < 0 : Rank(A.second) < Rank(B.second);
  });

  std::vector<const ClassLayout *> Merged;
  size_t RunStart = 0;
  for (const ClassLayout *Class : make_second_range(Sorted)) {
    if (Merged.empty() || Key(Merged.back()) != Key(Class))
      RunStart = Merged.size();
    if (none_of(drop_begin(Merged, RunStart), [&](const ClassLayout *Kept) {
          // A device and its simulator share a row; iOS and macOS do not.
          return Kept->Target->Triple.getOS() ==
                     Class->Target->Triple.getOS() &&
                 haveSameResult(*Kept, *Class);
        }))
      Merged.push_back(Class);
  }
  Classes = std::move(Merged);
}

/// Links the inputs once more without system sizes, if any was used.
static Error addPortableProgram(Program &Linked) {
  if (none_of(Linked.Layouts,
              [](const ClassLayout &Class) { return Class.System; }))
    return Error::success();
  LinkOptions Options = Linked.Options;
  Options.FindSystemClass = nullptr;
  Expected<Program> Portable = linkProgram(Linked.Inputs, std::move(Options));
  if (!Portable)
    return Portable.takeError();
  Linked.Portable = std::make_unique<Program>(std::move(*Portable));
  // The order in which classes are realized does not depend on their sizes.
  for (auto [Class, Twin] : zip_equal(Linked.Layouts, Linked.Portable->Layouts))
    Class.Portable = &Twin;
  return Error::success();
}

Expected<Program> linkProgram(std::vector<LinkInput> Inputs,
                              LinkOptions Options) {
  Program Linked;
  Linked.Inputs = std::move(Inputs);
  Linked.Options = std::move(Options);

  std::vector<const UnitFacts *> Unused;
  for (const auto &[Key, Group] : groupByMachine(Linked.Inputs)) {
    // The options need not suit the other slices of a universal library.
    if (all_of(Group, onlySuppliesSuperclasses)) {
      for (const LinkInput *Input : Group)
        Unused.push_back(Input->Unit.get());
      continue;
    }
    const UnitFacts &First = *Group.front()->Unit;
    Expected<Machine> Target = chooseMachine(Triple(First.Triple), First.Family,
                                             Linked.Options.Choice);
    if (!Target)
      return Target.takeError();
    Linked.Machines.push_back(std::move(*Target));
    if (Error Failure = linkHierarchy(Group, Linked.Machines.back(), Linked))
      return Failure;
  }
  if (Error Failure = checkMeasurements(Linked))
    return Failure;
  if (Error Failure = addPortableProgram(Linked))
    return Failure;
  noteSystemSizes(Linked);
  noteMissingSlices(Unused, Linked);
  sortAndMerge(Linked.Listed);
  Linked.Omitted = omittedClasses(Linked);

  for (const LinkInput &Input : Linked.Inputs)
    append_range(Linked.Problems, Input.Unit->Problems);
  sort(Linked.Problems, [](const Problem &A, const Problem &B) {
    return std::tie(A.Where, A) < std::tie(B.Where, B);
  });
  Linked.Problems.erase(llvm::unique(Linked.Problems), Linked.Problems.end());
  return Linked;
}

} // namespace objclayout
