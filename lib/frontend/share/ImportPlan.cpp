#include "frontend/share/ImportPlan.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

/// Parsing this much takes about as long as a fork.
constexpr uint64_t WorthwhileBytes = 40'000;

SharedStep chooseSharedStep(const ImportGraph &Graph, ArrayRef<unsigned> Files,
                            const std::vector<bool> &Parsed,
                            function_ref<bool(unsigned, unsigned)> IsBlocked) {
  auto ForEachOpen = [&](unsigned File, auto Visit) {
    // A project header that comes after a blocked one may well import it.
    bool AfterBlocked = false;
    for (auto [Header, Nested] : Graph.OfFile[File]) {
      if (Parsed[Header])
        continue;
      if (IsBlocked(File, Header))
        AfterBlocked = true;
      else if (!AfterBlocked || Graph.Imports[Header].IsSystem)
        Visit(Header);
    }
  };
  std::vector<unsigned> Users(Graph.Imports.size());
  unsigned Best = 0;
  uint64_t BestSaving = 0;
  for (unsigned File : Files)
    ForEachOpen(File, [&](unsigned Header) {
      if (uint64_t Saving = Users[Header]++ * Graph.Imports[Header].Cost;
          Saving > BestSaving)
        std::tie(Best, BestSaving) = {Header, Saving};
    });
  if (!BestSaving)
    return {};

  SharedStep Step;
  std::ranges::fill(Users, 0);
  for (unsigned File : Files) {
    bool UsesBest = false;
    ForEachOpen(File, [&](unsigned Header) { UsesBest |= Header == Best; });
    if (UsesBest) {
      Step.Files.push_back(File);
      ForEachOpen(File, [&](unsigned Header) { ++Users[Header]; });
    }
  }
  uint64_t Cost = 0;
  unsigned Inside = 0;
  for (auto [Header, Nested] : reverse(Graph.OfFile[Step.Files.front()])) {
    bool IsOutermost = !Inside;
    Inside -= !IsOutermost;
    if (Users[Header] != Step.Files.size())
      continue;
    Step.Covered.push_back(Header);
    Cost += Graph.Imports[Header].Cost;
    if (IsOutermost) {
      Step.Imports.push_back(Header);
      Inside = Nested;
    }
  }
  return Cost * (Step.Files.size() - 1) < WorthwhileBytes ? SharedStep() : Step;
}

} // namespace objclayout
