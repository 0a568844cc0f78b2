// The rule size-growth. Every class that grew is traced to the class that was
// changed, which gets one finding however many subclasses pay for it.

#include "check/Rules.h"
#include "support/Plural.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr size_t MaxNamesShown = 3;

struct IvarChange {
  const IvarFacts *Ivar = nullptr;
  uint64_t OldBits = 0, NewBits = 0;
  size_t Position = 0;
  bool IsNew = false;

  std::string text() const;
};

/// What the change to one class costs.
struct Bill {
  /// Whether any class is over the tolerance.
  bool IsDue = false;
  /// Of the class itself, and of the subclass that grew most.
  uint64_t OwnGrowth = 0, LargestGrowth = 0;
  std::vector<StringRef> Subclasses;
};

} // namespace

static std::string sizeText(uint64_t Bits) {
  return Bits % 8 ? counted(Bits, "bit") : counted(Bits / 8, "byte");
}

std::string IvarChange::text() const {
  if (IsNew)
    return "'" + Ivar->Name + "' (" + sizeText(NewBits) + ") was added";
  return "'" + Ivar->Name + "' grew from " + sizeText(OldBits) + " to " +
         sizeText(NewBits);
}

/// The ivars that were added or enlarged, the largest change first.
static std::vector<IvarChange> changedIvars(const ClassFacts &Facts,
                                            ArrayRef<BaselineIvar> OldIvars) {
  StringMap<IvarChange> Old;
  for (auto [Position, Ivar] : enumerate(OldIvars))
    Old.try_emplace(Ivar.Name, IvarChange{nullptr, Ivar.Bits, 0, Position});
  std::vector<IvarChange> Changes;
  size_t Position = 0;
  for (const IvarFacts &Ivar : Facts.Ivars) {
    if (Ivar.Name.empty())
      continue;
    const IvarChange Change{&Ivar, Old.lookup(Ivar.Name).OldBits,
                            Ivar.endInBits() - Ivar.OffsetInBits, Position++,
                            !Old.erase(Ivar.Name)};
    if (Change.NewBits > Change.OldBits)
      Changes.push_back(Change);
  }
  // One that took the place and size of another was probably just renamed.
  DenseSet<std::pair<size_t, uint64_t>> Vacated;
  for (const auto &Gone : Old)
    Vacated.insert({Gone.second.Position, Gone.second.OldBits});
  erase_if(Changes, [&](const IvarChange &Change) {
    return Change.IsNew && Vacated.contains({Change.Position, Change.NewBits});
  });
  sort(Changes, [](const IvarChange &A, const IvarChange &B) {
    return std::pair(B.NewBits - B.OldBits, A.Position) <
           std::pair(A.NewBits - A.OldBits, B.Position);
  });
  return Changes;
}

static bool areExact(const ClassLayout &Class, const BaselineClass &Old) {
  return Class.Level == Certainty::Exact && Old.Level == Certainty::Exact;
}

/// The figure that the rule compares, then and now. A lower bound that is above
/// an exact allocation is growth too.
static std::pair<uint64_t, uint64_t> figures(const ClassLayout &Class,
                                             const BaselineClass &Old) {
  if (areExact(Class, Old) ||
      (Old.Level == Certainty::Exact && Class.Size.Calloc > Old.Allocation))
    return {Old.Allocation, Class.Size.Calloc};
  return {Old.OwnBytes, Class.OwnBytes};
}

/// Whether a class that was edited would have been spared had only its
/// superclass changed, or would have grown had only it.
static bool grewByItself(const ClassLayout &Class, const BaselineClass &Old) {
  if (!areExact(Class, Old))
    return Class.OwnBytes > Old.OwnBytes;
  if (Class.InheritedSize <= Old.Inherited)
    return true;
  const uint64_t Inherited = Class.InheritedSize - Old.Inherited;
  auto IsLarger = [&](uint64_t Size) {
    return sizesFor(*Class.Target, Size).Calloc > Old.Allocation;
  };
  return IsLarger(Class.Size.Unaligned - Inherited) ||
         (Class.Size.Unaligned > Old.Unaligned + Inherited &&
          !IsLarger(Old.Unaligned + Inherited));
}

static std::string causeOf(const ClassLayout &Class, const BaselineClass &Old,
                           ArrayRef<IvarChange> Changes) {
  const std::string &Super = Class.Facts->Superclass;
  if (Super != Old.Superclass && Class.InheritedSize > Old.Inherited)
    return "its superclass changed from '" + Old.Superclass + "' to '" + Super +
           "'";
  if (!Changes.empty())
    return Changes[0].text();
  if (Class.InheritedSize > Old.Inherited)
    return "its superclass '" + Super + "' grew from " + utostr(Old.Inherited) +
           " to " + utostr(Class.InheritedSize) + " bytes";
  return "its ivars are laid out with more padding";
}

