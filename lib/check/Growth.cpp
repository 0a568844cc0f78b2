// The rule size-growth. Every class that grew is traced to the class that was
// changed, which gets one finding however many subclasses pay for it.
//
// Two exact classes are compared by their allocations. Under a superclass that
// hides its ivars no allocation is known, so the bytes that are known are
// compared, in whole words: an ivar that fits in padding costs nothing whatever
// the superclass hides.

#include "advise/Members.h"
#include "check/Rules.h"
#include "support/Plural.h"
#include "support/Spelling.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr size_t MaxIvarsShown = 3;

struct GrownIvar {
  const IvarFacts *Ivar = nullptr;
  uint64_t OldBits = 0, NewBits = 0;
  size_t Position = 0;
  bool IsNew = false;

  std::string text() const;
};

/// The figure that the rule compares, then and now.
struct SizeChange {
  uint64_t Before = 0, After = 0;
  bool IsAllocation = false;

  uint64_t growth() const { return After - std::min(Before, After); }
};

/// What the change to one class costs it and its subclasses.
struct GrowthCost {
  /// None while every class is within the tolerance.
  std::optional<Severity> Level;
  /// Of the class itself, and of the subclass that grew most.
  uint64_t OwnGrowth = 0, LargestGrowth = 0;
  std::vector<StringRef> Subclasses;
};

} // namespace

static std::string sizeText(uint64_t Bits) {
  return Bits % 8 ? counted(Bits, "bit") : counted(Bits / 8, "byte");
}

std::string GrownIvar::text() const {
  if (IsNew)
    return "'" + Ivar->Name + "' (" + sizeText(NewBits) + ") was added";
  return "'" + Ivar->Name + "' grew from " + sizeText(OldBits) + " to " +
         sizeText(NewBits);
}

/// The ivars that were added or enlarged, the largest change first.
static std::vector<GrownIvar> grownIvars(const ClassFacts &Facts,
                                         ArrayRef<BaselineIvar> OldIvars) {
  StringMap<GrownIvar> Old;
  for (auto [Position, Ivar] : enumerate(OldIvars))
    Old.try_emplace(Ivar.Name, GrownIvar{nullptr, Ivar.Bits, 0, Position});
  std::vector<GrownIvar> Grown;
  size_t Position = 0;
  for (const IvarFacts &Ivar : Facts.Ivars) {
    if (Ivar.Name.empty())
      continue;
    const GrownIvar Change{&Ivar, Old.lookup(Ivar.Name).OldBits, bitsOf(Ivar),
                           Position++, !Old.erase(Ivar.Name)};
    if (Change.NewBits > Change.OldBits)
      Grown.push_back(Change);
  }
  // One that took the place and size of another was probably just renamed.
  DenseSet<std::pair<size_t, uint64_t>> Vacated;
  for (const auto &Gone : Old)
    Vacated.insert({Gone.second.Position, Gone.second.OldBits});
  erase_if(Grown, [&](const GrownIvar &Change) {
    return Change.IsNew && Vacated.contains({Change.Position, Change.NewBits});
  });
  sort(Grown, [](const GrownIvar &A, const GrownIvar &B) {
    return std::pair(B.NewBits - B.OldBits, A.Position) <
           std::pair(A.NewBits - A.OldBits, B.Position);
  });
  return Grown;
}

static bool areExact(const ClassLayout &Class, const BaselineClass &Old) {
  return Class.judgedLevel() == Certainty::Exact &&
         Old.Level == Certainty::Exact;
}

/// The words that the class itself adds to its superclass.
static SizeChange ownChange(const ClassLayout &Class,
                            const BaselineClass &Old) {
  const unsigned Word = Class.Target->pointerSize();
  auto Added = [&](uint64_t Inherited, uint64_t Unaligned) {
    return alignTo(std::max(Unaligned, Inherited), Word) -
           alignTo(Inherited, Word);
  };
  const uint64_t After = Added(Class.InheritedSize, Class.Size.Unaligned);
  // The same ivars can take a word more or less after another superclass size.
  const bool IsOnlyShifted = Class.InheritedSize != Old.Inherited &&
                             baselineIvars(*Class.Facts) == Old.Ivars;
  return {IsOnlyShifted ? After : Added(Old.Inherited, Old.Unaligned), After};
}

