#include "check/Inventory.h"

using namespace llvm;

namespace objclayout {

/// Whether the run knows less about the class than its entry does, for want of
/// a header, the @implementation or the superclass.
static bool knowsLess(const ClassLayout &Class, const BaselineClass &Entry,
                      const CheckScope &Scope) {
  if (Class.Level == Certainty::Unknown)
    return true;
  return !Scope.IsWholeDatabase &&
         (!Class.Facts->HasImplementation ||
          (Class.judgedLevel() > Entry.Level && !Entry.isEdited(Class)));
}

Baseline updateBaseline(const Baseline &Old, const Inventory &Taken,
                        ArrayRef<Finding> Findings, const CheckScope &Scope) {
  DenseMap<const ClassLayout *, SmallVector<const Finding *, 1>> ByClass;
  for (const Finding &What : Findings)
    ByClass[What.Class].push_back(&What);

  Baseline New{Old.File, Old.WorkingDirectory};
  for (const ClassLayout *Class : Taken.Classes) {
    const BaselineClass *Previous = Taken.Entries.lookup(Class);
    BaselineClass Entry = Previous && knowsLess(*Class, *Previous, Scope)
                              ? *Previous
                              : Old.entryFor(*Class);
    Entry.Name = Class->Facts->Name;
    if (Class->Facts->HasImplementation)
      Entry.File = Old.storedPath(Class->Unit->File);
    for (const Finding *What : ByClass.lookup(Class))
      Entry.accept(*What);
    New.Targets[baselineKey(*Class->Target)].push_back(std::move(Entry));
  }
  for (const auto &[Target, Entries] : Old.Targets)
    for (const BaselineClass &Entry : Entries)
      if (!Taken.Outdated.contains(&Entry))
        New.Targets[Target].push_back(Entry);
  for (std::vector<BaselineClass> &Entries : make_second_range(New.Targets)) {
    sort(Entries);
    Entries.erase(unique(Entries), Entries.end());
  }
  return New;
}

} // namespace objclayout
