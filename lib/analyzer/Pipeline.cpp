#include "analyzer/Pipeline.h"
#include "cache/Cache.h"
#include "macho/MachOReader.h"
#include "measured/SuperclassSizes.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout {
namespace {

using Role = LinkInput::Role;

/// Gathers the units of every kind of input.
class Gatherer {
public:
  explicit Gatherer(const AnalysisRequest &Request) : Request(Request) {}

  Error run();

  Project Sources;
  FactsFile Found;

private:
  Error addSources(const ProjectRequest &Wanted);
  StringSet<> wantedArchs() const;
  void addWantedUnits(StringRef Path, std::vector<LinkInput> Units);
  void addFactsFiles(ArrayRef<std::string> Paths);
  void addBinary(StringRef Path, Role Use);
  void addFrameworks();
  void addProblem(Severity Level, StringRef Path, Error Failure);

  const AnalysisRequest &Request;
};

/// The files and folders that the user named, by their real paths.
class NamedPaths {
public:
  explicit NamedPaths(ArrayRef<std::string> Inputs) {
    for (const std::string &Input : Inputs)
      if (SmallString<256> Real; !sys::fs::real_path(Input, Real))
        Paths.insert(Real);
  }

  Role roleOf(const UnitFacts &Unit, bool Narrows) const {
    if (Paths.contains(Unit.File))
      return Role::Named;
    // Naming a header asks for its classes, wherever they are implemented.
    if (!Narrows || any_of(Unit.Classes, [&](const ClassFacts &Class) {
          return Paths.contains(Class.Interface.File);
        }))
      return Role::Listed;
    for (StringRef Folder = Unit.File; !Folder.empty();
         Folder = sys::path::parent_path(Folder))
      if (Paths.contains(Folder))
        return Role::Listed;
    return Role::Superclasses;
  }

private:
  StringSet<> Paths;
};

StringRef archOf(StringRef Triple) { return Triple.split('-').first; }

} // namespace

void Gatherer::addProblem(Severity Level, StringRef Path, Error Failure) {
  Found.Problems.push_back(toProblem(std::move(Failure), {Path.str()}));
  Found.Problems.back().Level = Level;
}

Error Gatherer::addSources(const ProjectRequest &Wanted) {
  auto [Index, Count] = Request.Part;
  Cache Store(Request.Parsing.StructName.empty() ? Request.CacheDir : "",
              Wanted, (Twine(Index) + "/" + Twine(Count)).str());
  if (Error Failure = Store.loadProject().moveInto(Sources))
    return Failure;
  append_range(Found.Problems, Sources.Problems);

  // Neighbours have the most imports in common, so a shard is a run of jobs.
  size_t Begin = Sources.Jobs.size() * (Index - 1) / Count,
         End = Sources.Jobs.size() * Index / Count;
  NamedPaths Named(Wanted.Inputs);
  bool Narrows = !Wanted.Databases.empty() && !Wanted.Inputs.empty();
  for (auto &Unit :
       Store.parse(Sources, ArrayRef(Sources.Jobs).slice(Begin, End - Begin),
                   Request.Parsing))
    Found.Units.push_back({Unit, Named.roleOf(*Unit, Narrows)});
  if (Request.OnParsed)
    Request.OnParsed(Store.Counts.Jobs, Store.Counts.Parsed,
                     Store.Counts.Shared);
  return Error::success();
}

StringSet<> Gatherer::wantedArchs() const {
  StringSet<> Wanted(from_range, Request.Sources.Archs);
  for (StringRef Target : Request.Sources.Targets)
    Wanted.insert(archOf(Target));
  return Wanted;
}

/// What is already compiled cannot be retargeted, only chosen from.
void Gatherer::addWantedUnits(StringRef Path, std::vector<LinkInput> Units) {
  const StringSet<> Wanted = wantedArchs();
  const size_t Dropped = std::erase_if(Units, [&](const LinkInput &Input) {
    return !Wanted.empty() && !Input.Unit->Triple.empty() &&
           none_of(Wanted.keys(), [&](StringRef Arch) {
             return Triple(Arch) == Triple(archOf(Input.Unit->Triple));
           });
  });
  if (Dropped && Units.empty())
    Found.Problems.push_back({Severity::Error,
                              {Path.str()},
                              "has none of the architectures asked for"});
  append_range(Found.Units, Units);
}

