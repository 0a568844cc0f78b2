// The rules that need no baseline.

#include "check/Rules.h"
#include "link/Placement.h"
#include "savings/Advice.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

/// A class with more moves than this is better left to `fix`.
constexpr size_t MaxMovesShown = 6;

static void addAdvice(Finding &Found, Savings &Saved) {
  for (Advice &Idea : adviceFor(*Found.Class, Saved))
    Found.Notes.push_back({std::move(Idea.Where), std::move(Idea.Message)});
}

static Finding paddingFinding(const ClassLayout &Class, uint64_t Size,
                              uint64_t Freed) {
  const StringRef Name = Class.Facts->Name;
  if (Class.judgedLevel() != Certainty::Exact)
    return findingFor(Rule::AvoidablePadding, Class, Freed,
                      "'" + Name + "' would be " + Twine(Freed) +
                          " bytes smaller with its ivars in another order");
  return findingFor(Rule::AvoidablePadding, Class, Freed,
                    "'" + Name + "' allocates " + Twine(Class.Size.Calloc) +
                        " bytes, but " +
                        Twine(sizesFor(*Class.Target, Size).Calloc) +
                        " would do with its ivars in another order");
}

static std::string paddingSummary(const ClassLayout &Class, uint64_t Size,
                                  uint64_t TightestSize) {
  const size_t Holes =
      count_if(ivarExtents(Class), std::mem_fn(&FieldExtent::holeSize));
  std::string Text = utostr(Holes) +
                     (Holes == 1 ? " hole takes " : " holes take ") +
                     utostr(Class.HoleBytes);
  if (Class.judgedLevel() != Certainty::Exact)
    Text += " bytes, beside " + utostr(Class.OwnBytes) + " of its own ivars";
  else
    Text += " of its " + utostr(Class.Size.Unaligned) +
            " bytes; this makes it " + utostr(Size);
  if (Class.judgedLevel() == Certainty::Exact && TightestSize < Size)
    Text += " (" + utostr(TightestSize) +
            " in the tightest order, which frees no more)";
  return Text;
}

void checkPadding(const ClassLayout &Class, Savings &Saved, Findings &Found) {
  const Saving *Best = Saved.of(Class);
  if (!Best)
    return;
  const uint64_t Size = Best->Size.Unaligned;
  Finding &Next = Found.emplace_back(paddingFinding(Class, Size, Best->Bytes));
  Next.Fix = Best->Edits;
  for (const Saving::Step &Step :
       ArrayRef(Best->Steps).take_front(MaxMovesShown))
    Next.Notes.push_back({Step.Where, Step.Text});
  if (Best->Steps.size() > MaxMovesShown)
    Next.Notes.push_back(
        {{},
         "and move " + utostr(Best->Steps.size() - MaxMovesShown) + " more"});
  Next.Notes.push_back(
      {{},
       paddingSummary(Class, Size, Best->TightestSize) +
           (Best->Edits.empty() ? "" : "; `objc-layout fix` makes the edit")});
  addAdvice(Next, Saved);
}

void checkBudget(const ClassLayout &Class, const Budget &Limit, Savings &Saved,
                 Findings &Found) {
  if (Class.Level == Certainty::Unknown || Class.Size.Calloc <= Limit.Bytes)
    return;
  const uint64_t Excess = Class.Size.Calloc - Limit.Bytes;
  Finding &Next = Found.emplace_back(
      findingFor(Rule::SizeBudget, Class, Excess,
                 "'" + Class.Facts->Name + "' allocates " +
                     (Class.Level == Certainty::Exact ? "" : "at least ") +
                     Twine(Class.Size.Calloc) + " bytes, " + Twine(Excess) +
                     " over its budget of " + Twine(Limit.Bytes)));
  Next.Notes.push_back(
      {Limit.Where, "it inherits " + utostr(Class.InheritedSize) +
                        " bytes, and adds " + utostr(Class.OwnBytes) +
                        " of ivars and " + utostr(Class.HoleBytes) +
                        " of holes; shrink it, or raise this budget"});
  // Otherwise the advice comes with the finding about padding.
  if (!Saved.of(Class))
    addAdvice(Next, Saved);
}

