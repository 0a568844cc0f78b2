// How to make one class allocate less, as plain values.

#ifndef OBJCLAYOUT_ADVISE_ADVICE_H
#define OBJCLAYOUT_ADVISE_ADVICE_H

#include "advise/Instances.h"
#include "pack/Saving.h"

namespace objclayout {

struct AdviceStep {
  /// From the safest to the least safe.
  enum class Form { Reorder, RemoveUnused, NarrowEnum, FoldBools };

  Form Kind = Form::Reorder;
  /// The first ivar that it concerns.
  std::string Ivar;
  /// Where the edit is made.
  Place Where;
  std::string Edit; ///< "narrow 'Status' to uint8_t"
  std::string Cost; ///< "4 files use the type"; empty if there is none.

  /// "reorder", "remove-unused", "narrow-enum" or "fold-bools".
  llvm::StringRef kindName() const;
  std::string message() const {
    return Cost.empty() ? Edit : Edit + "; " + Cost;
  }
};

/// What an instance allocates before and after some steps.
struct Shrinkage {
  const ClassLayout *Class = nullptr;
  /// Under a system class that hides its ivars, these two are where the known
  /// ivars end, since the size class is not known.
  uint64_t From = 0, To = 0;

  uint64_t bytes() const { return From - To; }
  bool knowsAllocation() const {
    return Class->withoutSystemSizes().judgedLevel() == Certainty::Exact;
  }
};

/// The steps that take a class from what it is now to one smaller size class.
struct Advice : Shrinkage {
  std::vector<AdviceStep> Steps;
  /// 0 for the safest advice on the class. Each further one frees more.
  unsigned Depth = 0;
  /// Of the class or, if they say more, of a subclass that shrinks with it.
  Instances Count;
  /// The subclasses that allocate less as well. None grows.
  std::vector<Shrinkage> Subclasses;
  /// The other builds of the class for which all of this holds too.
  Builds AlsoFor;
  /// Its bytes, and the subclasses', times Instances::Weight.
  uint64_t WeightedBytes = 0;

  /// "64 to 48 bytes", or "16 bytes smaller".
  std::string gainText() const;
};

} // namespace objclayout

#endif
