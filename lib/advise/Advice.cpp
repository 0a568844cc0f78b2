#include "advise/Advice.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {

StringRef AdviceStep::kindName() const {
  switch (Kind) {
  case Form::Reorder:
    return "reorder";
  case Form::RemoveUnused:
    return "remove-unused";
  case Form::NarrowEnum:
    return "narrow-enum";
  case Form::FoldBools:
    return "fold-bools";
  }
  llvm_unreachable("unknown kind of step");
}

std::string Advice::gainText() const {
  return knowsAllocation() ? formatv("{0} to {1} bytes", From, To).str()
                           : formatv("{0} bytes smaller", bytes()).str();
}

} // namespace objclayout