void Gatherer::addFactsFiles(ArrayRef<std::string> Paths) {
  std::map<unsigned, std::set<unsigned>> PartsByCount;
  for (const std::string &Path : Paths) {
    Expected<FactsFile> Saved = readFactsFile(Path);
    if (!Saved) {
      addProblem(Severity::Error, Path, Saved.takeError());
      continue;
    }
    PartsByCount[Saved->Part.Count].insert(Saved->Part.Index);
    addWantedUnits(Path, std::move(Saved->Units));
    append_range(Found.Problems, Saved->Problems);
  }
  for (const auto &[Count, Parts] : PartsByCount)
    if (Parts.size() < Count)
      Found.Problems.push_back(
          {Severity::Warning,
           {},
           ("only " + Twine(Parts.size()) + " of " + Twine(Count) +
            " shards were given; the classes of the others are left out")
               .str()});
}

void Gatherer::addBinary(StringRef Path, Role Use) {
  Expected<std::vector<UnitFacts>> Units = readBinary(Path, wantedArchs());
  if (!Units)
    return addProblem(Severity::Error, Path, Units.takeError());
  std::vector<LinkInput> Inputs;
  for (UnitFacts &Unit : *Units)
    Inputs.push_back({std::make_shared<UnitFacts>(std::move(Unit)), Use});
  addWantedUnits(Path, std::move(Inputs));
}

/// Nobody asked for these, so one that cannot be read is no error.
void Gatherer::addFrameworks() {
  StringSet<> Archs;
  for (const CompileSetup &Setup : Sources.Setups)
    Archs.insert(archOf(Setup.Triple));
  for (const std::string &Path : Sources.Frameworks) {
    Expected<std::vector<UnitFacts>> Units = readBinary(Path, Archs);
    if (!Units) {
      addProblem(Severity::Note, Path, Units.takeError());
      continue;
    }
    for (UnitFacts &Unit : *Units) {
      for (Problem &Trouble : Unit.Problems)
        Trouble.Level = Severity::Note;
      if (Archs.contains(archOf(Unit.Triple)))
        Found.Units.push_back(
            {std::make_shared<UnitFacts>(std::move(Unit)), Role::Superclasses});
    }
  }
}

Error Gatherer::run() {
  ProjectRequest Wanted = Request.Sources;
  std::vector<std::string> FactsFiles, Binaries;
  Wanted.Inputs.clear();
  for (const std::string &Path : Request.Sources.Inputs)
    (isFactsFile(Path)     ? FactsFiles
     : isBinaryInput(Path) ? Binaries
                           : Wanted.Inputs)
        .push_back(Path);

  if (!Wanted.Inputs.empty() || !Wanted.Databases.empty() ||
      Request.Sources.Inputs.empty())
    if (Error Failure = addSources(Wanted))
      return Failure;
  Found.Part = Request.Part;
  if (Request.Part.Index != 1)
    return Error::success();
  addFactsFiles(FactsFiles);
  for (const std::string &Path : Binaries)
    addBinary(Path, Role::Listed);
  for (const std::string &Path : Request.LinkedBinaries)
    addBinary(Path, Role::Superclasses);
  addFrameworks();
  return Error::success();
}

static void sortAndMerge(std::vector<Problem> &Problems) {
  sort(Problems);
  Problems.erase(unique(Problems), Problems.end());
}

Expected<Analysis> analyze(const AnalysisRequest &Request) {
  LinkOptions Options{Request.Choice, {}};
  for (const std::string &Path : Request.SuperclassSizeFiles) {
    auto Sizes = readSuperclassSizes(Path);
    if (!Sizes)
      return Sizes.takeError();
    append_range(Options.Measured, *Sizes);
  }
  Gatherer Inputs(Request);
  if (Error Failure = Inputs.run())
    return Failure;
  Expected<Program> Linked =
      linkProgram(std::move(Inputs.Found.Units), std::move(Options));
  if (!Linked)
    return Linked.takeError();
  append_range(Linked->Problems, Inputs.Found.Problems);
  sortAndMerge(Linked->Problems);
  return Analysis{std::move(Inputs.Sources), std::move(*Linked)};
}

Expected<std::vector<Problem>> emitFacts(const AnalysisRequest &Request,
                                         StringRef Path) {
  Gatherer Inputs(Request);
  if (Error Failure = Inputs.run())
    return Failure;
  if (Error Failure = writeFactsFile(Path, Inputs.Found))
    return Failure;
  std::vector<Problem> Problems = std::move(Inputs.Found.Problems);
  for (const LinkInput &Input : Inputs.Found.Units)
    append_range(Problems, Input.Unit->Problems);
  sortAndMerge(Problems);
  return Problems;
}

} // namespace objclayout
