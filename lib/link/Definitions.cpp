#include "link/Definitions.h"
#include "support/FileKinds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

Definitions::Definitions(ArrayRef<const UnitFacts *> Units) {
  size_t Count = 0;
  for (const UnitFacts *Unit : Units)
    Count += Unit->Classes.size();
  ByName.reserve(Count);
  ByUnit.reserve(Count);
  for (const UnitFacts *Unit : Units) {
    for (const ClassFacts &Class : Unit->Classes) {
      if (!Class.HasImplementation)
        continue;
      const unsigned Index = All.size();
      All.push_back({&Class, Unit});
      ByName[Class.Name].push_back(Index);
      ByUnit.try_emplace({Class.Name, Unit}, Index);
      if (!Unit->IsBinary && !Class.Interface.File.empty())
        ByHeader[{Class.Name, Class.Interface.File}].push_back(Index);
    }
    for (const DeclaredClass &Class : Unit->Ancestors) {
      Declared.try_emplace({Class.Name, Unit}, Class.Superclass);
      Declared.try_emplace({Class.Name, nullptr}, Class.Superclass);
    }
  }
}

Definitions::Indices Definitions::declaredIn(StringRef Name,
                                             StringRef Header) const {
  return ByHeader.lookup({Name, Header});
}

std::optional<StringRef>
Definitions::declaredSuperclass(const ClassReference &Wanted) const {
  auto Entry = Declared.find({Wanted.Name, Wanted.From});
  if (Entry == Declared.end())
    Entry = Declared.find({Wanted.Name, nullptr});
  return Entry == Declared.end() ? std::nullopt : std::optional(Entry->second);
}

/// Whether a build may have put \p Header where it is as a copy of \p Other.
/// The folders that hold both, such as the checkout's own, say nothing.
static bool isInstalled(StringRef Header, StringRef Other) {
  const auto End = sys::path::end(Header);
  return std::any_of(
      std::mismatch(sys::path::begin(Header), End, sys::path::begin(Other),
                    sys::path::end(Other))
          .first,
      End, [](StringRef Folder) {
        return Folder == "include" || Folder.ends_with("Headers");
      });
}

static bool areLinkedTogether(const UnitFacts &A, const UnitFacts &B) {
  return &A == &B || (!A.Product.empty() && A.Product == B.Product);
}

bool Definitions::matchesByNameAlone(const Definition &Candidate,
                                     const ClassReference &Wanted) {
  return !Candidate.Unit->IsBinary && !Wanted.Header.empty() &&
         Candidate.Facts->Interface.File != Wanted.Header &&
         !areLinkedTogether(*Candidate.Unit, *Wanted.From);
}

bool Definitions::isAnotherClass(const Definition &Candidate,
                                 const ClassReference &Wanted) const {
  // A source file that repeats an @interface means whichever class it links to.
  if (isObjCSource(Wanted.Header))
    return false;
  const auto Seen = Declared.find({Wanted.Name, Wanted.From});
  if (Seen != Declared.end() && !Candidate.Facts->Doubt &&
      !Candidate.Unit->IsBinary && Seen->second != Candidate.Facts->Superclass)
    return true;

  const StringRef Own = Candidate.Facts->Interface.File;
  if (Candidate.Unit->IsBinary || Own.empty() || Wanted.Header.empty() ||
      Own == Wanted.Header)
    return false;
  if (!sys::path::stem(Own).equals_insensitive(sys::path::stem(Wanted.Header)))
    return true;
  // No other file can have been compiled with a source file's @interface.
  if (isObjCSource(Own))
    return !areLinkedTogether(*Candidate.Unit, *Wanted.From);
  const StringRef Theirs = Candidate.Unit->Product, Ours = Wanted.From->Product;
  return !Theirs.empty() && !Ours.empty() && Theirs != Ours &&
         !isInstalled(Own, Wanted.Header) && !isInstalled(Wanted.Header, Own);
}

Definitions::Indices Definitions::resolve(const ClassReference &Wanted) const {
  if (auto Own = ByUnit.find({Wanted.Name, Wanted.From}); Own != ByUnit.end())
    return {Own->second};

  Indices Candidates = declaredIn(Wanted.Name, Wanted.Header);
  if (Candidates.empty()) {
    Candidates = ByName.lookup(Wanted.Name);
    erase_if(Candidates,
             [&](unsigned I) { return isAnotherClass(All[I], Wanted); });
  }
  const auto Prefer = [&](function_ref<bool(const UnitFacts &)> Suits) {
    const auto IsOther = [&](unsigned I) { return !Suits(*All[I].Unit); };
    if (!all_of(Candidates, IsOther))
      erase_if(Candidates, IsOther);
  };
  const UnitFacts &From = *Wanted.From;
  Prefer([](const UnitFacts &Unit) { return !Unit.IsBinary; });
  if (!From.Product.empty())
    Prefer([&](const UnitFacts &Unit) { return Unit.Product == From.Product; });
  Prefer(
      [&](const UnitFacts &Unit) { return Unit.FlagsHash == From.FlagsHash; });
  return Candidates;
}

} // namespace objclayout