static bool descendsFrom(const ClassLayout &Class, StringRef Name) {
  for (const ClassLayout *Up = Class.Super; Up; Up = Up->Super)
    if (Up->Facts->Name == Name)
      return true;
  return false;
}

static SizeChange sizeChange(const ClassLayout &Class,
                             const BaselineClass &Old) {
  // A lower bound that is above an exact allocation is growth too.
  if (areExact(Class, Old) ||
      (Old.Level == Certainty::Exact && Class.Size.Calloc > Old.Allocation))
    return {Old.Allocation, Class.Size.Calloc, /*IsAllocation=*/true};
  const SizeChange Own = ownChange(Class, Old);
  if (Old.Level == Certainty::Exact)
    return Own;

  const unsigned Word = Class.Target->pointerSize();
  const SizeChange Known{
      Old.KnownBytes.value_or(
          alignTo(std::max<uint64_t>(Old.Unaligned, Word), Word) - Word),
      knownBytes(Class)};
  if (Old.KnownBytes && Class.judgedLevel() != Certainty::Exact &&
      Old.HiddenSuperclass == Class.HiddenSuperclass)
    return Known;
  // Ivars that were hidden and can now be seen are no growth. Version 1 does
  // not say which were hidden, so only a new superclass can be trusted there.
  const bool HasNewAncestors = Old.KnownBytes
                                   ? !descendsFrom(Class, Old.HiddenSuperclass)
                                   : Class.Facts->Superclass != Old.Superclass;
  return HasNewAncestors && Known.growth() > Own.growth() ? Known : Own;
}

/// Whether the class's own edit, and not only its superclass's growth, raised
/// its allocation.
static bool grewByItself(const ClassLayout &Class, const BaselineClass &Old) {
  if (!areExact(Class, Old))
    return ownChange(Class, Old).growth();
  if (Class.InheritedSize <= Old.Inherited)
    return true;
  const uint64_t Inherited = Class.InheritedSize - Old.Inherited;
  auto AllocatesMore = [&](uint64_t Size) {
    return sizesFor(*Class.Target, Size).Calloc > Old.Allocation;
  };
  const bool EditAloneCosts = AllocatesMore(Class.Size.Unaligned - Inherited);
  const bool SuperclassAloneCosts = AllocatesMore(Old.Unaligned + Inherited);
  const bool EditAddsBytes = Class.Size.Unaligned > Old.Unaligned + Inherited;
  return EditAloneCosts || (EditAddsBytes && !SuperclassAloneCosts);
}

/// Goes by the names of the ancestors outside the inputs, such as UIView,
/// NSWindowController and NSCell.
static bool isViewOrController(const ClassLayout &Class) {
  for (const OutsideClass *Up = firstOutsideAncestor(Class); Up;
       Up = Up->OutsideSuper)
    for (StringRef Ending : {"Responder", "View", "Controller", "Cell"})
      if (StringRef(Up->Name).ends_with(Ending))
        return true;
  return false;
}

static std::optional<Severity> severityOf(const ClassLayout &Class,
                                          SizeChange Change,
                                          const Config &Settings) {
  if (Settings.Growth.allows(Change.Before, Change.After))
    return std::nullopt;
  const bool IsTolerated =
      !Change.IsAllocation && isViewOrController(Class) &&
      Settings.ViewGrowth.allows(Change.Before, Change.After);
  return IsTolerated ? Severity::Note : Severity::Error;
}

static std::string causeOf(const ClassLayout &Class, const BaselineClass &Old,
                           ArrayRef<GrownIvar> Grown) {
  const std::string &Super = Class.Facts->Superclass;
  if (Super != Old.Superclass && Class.InheritedSize > Old.Inherited)
    return "its superclass changed from '" + Old.Superclass + "' to '" + Super +
           "'";
  if (!Grown.empty())
    return Grown[0].text();
  if (Class.InheritedSize > Old.Inherited)
    return "its superclass '" + Super + "' grew from " + utostr(Old.Inherited) +
           " to " + utostr(Class.InheritedSize) + " bytes";
  return "its ivars are laid out with more padding";
}