void checkAlignment(const ClassLayout &Class, Findings &Found) {
  const unsigned Given = Class.Target->objectAlignment();
  for (const IvarFacts &Ivar : Class.Facts->Ivars) {
    if (Ivar.PlacedAlignment <= Given || Ivar.Name.empty())
      continue;
    Finding &Next = Found.emplace_back(findingFor(
        Rule::OverAlignedIvar, Class, 0,
        "'" + Ivar.Name + "' in '" + Class.Facts->Name + "' needs " +
            Twine(Ivar.PlacedAlignment) +
            "-byte alignment, but +alloc promises only " + Twine(Given)));
    if (Ivar.Where.Line)
      Next.Where = Ivar.Where;
    Next.Subject = Ivar.Name;
    Next.Notes.push_back(
        {{},
         "it will be misaligned in some instances; keep a pointer to memory "
         "from posix_memalign instead, or lower the alignment"});
  }
}

void checkUnknown(const ClassLayout &Class, const Budget *Limit,
                  const BaselineClass *Entry, Findings &Found) {
  if (Class.Level != Certainty::Unknown)
    return;
  const Cause &Why = *Class.Why;
  const bool HadSize = Entry && Entry->Level != Certainty::Unknown;
  const StringRef Unchecked = Limit     ? ", so its budget cannot be checked"
                              : HadSize ? ", so it cannot be compared with "
                                          "the baseline"
                                        : "";
  Finding &Next = Found.emplace_back(
      findingFor(Rule::UnknownLayout, Class, 0,
                 "'" + Class.Facts->Name + "' could not be sized" + Unchecked +
                     ": " + Why.Reason));
  // Accepting the plain note must not excuse a budget that is set later.
  if (Limit)
    Next.Subject = "budget";
  if (Limit || HadSize)
    Next.Level = Severity::Error;
  if (!Why.Cure.empty() || !Why.Where.File.empty())
    Next.Notes.push_back(
        {Why.Where, Why.Cure.empty() ? "the cause is here" : Why.Cure});
}

void checkDuplicates(const Program &Linked, Findings &Found) {
  // A binary among the inputs was most likely built from the sources beside it.
  using Key = std::tuple<StringRef, const Machine *, StringRef, unsigned>;
  DenseMap<Key, SmallVector<const ClassLayout *, 1>> Definitions;
  auto KeyOf = [](const ClassLayout &Class) {
    return Key(Class.Facts->Name, Class.Target, Class.Unit->Product,
               Class.Unit->IsBinary);
  };
  Definitions.reserve(Linked.Layouts.size());
  for (const ClassLayout &Class : Linked.Layouts)
    if (Class.Facts->HasImplementation)
      Definitions[KeyOf(Class)].push_back(&Class);

  for (const ClassLayout *Class : Linked.Listed) {
    const auto Same = Definitions.find(KeyOf(*Class));
    if (!Class->Facts->HasImplementation || Same->second.size() < 2)
      continue;
    std::map<StringRef, const ClassLayout *> Others;
    for (const ClassLayout *Other : Same->second)
      if (Other->Unit->File != Class->Unit->File)
        Others.emplace(Other->Unit->File, Other);
    if (Others.empty())
      continue;
    Finding &Next = Found.emplace_back(
        findingFor(Rule::DuplicateClass, *Class, 0,
                   "'" + Class->Facts->Name + "' is implemented in both " +
                       placeText({Class->Unit->File}) + " and " +
                       placeText({Others.begin()->first.str()}) +
                       "; which one a program uses is undefined"));
    Next.Notes.push_back({Others.begin()->second->Facts->Where,
                          "rename one, or leave one out of the build"});
    if (Others.size() > 1)
      Next.Notes.push_back(
          {{}, utostr(Others.size() + 1) + " files implement it in all"});
    if (any_of(Same->second, [](const ClassLayout *Other) {
          return ignores(*Other, Rule::DuplicateClass);
        }))
      Found.pop_back();
    else // The first file to be listed speaks for all.
      Same->second.clear();
  }
}

} // namespace objclayout
