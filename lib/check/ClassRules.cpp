// The rules that look at one class at a time.

#include "check/Rules.h"
#include "link/Placement.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

/// A class with more moves than this is better left to `fix`.
constexpr size_t MaxMovesShown = 6;

/// What the last of \p Options takes besides another order.
static void addAdvice(Finding &What, ArrayRef<Advice> Options) {
  if (Options.empty())
    return;
  const Advice &Option = Options.back();
  const std::string Aim = Option.knowsAllocation()
                              ? "to reach " + utostr(Option.To)
                              : "to save " + utostr(Option.bytes());
  for (const AdviceStep &Step : Option.Steps)
    if (Step.Kind != AdviceStep::Form::Reorder)
      What.Notes.push_back(
          {Step.Where, Aim + " bytes, " + Step.message(), /*IsAdvice=*/true});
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

void checkPadding(const ClassLayout &Class, Advisor &Advised,
                  FindingList &Into) {
  const Saving *Best = Advised.savings().of(Class);
  if (!Best)
    return;
  const uint64_t Size = Best->Size.Unaligned;
  Finding &Next = Into.emplace_back(paddingFinding(Class, Size, Best->Bytes));
  Next.Fix = Best->Edits;
  const std::vector<Advice> Options =
      Advised.adviceFor(Class, Advisor::Extent::FirstChange);
  const Instances &Count = Options.front().Count;
  const bool IsSingle = Count.Kind == Instances::Count::One;
  if (Next.Fix.empty() || IsSingle)
    Next.fixLevel(Severity::Note);
  if (IsSingle)
    Next.Notes.push_back({{}, "it matters little, as " + Count.Evidence});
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
  addAdvice(Next, Options);
  for (Finding::Note &Note : Next.Notes)
    Note.IsAdvice = true;
}

void checkBudget(const ClassLayout &Class, const Budget &Limit,
                 Advisor &Advised, FindingList &Into) {
  if (Class.Level == Certainty::Unknown || Class.Size.Calloc <= Limit.Bytes)
    return;
  const uint64_t Excess = Class.Size.Calloc - Limit.Bytes;
  Finding &Next = Into.emplace_back(
      findingFor(Rule::SizeBudget, Class, Excess,
                 "'" + Class.Facts->Name + "' allocates " +
                     (isComplete(Class.Level) ? "" : "at least ") +
                     Twine(Class.Size.Calloc) + " bytes, " + Twine(Excess) +
                     " over its budget of " + Twine(Limit.Bytes)));
  Next.Notes.push_back(
      {Limit.Where, "it inherits " + utostr(Class.InheritedSize) +
                        " bytes, and adds " + utostr(Class.OwnBytes) +
                        " of ivars and " + utostr(Class.HoleBytes) +
                        " of holes; shrink it, or raise this budget"});
  // Otherwise the advice comes with the finding about padding.
  if (!Advised.savings().of(Class))
    addAdvice(Next, Advised.adviceFor(Class, Advisor::Extent::FirstChange));
}

void checkAlignment(const ClassLayout &Class, FindingList &Into) {
  const unsigned Given = Class.Target->objectAlignment();
  for (const IvarFacts &Ivar : Class.Facts->Ivars) {
    if (Ivar.PlacedAlignment <= Given || Ivar.Name.empty())
      continue;
    Finding &Next = Into.emplace_back(findingFor(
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
                  const BaselineClass *Entry, FindingList &Into) {
  // Without its @implementation a class has a size, but not the one to check.
  const bool IsUnchecked = !Class.Facts->HasImplementation &&
                           (Limit || (Entry && !canCompare(Class, *Entry)));
  if (Class.Level != Certainty::Unknown && !IsUnchecked)
    return;
  const Cause Why = Class.Level == Certainty::Unknown
                        ? *Class.Why
                        : Cause{"its @implementation is not in the inputs",
                                {},
                                "add the file that implements it"};
  const bool HadSize = Entry && Entry->Level != Certainty::Unknown;
  const StringRef Unchecked = Limit     ? ", so its budget cannot be checked"
                              : HadSize ? ", so it cannot be compared with "
                                          "the baseline"
                                        : "";
  Finding &Next = Into.emplace_back(
      findingFor(Rule::UnknownLayout, Class, 0,
                 "'" + Class.Facts->Name +
                     (isMissing(Class) ? "' has dropped out of the check"
                                       : "' could not be sized") +
                     Unchecked + ": " + Why.Reason));
  // Accepting the plain note must not excuse a budget that is set later.
  Next.Subject = Limit ? "budget" : "";
  if (isMissing(Class))
    Next.Subject += Limit ? " missing" : "missing";
  // Short of turning the rule off, nothing excuses a limit that went unchecked.
  if (Limit || HadSize)
    Next.fixLevel(Severity::Error);
  // A subclass's reason ends with that of its unknown superclass.
  const auto [Own, Inherited] = StringRef(Why.Reason).rsplit("unknown: ");
  Next.SharedCause = ((Inherited.empty() ? Own : Inherited) + Why.Cure).str();
  if (!Why.Cure.empty() || !Why.Where.File.empty())
    Next.Notes.push_back(
        {Why.Where, Why.Cure.empty() ? "the cause is here" : Why.Cure});
  if (isMissing(Class))
    Next.Notes.push_back(
        {{}, "if that is intended, accept it with --update-baseline"});
}

} // namespace objclayout
