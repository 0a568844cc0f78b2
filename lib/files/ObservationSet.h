// Numbers observations, so that many results can refer to the same one.

#ifndef OBJCLAYOUT_FILES_OBSERVATIONSET_H
#define OBJCLAYOUT_FILES_OBSERVATIONSET_H

#include "files/Observation.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace objclayout {

class ObservationSet {
public:
  /// The number of an equal observation, but for its stamp, or a new one.
  unsigned add(Observation Seen) {
    auto &Same = ByPath[Seen.Path];
    for (unsigned Index : Same)
      if (All[Index].Kind == Seen.Kind && All[Index].Hash == Seen.Hash) {
        All[Index].IsByName &= Seen.IsByName;
        return Index;
      }
    Same.push_back(All.size());
    All.push_back(std::move(Seen));
    return Same.back();
  }

  std::vector<Observation> take() { return std::move(All); }

private:
  std::vector<Observation> All;
  llvm::StringMap<llvm::SmallVector<unsigned, 2>> ByPath;
};

} // namespace objclayout

#endif
