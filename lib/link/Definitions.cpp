#include "link/Definitions.h"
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
  auto Found = Declared.find({Wanted.Name, Wanted.From});
  if (Found == Declared.end())
    Found = Declared.find({Wanted.Name, nullptr});
  return Found == Declared.end() ? std::nullopt : std::optional(Found->second);
}

static bool isSourceFile(StringRef Path) {
  return is_contained<StringRef>({".m", ".mm", ".M"},
                                 sys::path::extension(Path));
}

/// Whether a build may have put a copy of another header here.
static bool isInstalled(StringRef Header) {
  return Header.contains("Headers/") || Header.contains("include");
}

bool Definitions::isAnotherClass(const Definition &Candidate,
                                 const ClassReference &Wanted) const {
  // A source file that repeats an @interface means whichever class it links to.
  if (isSourceFile(Wanted.Header))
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
  const StringRef Theirs = Candidate.Unit->Product, Ours = Wanted.From->Product;
  return !Theirs.empty() && !Ours.empty() && Theirs != Ours &&
         !isInstalled(Own) && !isInstalled(Wanted.Header);
}

Definitions::Indices Definitions::resolve(const ClassReference &Wanted) const {
  if (auto Own = ByUnit.find({Wanted.Name, Wanted.From}); Own != ByUnit.end())
    return {Own->second};

  Indices Found = declaredIn(Wanted.Name, Wanted.Header);
  if (Found.empty()) {
    Found = ByName.lookup(Wanted.Name);
    erase_if(Found, [&](unsigned I) { return isAnotherClass(All[I], Wanted); });
  }
  const auto Prefer = [&](function_ref<bool(const UnitFacts &)> Suits) {
    const auto IsOther = [&](unsigned I) { return !Suits(*All[I].Unit); };
    if (!all_of(Found, IsOther))
      erase_if(Found, IsOther);
  };
  const UnitFacts &From = *Wanted.From;
  Prefer([](const UnitFacts &Unit) { return !Unit.IsBinary; });
  if (!From.Product.empty())
    Prefer([&](const UnitFacts &Unit) { return Unit.Product == From.Product; });
  Prefer(
      [&](const UnitFacts &Unit) { return Unit.FlagsHash == From.FlagsHash; });
  return Found;
}

} // namespace objclayout
