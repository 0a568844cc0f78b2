#include "analyzer/Analyzer.h"
#include "facts/Stored.h"
#include "measured/SuperclassSizes.h"
#include "support/Path.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

namespace {

using Role = LinkInput::Role;

/// The files and folders that the user named, by their real paths.
class NamedPaths {
public:
  explicit NamedPaths(ArrayRef<std::string> Inputs) {
    for (const std::string &Input : Inputs)
      if (const auto Real = recorded::realPath(Input))
        Paths.insert(*Real);
  }

  Role roleOf(const CompileJob &Job, const UnitFacts &Unit) const {
    if (Paths.contains(Job.File))
      return Role::Named;
    // Naming a header asks for its classes, wherever they are implemented.
    const bool HasNamedHeader =
        any_of(Unit.Classes, [&](const ClassFacts &Class) {
          return Paths.contains(Class.Interface.File);
        });
    return Job.IsReported || HasNamedHeader ? Role::Listed : Role::Superclasses;
  }

private:
  StringSet<> Paths;
};

} // namespace

Analyzer::Analyzer(AnalysisRequest Given)
    : Request(std::move(Given)), SourceRequest(Request.Sources),
      Compiled(takeCompiledInputs(SourceRequest.Inputs)),
      Store(
          Request.CacheDir, SourceRequest,
          (Twine(Request.Part.Index) + "/" + Twine(Request.Part.Count)).str()) {
  Compiled.WorkingDirectory = Request.Sources.WorkingDirectory;
  Compiled.LinkedBinaries = Request.LinkedBinaries;
  Compiled.Archs.insert_range(Request.Sources.Archs);
  for (StringRef Target : Request.Sources.Targets)
    Compiled.Archs.insert(archOf(Target));
}

Error Analyzer::parseSources(const AnalysisQuery &Query, Analysis &Into) {
  if (Error Failure = Store.loadProject(Texts).moveInto(Into.Sources))
    return Failure;
  // Neighbours have the most imports in common, so a shard is a run of jobs.
  std::vector<CompileJob> &Jobs = Into.Sources.Jobs;
  const auto [Index, Count] = Request.Part;
  if (Count > 1)
    JobsHash = xxh3_64bits(join(map_to_vector(Jobs,
                                              [&](const CompileJob &Job) {
                                                return relativePath(
                                                    Job.File, Store.checkout());
                                              }),
                                "\n"));
  const size_t Begin = Jobs.size() * (Index - 1) / Count;
  Jobs.resize(Jobs.size() * Index / Count);
  Jobs.erase(Jobs.begin(), Jobs.begin() + Begin);
  if (Query.OnlyJobs)
    erase_if(Jobs, std::not_fn(Query.OnlyJobs));

  ParseOptions Options = Request.Parsing;
  Options.CheckBodies = Query.WithBodies;
  Options.StructName = Query.StructName;
  Options.Replacements = Texts;
  ParseCounts Counts;
  Into.Parsed = Store.parse(Into.Sources, Options, Counts);
  if (Texts.empty() && !Query.OnlyJobs && !Query.WithBodies &&
      Query.StructName.empty())
    Store.save(Into.Parsed);
  if (Recording *Log = Recording::current()) {
    Store.addObservations(Into.Parsed, Texts, *Log);
    // The first analysis has not hashed the frameworks of other builds.
    if (SourceRequest.WantsEveryBuild)
      for (const std::string &Path : Into.Sources.Frameworks)
        std::ignore = Log->files().getBufferForFile(Path);
  }
  if (auto OnParsed = std::exchange(Request.OnParsed, nullptr))
    OnParsed(Counts);
  return Error::success();
}