static std::string describeGrowth(const ClassLayout &Class,
                                  const BaselineClass &Old) {
  const SizeChange Change = sizeChange(Class, Old);
  if (!Change.growth())
    return "grew from " + utostr(Old.Unaligned) + " to " +
           utostr(Class.Size.Unaligned) + " bytes";
  if (!Change.IsAllocation)
    return "grew by " + utostr(Change.growth()) + " bytes";
  const std::string Bound = isComplete(Class.Level) ? "" : "at least ";
  return "now allocates " + Bound + utostr(Change.After) + " bytes, up from " +
         utostr(Change.Before) + ",";
}

static Finding growthFinding(const ClassLayout &Class, const BaselineClass &Old,
                             GrowthCost &Cost, const Config &Settings) {
  const std::vector<GrownIvar> Grown = grownIvars(*Class.Facts, Old.Ivars);
  std::string Text = "'" + Class.Facts->Name + "' ";
  if (Old.Name != Class.Facts->Name)
    Text += "(renamed from '" + Old.Name + "') ";
  Text += describeGrowth(Class, Old) + " because " + causeOf(Class, Old, Grown);
  sort(Cost.Subclasses);
  if (const size_t Count = Cost.Subclasses.size())
    Text += "; " + counted(Count, "subclass") +
            (Count == 1 ? " pays" : " pay") +
            " for it: " + someOf(Cost.Subclasses);
  if (Cost.Level == Severity::Note)
    Text += "; a view or controller may grow by " + Settings.ViewGrowth.text();

  Finding Result =
      findingFor(Rule::SizeGrowth, Class,
                 Cost.OwnGrowth ? Cost.OwnGrowth : Cost.LargestGrowth, Text);
  if (Cost.Level == Severity::Note)
    Result.fixLevel(Severity::Note);
  for (const GrownIvar &Change : ArrayRef(Grown).take_front(MaxIvarsShown))
    if (!StringRef(Text).contains(Change.text()))
      Result.Notes.push_back({Change.Ivar->Where, "also, " + Change.text()});
    else if (Change.Ivar->Where.Line)
      Result.Where = Change.Ivar->Where;
  Result.Notes.push_back(
      {{}, "if the growth is intended, accept it with --update-baseline"});
  return Result;
}

Growth checkGrowth(const Program &Linked, const Inventory &Taken,
                   const Config &Settings) {
  // For each class, the one whose change made it larger.
  DenseMap<const ClassLayout *, const ClassLayout *> Causes;
  MapVector<const ClassLayout *, GrowthCost> Costs;
  Growth Result;
  for (const ClassLayout &Class : Linked.Layouts) {
    const ClassLayout *Inherited = Causes.lookup(Class.Super);
    const ClassLayout *&Cause = Causes[&Class] = Inherited;
    const BaselineClass *Old = Taken.Entries.lookup(&Class);
    // A comment excuses its own class, but not what the subclasses then pay.
    if (!Old || !canCompare(Class, *Old) || ignores(Class, Rule::SizeGrowth))
      continue;
    const SizeChange Change = sizeChange(Class, *Old);
    const bool IsLarger =
        Change.growth() || Class.Size.Unaligned > Old->Unaligned;
    if (Cause && !Old->isEdited(Class))
      Result.UnchangedSubclasses[&Class] = Cause;
    else if (IsLarger && (!Cause || grewByItself(Class, *Old)))
      Cause = &Class;
    if (!IsLarger)
      continue;

    GrowthCost &Cost = Costs[Cause];
    Cost.Level = std::max(Cost.Level, severityOf(Class, Change, Settings));
    if (Cause == &Class)
      Cost.OwnGrowth = Change.growth();
    else if (Change.growth())
      Cost.Subclasses.push_back(Class.Facts->Name);
    Cost.LargestGrowth = std::max(Cost.LargestGrowth, Change.growth());
  }
  for (auto &[Class, Cost] : Costs)
    if (Cost.Level)
      Result.Findings.push_back(
          growthFinding(*Class, *Taken.Entries.at(Class), Cost, Settings));
  return Result;
}

} // namespace objclayout
