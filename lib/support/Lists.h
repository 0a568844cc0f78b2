// Two ways to order a list.

#ifndef OBJCLAYOUT_SUPPORT_LISTS_H
#define OBJCLAYOUT_SUPPORT_LISTS_H

#include "llvm/ADT/STLExtras.h"
#include <vector>

namespace objclayout {

template <typename T> void sortUnique(std::vector<T> &Values) {
  llvm::sort(Values);
  Values.erase(llvm::unique(Values), Values.end());
}

/// std::stable_partition, which libstdc++ 12 cannot compile without a warning.
template <typename T, typename Predicate>
void moveToFront(std::vector<T> &Values, Predicate GoesFirst) {
  std::vector<T> Rest;
  llvm::copy_if(Values, std::back_inserter(Rest), std::not_fn(GoesFirst));
  llvm::erase_if(Values, std::not_fn(GoesFirst));
  llvm::append_range(Values, Rest);
}

} // namespace objclayout

#endif