Expected<FactsFile> Analyzer::gather(const AnalysisQuery &Query,
                                     Analysis &Into) {
  if (!SourceRequest.Databases.empty() || !SourceRequest.Inputs.empty() ||
      !Request.namesInputs())
    if (Error Failure = parseSources(Query, Into))
      return Failure;

  FactsFile Gathered{.Part = Request.Part,
                     .Problems = Into.Sources.Problems,
                     .JobsHash = JobsHash,
                     .Checkout = Store.checkout()};
  const NamedPaths Named(SourceRequest.Inputs);
  for (auto [Job, Result] : zip_equal(Into.Sources.Jobs, Into.Parsed))
    Gathered.Units.push_back(
        {{Result, &Result->Facts}, Named.roleOf(Job, Result->Facts)});
  if (Request.Part.Index == 1) {
    Into.LacksShards = !addFactsFiles(Compiled, Gathered);
    addBinaries(Compiled, Into.Sources, Gathered);
  }
  return Gathered;
}

Expected<FactsFile> Analyzer::collectFacts() {
  Analysis Unused;
  return gather({}, Unused);
}

bool ClassSelection::excludes(const Project &Sources, StringRef Path) const {
  if (ExcludedPaths.empty())
    return false;
  const std::optional<std::string> Linked = mapPath(Path, Sources.Links);
  return ExcludedPaths.matches(Path) ||
         (Linked && ExcludedPaths.matches(*Linked));
}

static void applySelection(const ClassSelection &Selection,
                           const Project &Sources, Program &Linked) {
  erase_if(Linked.Listed, [&](const ClassLayout *Class) {
    return Selection.excludes(Sources, Class->Facts->Where.File) ||
           !Selection.includesName(Class->Facts->Name);
  });
  erase_if(Linked.Omitted, [&](const OmittedClass *Class) {
    return Selection.excludes(Sources, Class->Where.File) ||
           !Selection.includesName(Class->Name);
  });
  erase_if(Linked.Problems, [&](const Problem &Trouble) {
    return Trouble.Level != Severity::Error &&
           Selection.excludes(Sources, Trouble.Where.File);
  });
  if (Linked.Portable)
    applySelection(Selection, Sources, *Linked.Portable);
}

/// Of what came from facts files, binaries and the system's classes. \p
/// Gathered has the units of \p Result's jobs first.
static uint64_t hashOfCompiledInputs(const FactsFile &Gathered,
                                     const Analysis &Result) {
  ArchiveWriter Out;
  Out(Gathered.Problems, Result.LacksShards);
  for (const LinkInput &Input :
       drop_begin(Gathered.Units, Result.Parsed.size()))
    Out(*Input.Unit, static_cast<unsigned>(Input.Use));
  for (const OutsideClass &Class : Result.Linked.Outside)
    if (const std::optional<SystemClass> &Found = Class.System)
      Out(static_cast<const MeasuredClass &>(*Found), Found->Where,
          static_cast<unsigned>(Found->Level), Found->Release, Found->Least,
          Found->Most);
  return xxh3_64bits(Out.take());
}

Expected<Analysis> Analyzer::analyze(const AnalysisQuery &Query) {
  LinkOptions Options{Request.Choice, {}, FindSystemClass};
  for (const std::string &Path : Request.SuperclassSizeFiles) {
    auto Sizes = readSuperclassSizes(Path);
    if (!Sizes)
      return Sizes.takeError();
    append_range(Options.Measured, *Sizes);
  }
  Analysis Result;
  Expected<FactsFile> Gathered = gather(Query, Result);
  if (!Gathered)
    return Gathered.takeError();
  if (Error Failure = linkProgram(Gathered->Units, std::move(Options))
                          .moveInto(Result.Linked))
    return Failure;
  if (Recording *Log = Recording::current(); Log && !Log->Unobserved)
    Log->Unobserved = hashOfCompiledInputs(*Gathered, Result);
  mergeProblems(Result.Linked.Problems, Gathered->Problems);
  applySelection(Request.Selection, Result.Sources, Result.Linked);
  return Result;
}

} // namespace objclayout
