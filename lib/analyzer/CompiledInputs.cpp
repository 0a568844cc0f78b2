#include "analyzer/CompiledInputs.h"
#include "macho/MachOReader.h"
#include "support/Path.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace objclayout {

using Role = LinkInput::Role;

CompiledInputs takeCompiledInputs(std::vector<std::string> &Paths) {
  CompiledInputs Taken;
  for (const std::string &Path : std::exchange(Paths, {}))
    (isFactsFile(Path)     ? Taken.FactsFiles
     : isBinaryInput(Path) ? Taken.Binaries
                           : Paths)
        .push_back(Path);
  return Taken;
}

static void addWantedUnits(const StringSet<> &Archs, StringRef Path,
                           std::vector<LinkInput> Units, FactsFile &Into) {
  const size_t Dropped = std::erase_if(Units, [&](const LinkInput &Input) {
    return !Archs.empty() && !Input.Unit->Triple.empty() &&
           none_of(Archs.keys(), [&](StringRef Arch) {
             return Triple(Arch) == Triple(archOf(Input.Unit->Triple));
           });
  });
  if (Dropped && Units.empty())
    Into.Problems.push_back({Severity::Error,
                             {Path.str()},
                             "has none of the architectures asked for"});
  append_range(Into.Units, Units);
}

/// The copy of its project that the user is in, going by a few of its sources;
/// or else its own.
static std::string checkoutFor(const FactsFile &Saved,
                               StringRef WorkingDirectory) {
  constexpr size_t Samples = 8;
  for (StringRef Folder = WorkingDirectory; Folder.size() > 1;
       Folder = sys::path::parent_path(Folder))
    if (all_of(ArrayRef(Saved.Units).take_front(Samples),
               [&](const LinkInput &Input) {
                 return Input.Unit->IsBinary ||
                        sys::fs::exists(
                            Folder + "/" +
                            relativePath(Input.Unit->File, Saved.Checkout));
               }))
      return Folder.str();
  return Saved.Checkout;
}

bool addFactsFiles(const CompiledInputs &Inputs, FactsFile &Into) {
  std::map<std::pair<unsigned, uint64_t>, std::set<unsigned>> PartsByRun;
  std::map<uint64_t, std::string> CheckoutByRun;
  for (const std::string &Path : Inputs.FactsFiles) {
    Expected<FactsFile> Saved = readFactsFile(Path);
    if (!Saved) {
      Into.Problems.push_back(toProblem(Saved.takeError(), {Path}));
      continue;
    }
    PartsByRun[{Saved->Part.Count, Saved->JobsHash}].insert(Saved->Part.Index);
    // The shards of one run must agree on their paths, wherever each was made.
    if (!Saved->Checkout.empty() && !Saved->Units.empty()) {
      std::string &Checkout = CheckoutByRun[Saved->JobsHash];
      if (Checkout.empty() || Saved->Part.Count == 1)
        Checkout = checkoutFor(*Saved, Inputs.WorkingDirectory);
      Saved->moveTo(Checkout);
    }
    addWantedUnits(Inputs.Archs, Path, std::move(Saved->Units), Into);
    append_range(Into.Problems, Saved->Problems);
  }
  bool HasEveryShard = true;
  for (const auto &[Run, Parts] : PartsByRun) {
    const unsigned Count = Run.first;
    if (Parts.size() >= Count)
      continue;
    HasEveryShard = false;
    Into.Problems.push_back(
        {Severity::Warning,
         {},
         ("only " + Twine(Parts.size()) + " of " + Twine(Count) +
          " shards were given; the classes of the others are left out" +
          (PartsByRun.size() > 1 ? ". These facts files are of different runs"
                                 : ""))
             .str()});
  }
  return HasEveryShard;
}

static void addBinary(const StringSet<> &Archs, const std::string &Path,
                      Role Use, FactsFile &Into) {
  Expected<std::vector<UnitFacts>> Units = readBinary(Path, Archs);
  if (!Units)
    return Into.Problems.push_back(toProblem(Units.takeError(), {Path}));
  std::vector<LinkInput> Inputs;
  for (UnitFacts &Unit : *Units)
    Inputs.push_back({std::make_shared<UnitFacts>(std::move(Unit)), Use});
  addWantedUnits(Archs, Path, std::move(Inputs), Into);
}

/// Nobody asked for these, so one that cannot be read is no error.
static void addFrameworks(const Project &Sources, FactsFile &Into) {
  StringSet<> Archs;
  for (const CompileSetup &Setup : Sources.Setups)
    Archs.insert(archOf(Setup.Triple));
  for (const std::string &Path : Sources.Frameworks) {
    Expected<std::vector<UnitFacts>> Units = readBinary(Path, Archs);
    if (!Units) {
      Into.Problems.push_back(toProblem(Units.takeError(), {Path}));
      Into.Problems.back().Level = Severity::Note;
      continue;
    }
    for (UnitFacts &Unit : *Units) {
      for (Problem &Trouble : Unit.Problems)
        Trouble.Level = Severity::Note;
      if (Archs.contains(archOf(Unit.Triple)))
        Into.Units.push_back(
            {std::make_shared<UnitFacts>(std::move(Unit)), Role::Superclasses});
    }
  }
}

void addBinaries(const CompiledInputs &Inputs, const Project &Sources,
                 FactsFile &Into) {
  for (const std::string &Path : Inputs.Binaries)
    addBinary(Inputs.Archs, Path, Role::Listed, Into);
  for (const std::string &Path : Inputs.LinkedBinaries)
    addBinary(Inputs.Archs, Path, Role::Superclasses, Into);
  addFrameworks(Sources, Into);
}

} // namespace objclayout
