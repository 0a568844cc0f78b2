#include "verify/Verification.h"
#include "link/Placement.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <map>

using namespace llvm;

namespace objclayout {
namespace {

using Result = ClassComparison::Result;
/// Architecture and platform.

/// The classes of the sources for one target.
struct SourceSide {
  /// A class has several layouts if it is built in several ways.
  StringMap<SmallVector<const ClassLayout *, 1>> Listed;
  StringSet<> Implemented; ///< Listed or not.
};

} // namespace

size_t TargetComparison::count(Result Kind) const {
  return std::ranges::count(Classes, Kind, &ClassComparison::Kind);
}

size_t Verification::count(Result Kind) const {
  size_t Total = 0;
  for (const TargetComparison &Target : Targets)
    Total += Target.count(Kind);
  return Total;
}

bool Verification::passed() const {
  return count(Result::Match) != 0 && count(Result::Mismatch) == 0;
}

static uint64_t linkerSlide(const ClassFacts &Source, const ClassFacts &Binary,
                            const ClassFacts *Superclass) {
  if (!Superclass)
    return 0;
  uint64_t Slide = slideFor(Source.InstanceStart, slideAlignment(Binary),
                            Superclass->InstanceSize);
  return Source.InstanceStart + Slide == Binary.InstanceStart ? Slide : 0;
}

static std::string describe(const IvarFacts &Ivar) {
  return Ivar.Type + " at offset " + std::to_string(Ivar.offset());
}

std::vector<Difference> compareClass(const ClassFacts &Source,
                                     const ClassFacts &Binary,
                                     const ClassFacts *LinkedSuperclass) {
  std::vector<Difference> Found;
  auto Compare = [&](const Twine &What, uint64_t Ours, uint64_t Theirs) {
    if (Ours != Theirs)
      Found.push_back(
          {What.str(), std::to_string(Ours), std::to_string(Theirs)});
  };
  if (Source.Superclass != Binary.Superclass)
    Found.push_back({"superclass", Source.Superclass, Binary.Superclass});
  uint64_t Slide = linkerSlide(Source, Binary, LinkedSuperclass);
  Compare("instanceStart", Source.InstanceStart + Slide, Binary.InstanceStart);
  Compare("instanceSize", Source.InstanceSize + Slide, Binary.InstanceSize);

  StringMap<const IvarFacts *> Unpaired;
  for (const IvarFacts &Ivar : Binary.Ivars)
    Unpaired[Ivar.Name] = &Ivar;
  for (const IvarFacts &Ours : Source.Ivars) {
    if (Ours.Name.empty())
      continue;
    std::string Name = "ivar '" + Ours.Name + "'";
    const IvarFacts *Theirs = std::exchange(Unpaired[Ours.Name], nullptr);
    if (!Theirs) {
      Found.push_back({Name, describe(Ours), ""});
      continue;
    }
    Compare("offset of " + Name, Ours.offset() + Slide, Theirs->offset());
    Compare("size of " + Name, Ours.Size, Theirs->Size);
    Compare("alignment of " + Name, Ours.Alignment, Theirs->Alignment);
    Compare("bit width of " + Name, Ours.BitWidth.value_or(0),
            Theirs->BitWidth.value_or(0));
  }
  for (const IvarFacts &Ivar : Binary.Ivars)
    if (!Ivar.Name.empty() && Unpaired.lookup(Ivar.Name))
      Found.push_back({"ivar '" + Ivar.Name + "'", "", describe(Ivar)});
  return Found;
}

static ClassComparison judge(const ClassLayout &Source,
                             const ClassFacts &Binary,
                             const ClassFacts *LinkedSuperclass) {
  ClassComparison Judged{Binary.Name, Result::NotCompared, Source.Facts->Where,
                         Binary.Where.File};
  if (Source.Level == Certainty::Unknown) {
    Judged.Reason = Source.Why->text();
  } else if (Binary.Doubt || Binary.MayGrow) {
    Judged.Reason = (Binary.Doubt ? Binary.Doubt : Binary.MayGrow)->text();
  } else {
    Judged.Differences = compareClass(*Source.Facts, Binary, LinkedSuperclass);
    Judged.Kind = Judged.Differences.empty() ? Result::Match : Result::Mismatch;
  }
  return Judged;
}

/// The binary holds only one of the ways in which the sources build a class.
static ClassComparison judgeBest(ArrayRef<const ClassLayout *> Sources,
                                 const ClassFacts &Binary,
                                 const ClassFacts *LinkedSuperclass) {
  std::vector<ClassComparison> Judged;
  for (const ClassLayout *Source : Sources)
    Judged.push_back(judge(*Source, Binary, LinkedSuperclass));
  return std::ranges::min(Judged, {}, [](const ClassComparison &Each) {
    return std::pair(Each.Kind, Each.Differences.size());
  });
}

static std::vector<ClassComparison>
compareTarget(const SourceSide &Sources, ArrayRef<const UnitFacts *> Binaries,
              function_ref<bool(StringRef)> IsWanted) {
  std::vector<ClassComparison> Classes;
  StringSet<> Built;
  for (const UnitFacts *Unit : Binaries) {
    StringMap<const ClassFacts *> InImage;
    for (const ClassFacts &Class : Unit->Classes)
      InImage[Class.Name] = &Class;
    for (const ClassFacts &Class : Unit->Classes) {
      Built.insert(Class.Name);
      auto Found = Sources.Listed.find(Class.Name);
      if (Found != Sources.Listed.end())
        Classes.push_back(
            judgeBest(Found->second, Class, InImage.lookup(Class.Superclass)));
      else if (!Sources.Implemented.contains(Class.Name) &&
               IsWanted(Class.Name))
        Classes.push_back(
            {Class.Name, Result::BinaryOnly, Class.Where, Unit->File});
    }
  }
  for (const auto &[Name, Layouts] : Sources.Listed)
    if (!Built.contains(Name))
      Classes.push_back(
          {Name.str(), Result::SourceOnly, Layouts.front()->Facts->Where});
  std::ranges::sort(Classes, {}, [](const ClassComparison &Class) {
    return std::tie(Class.Name, Class.Binary, Class.Kind);
  });
  return Classes;
}

static std::map<TargetKey, SourceSide> sourcesByTarget(const Program &Linked) {
  auto IsCompiled = [](const ClassLayout &Class) {
    return Class.Unit && !Class.Unit->IsBinary &&
           Class.Facts->HasImplementation;
  };
  std::map<TargetKey, SourceSide> Sides;
  for (const ClassLayout &Class : Linked.Layouts)
    if (IsCompiled(Class))
      Sides[TargetKey::of(*Class.Unit)].Implemented.insert(Class.Facts->Name);
  for (const ClassLayout *Class : Linked.Listed)
    if (IsCompiled(*Class))
      Sides[TargetKey::of(*Class->Unit)].Listed[Class->Facts->Name].push_back(
          Class);
  return Sides;
}

Verification verify(const Program &Sources, ArrayRef<UnitFacts> Binaries,
                    function_ref<bool(StringRef)> IsWanted) {
  std::map<TargetKey, std::vector<const UnitFacts *>> Built;
  for (const UnitFacts &Unit : Binaries)
    if (!Unit.Classes.empty())
      Built[TargetKey::of(Unit)].push_back(&Unit);

  Verification Outcome;
  std::map<TargetKey, SourceSide> Sides = sourcesByTarget(Sources);
  for (const auto &[Target, Units] : Built) {
    // Another platform's sources will do if they have no binary of their own.
    auto Side = Sides.find(Target);
    if (Side == Sides.end())
      Side = find_if(Sides, [&](const auto &Other) {
        return Other.first.Arch == Target.Arch && !Built.contains(Other.first);
      });
    if (Side == Sides.end())
      Outcome.Skipped.push_back(Target.brief());
    else
      Outcome.Targets.push_back({Target.Arch, Target.Platform,
                                 compareTarget(Side->second, Units, IsWanted)});
  }
  return Outcome;
}

} // namespace objclayout
