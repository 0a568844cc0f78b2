// The sentence that an explanation opens with: could this class be smaller?

#include "advise/Advisor.h"
#include "explain/Parts.h"
#include "support/Plural.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {

static StringRef meansOf(AdviceStep::Form Kind) {
  switch (Kind) {
  case AdviceStep::Form::Reorder:
    return "rearranging its ivars";
  case AdviceStep::Form::RemoveUnused:
    return "removing what is unused";
  case AdviceStep::Form::NarrowEnum:
    return "narrowing an enum";
  case AdviceStep::Form::FoldBools:
    return "folding BOOLs into bits";
  }
  llvm_unreachable("unknown kind of step");
}

void explainAdvice(ClassExplanation &Explained, Advisor &Advised) {
  const ClassLayout &Class = *Explained.Class;
  Explained.Options = Advised.adviceFor(Class);
  if (Explained.Options.empty()) {
    const std::optional<uint64_t> Excess = bytesToSmallerClass(Class);
    if (!Excess)
      return;
    const std::optional<Obstacle> Reason =
        Advised.savings().reasonToLeave(Class);
    Explained.Summary =
        formatv("{0} It would have to lose {1} to be allocated less.",
                Reason ? "It gets no advice: " + Reason->Reason + " (" +
                             placeText(Reason->Where) + ")."
                       : "No safe way to shrink it was found.",
                counted(*Excess, "byte"));
    return;
  }
  const Advice &Safest = Explained.Options.front();
  SetVector<StringRef> Means;
  for (const AdviceStep &Step : Safest.Steps)
    Means.insert(meansOf(Step.Kind));
  Explained.Summary =
      Safest.knowsAllocation()
          ? formatv("It could take {0} bytes, by {1}.", Safest.To,
                    join(Means, " and "))
                .str()
          : formatv("Its ivars could take {0} bytes less, by {1}.",
                    Safest.bytes(), join(Means, " and "))
                .str();
}

} // namespace objclayout