static std::string subclassList(std::vector<StringRef> Names) {
  sort(Names);
  std::string Text = join(ArrayRef(Names).take_front(MaxNamesShown), ", ");
  if (Names.size() > MaxNamesShown)
    Text += " and " + utostr(Names.size() - MaxNamesShown) + " more";
  return Text;
}

static Finding growthFinding(const ClassLayout &Class, const BaselineClass &Old,
                             const Bill &Cost) {
  auto [Before, After] = figures(Class, Old);
  std::string Text = "'" + Class.Facts->Name + "' ";
  if (!Cost.OwnGrowth)
    Text += "grew from " + utostr(Old.Unaligned) + " to " +
            utostr(Class.Size.Unaligned) + " bytes";
  else if (After == Class.Size.Calloc && Old.Level == Certainty::Exact)
    Text += "now allocates " +
            std::string(Class.Level == Certainty::Exact ? "" : "at least ") +
            utostr(After) + " bytes, up from " + utostr(Before) + ",";
  else
    Text += "now has " + utostr(After) + " bytes of its own, up from " +
            utostr(Before) + ",";
  const std::vector<IvarChange> Changes = changedIvars(*Class.Facts, Old.Ivars);
  Text += " because " + causeOf(Class, Old, Changes);
  if (const size_t Count = Cost.Subclasses.size())
    Text += "; " + utostr(Count) +
            (Count == 1 ? " subclass pays" : " subclasses pay") +
            " for it: " + subclassList(Cost.Subclasses);

  Finding Found =
      findingFor(Rule::SizeGrowth, Class,
                 Cost.OwnGrowth ? Cost.OwnGrowth : Cost.LargestGrowth, Text);
  for (const IvarChange &Change : ArrayRef(Changes).take_front(MaxNamesShown))
    if (!StringRef(Text).contains(Change.text()))
      Found.Notes.push_back({Change.Ivar->Where, "also, " + Change.text()});
    else if (Change.Ivar->Where.Line)
      Found.Where = Change.Ivar->Where;
  Found.Notes.push_back(
      {{}, "if the growth is intended, accept it with --update-baseline"});
  return Found;
}

Growth checkGrowth(const Program &Linked, const BaselineMatches &Entries,
                   const Tolerance &Allowed) {
  // For each class, the one whose change made it larger.
  DenseMap<const ClassLayout *, const ClassLayout *> Culprits;
  MapVector<const ClassLayout *, Bill> Bills;
  std::vector<const ClassLayout *> Unedited;
  for (const ClassLayout &Class : Linked.Layouts) {
    const ClassLayout *Culprit = Culprits.lookup(Class.Super);
    const BaselineClass *Old = Entries.lookup(&Class);
    if (!Old || Old->Level == Certainty::Unknown ||
        Class.Level == Certainty::Unknown) {
      Culprits[&Class] = Culprit;
      continue;
    }
    const auto [Before, After] = figures(Class, *Old);
    const bool IsLarger =
        Class.Size.Unaligned > Old->Unaligned || After > Before;
    if (Culprit && !Old->isEdited(Class))
      Unedited.push_back(&Class);
    else if (IsLarger && (!Culprit || grewByItself(Class, *Old)))
      Culprit = &Class;
    Culprits[&Class] = Culprit;
    if (!IsLarger || ignores(Class, Rule::SizeGrowth))
      continue;

    Bill &Cost = Bills[Culprit];
    const uint64_t Grown = After - std::min(Before, After);
    Cost.IsDue |= !Allowed.allows(Before, After);
    if (Culprit == &Class)
      Cost.OwnGrowth = Grown;
    else if (Grown || !areExact(Class, *Old))
      Cost.Subclasses.push_back(Class.Facts->Name);
    Cost.LargestGrowth = std::max(Cost.LargestGrowth, Grown);
  }

  Growth Result;
  Bills.remove_if([](const auto &Entry) {
    return !Entry.second.IsDue || ignores(*Entry.first, Rule::SizeGrowth);
  });
  for (const auto &[Class, Cost] : Bills)
    Result.Found.push_back(growthFinding(*Class, *Entries.at(Class), Cost));
  for (const ClassLayout *Class : Unedited)
    if (Bills.contains(Culprits.lookup(Class)))
      Result.Bystanders.insert(Class);
  return Result;
}

} // namespace objclayout
