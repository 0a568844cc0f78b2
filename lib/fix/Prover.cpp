#include "fix/Prover.h"
#include "fix/ShortCuts.h"
#include "support/FileKinds.h"
#include "support/Plural.h"
#include <list>

using namespace llvm;

namespace objclayout {

struct Prover::Trial {
  /// The facts of one build of a file.
  struct Sample {
    std::shared_ptr<const UnitFacts> After, Before;
  };

  std::vector<Candidate> Batch;
  FileTexts Before, After;
  NameReach Names;
  Blame Faults;
  /// Those that can stand in for other builds of their file.
  StringMap<std::list<Sample>> SamplesByFile;
  /// For each job of the last comparison of layouts.
  std::map<JobSet::value_type, Sample> Compared;
  /// The last analysis of the layouts in the reported builds.
  std::optional<Analysis> Result;
  /// The candidates that edit each file. Filled when first needed.
  StringMap<SmallVector<size_t>> ByEditedFile;

  SmallVector<size_t> involvedIn(const ParsedJob &Job, Analyzer &Builds);
};

Prover::Prover(Analyzer &Inputs, const Analysis &Whole,
               ArrayRef<const ClassLayout *> Classes, ProjectText &Text,
               StepReporter OnStep)
    : Inputs(Inputs), Whole(Whole), Text(Text), OnStep(std::move(OnStep)) {
  const DenseSet<const ClassLayout *> Given(from_range, Classes);
  for (const ClassLayout *Class : Classes)
    if (!Given.contains(Class->Super))
      addFamily(*Class, FamilyFiles);
}

void Prover::addFamily(const ClassLayout &Class, StringSet<> &Files) const {
  // The text also shows the files of other targets and platforms.
  auto AddFilesOf = [&](ArrayRef<const ContainerText *> Containers) {
    for (const ContainerText *Container : Containers)
      if (Container->IsImplementation && !Container->IsCategory)
        Files.insert(Container->File->path());
  };
  for (const ClassLayout *Up = &Class; Up; Up = Up->Super) {
    Files.insert(Up->Unit->File);
    AddFilesOf(Text.containersOf(*Up->Facts));
  }
  AddFilesOf(Text.containersBelow(*Class.Facts));
  for (std::vector Pending = Class.Subclasses; !Pending.empty();) {
    const ClassLayout *Below = Pending.back();
    Pending.pop_back();
    Files.insert(Below->Unit->File);
    append_range(Pending, Below->Subclasses);
  }
}

static Expected<Analysis> analyzeWith(Analyzer &Builds, const FileTexts &Texts,
                                      const AnalysisQuery &Query) {
  Builds.setTexts(Texts);
  return Builds.analyze(Query);
}

static AnalysisQuery onlyFiles(const StringSet<> &Files) {
  return {[&](const CompileJob &Job) { return Files.contains(Job.File); }};
}

static auto onlyJobs(const auto &Jobs) {
  return [&](const CompileJob &Job) {
    return Jobs.contains({Job.File, Job.Setup});
  };
}

static std::shared_ptr<const UnitFacts>
unitOf(const std::shared_ptr<const ParsedJob> &Job) {
  return {Job, &Job->Facts};
}

/// The candidates whose edits the job reads. One that crashed or timed out has
/// no record of that, and may have read any header.
SmallVector<size_t> Prover::Trial::involvedIn(const ParsedJob &Job,
                                              Analyzer &Builds) {
  if (ByEditedFile.empty())
    for (auto [Index, Next] : enumerate(Batch))
      for (const Edit &Change : Next.saving().Edits)
        ByEditedFile[Change.Begin.File].push_back(Index);
  std::vector<StringRef> Read = Builds.filesReadBy(Job);
  Read.emplace_back(Job.Facts.File);
  if (!Job.Finished)
    copy_if(ByEditedFile.keys(), std::back_inserter(Read),
            std::not_fn(isObjCSource));
  std::set<size_t> Involved;
  for (StringRef Path : Read)
    if (const auto Found = ByEditedFile.find(Path); Found != ByEditedFile.end())
      Involved.insert(Found->second.begin(), Found->second.end());
  return {Involved.begin(), Involved.end()};
}

Error Prover::tryBodies(Analyzer &Builds, const JobSet &Jobs, Trial &Edits) {
  if (Jobs.empty())
    return Error::success();
  OnStep(
      "compiling the methods of " +
      counted(StringSet<>(from_range, make_first_range(Jobs)).size(), "file"));
  const AnalysisQuery Query{.OnlyJobs = onlyJobs(Jobs), .WithBodies = true};
  Expected<Analysis> New = analyzeWith(Builds, Edits.After, Query);
  if (!New)
    return New.takeError();
  // What the errors were before matters only if there are some now.
  if (all_of(New->Parsed, [](const auto &Job) {
        return Job->Finished && Job->Errors.empty();
      }))
    return Error::success();
  std::vector<SmallVector<size_t>> Involved;
  for (const auto &Job : New->Parsed)
    Involved.push_back(Edits.involvedIn(*Job, Builds));
  Expected<Analysis> Old = analyzeWith(Builds, Edits.Before, Query);
  if (!Old)
    return Old.takeError();
  for (auto [Before, After, Some] :
       zip_equal(Old->Parsed, New->Parsed, Involved)) {
    if (!After->Finished)
      Edits.Faults.add(Some, After->Facts.File +
                                 " could not be compiled to prove it");
    for (const Problem &Fault : newErrors(Before->Errors, After->Errors)) {
      const auto Edited = Edits.After.find(Fault.Where.File);
      const SourceFile File("",
                            Edited == Edits.After.end() ? "" : Edited->second);
      blameError(Fault, File.line(Fault.Where.Line), Edits.Batch, Some,
                 Edits.Faults);
    }
  }
  return Error::success();
}

/// The facts that each job of \p New had before the edits.
Expected<Prover::UnitList>
Prover::unitsBefore(Analyzer &Builds, const Analysis &New, Trial &Edits) {
  JobSet ToParse;
  std::vector<Trial::Sample *> Samples(New.Parsed.size());
  UnitList Units(New.Parsed.size());
  for (auto [Index, Job, After] : enumerate(New.Sources.Jobs, New.Parsed)) {
    const SmallVector<size_t> Involved = Edits.involvedIn(*After, Builds);
    if (After->Finished && Involved.empty()) {
      Units[Index] = unitOf(After);
      continue;
    }
    if (EveryBuild)
      Edits.Names.setJob(Builds, New, Index);
    // The reported builds have been parsed anyway, and stand in for the others.
    if (EveryBuild && After->Finished && all_of(Involved, [&](size_t One) {
          return isUndoable(Edits.Batch[One], After->Facts, Edits.Names);
        })) {
      std::list<Trial::Sample> &Known = Edits.SamplesByFile[Job.File];
      const auto Alike = find_if(Known, [&](const Trial::Sample &Other) {
        return Other.After->Classes == After->Facts.Classes &&
               Other.After->Problems == After->Facts.Problems;
      });
      if (Alike != Known.end() && &Builds != &Inputs) {
        Samples[Index] = &*Alike;
        continue;
      }
      Samples[Index] = &Known.emplace_back(Trial::Sample{unitOf(After)});
    }
    ToParse.emplace(Job.File, Job.Setup);
  }

  Expected<Analysis> Old =
      analyzeWith(Builds, Edits.Before, {onlyJobs(ToParse)});
  if (!Old)
    return Old.takeError();
  ArrayRef Parsed = Old->Parsed;
  for (auto [Job, After, Sample, Unit] :
       zip_equal(New.Sources.Jobs, New.Parsed, Samples, Units)) {
    if (ToParse.contains({Job.File, Job.Setup})) {
      const auto &Before = Parsed.consume_front();
      if (!Before->Finished)
        Edits.Faults.add(Edits.involvedIn(*After, Builds),
                         Job.File + " could not be compiled to prove it");
      Unit = unitOf(Before);
      if (Sample && !Sample->Before)
        Sample->Before = Unit;
    } else if (Sample) {
      auto Copy = std::make_shared<UnitFacts>(After->Facts);
      Copy->Classes = Sample->Before->Classes;
      Copy->Problems = Sample->Before->Problems;
      Unit = std::move(Copy);
    }
  }
  return Units;
}

/// \p New with \p Units in place of those of its jobs.
static Expected<Program>
relink(const Analysis &New, ArrayRef<std::shared_ptr<const UnitFacts>> Units) {
  DenseMap<const UnitFacts *, std::shared_ptr<const UnitFacts>> Replacements;
  for (auto [Job, Unit] : zip_equal(New.Parsed, Units))
    Replacements[&Job->Facts] = Unit;
  const Program &Linked = New.Linked.withoutSystemSizes();
  std::vector<LinkInput> Inputs = Linked.Inputs;
  for (LinkInput &Input : Inputs)
    Input.Unit = Replacements.lookup_or(Input.Unit.get(), Input.Unit);
  LinkOptions Options = Linked.Options;
  Options.FindSystemClass = nullptr;
  return linkProgram(std::move(Inputs), std::move(Options));
}

Error Prover::tryLayouts(Analyzer &Builds, const StringSet<> &Files,
                         Trial &Edits) {
  Expected<Analysis> New = analyzeWith(Builds, Edits.After, onlyFiles(Files));
  if (!New)
    return New.takeError();
  Expected<UnitList> OldUnits = unitsBefore(Builds, *New, Edits);
  if (!OldUnits)
    return OldUnits.takeError();
  Expected<Program> Old = relink(*New, *OldUnits);
  if (!Old)
    return Old.takeError();
  Blame ByLayout;
  blameLayouts(*Old, New->Linked.withoutSystemSizes(), Edits.Batch, ByLayout);
  // One error can cost many classes their layout, so the errors are a better
  // guide to the edit at fault.
  JobSet Troubled;
  Edits.Compared.clear();
  for (auto [Job, Before, After] :
       zip_equal(New->Sources.Jobs, *OldUnits, New->Parsed)) {
    Edits.Compared[{Job.File, Job.Setup}] = {unitOf(After), Before};
    if (Before.get() != &After->Facts &&
        (ByLayout.LosesClass || !After->Finished ||
         After->Facts.Problems.size() > Before->Problems.size()))
      Troubled.emplace(Job.File, Job.Setup);
  }
  if (Error Failure = tryBodies(Builds, Troubled, Edits))
    return Failure;
  if (Edits.Faults.isClean())
    Edits.Faults = std::move(ByLayout);
  if (&Builds == &Inputs)
    Edits.Result = std::move(*New);
  return Error::success();
}

Error Prover::tryOtherBuilds(Trial &Edits) {
  OnStep("trying them in the other configurations");
  StringSet<> Private, Files;
  auto AddFamilies = [&](const Candidate &Next) {
    for (const ClassLayout *Build : make_first_range(Next.Results))
      addFamily(*Build, Files);
  };
  for (const Candidate &Next : Edits.Batch) {
    if (!isPrivate(Next)) {
      AddFamilies(Next);
      continue;
    }
    Private.insert(Next.owner().Unit->File);
    Private.insert_range(Text.filesImporting(Next.owner().Unit->File));
  }
  Files.insert_range(Private.keys());
  if (Error Failure = tryLayouts(*EveryBuild, Files, Edits))
    return Failure;
  if (all_of(Edits.Compared, [&](const auto &Entry) {
        const auto &[Job, Units] = Entry;
        return !Private.contains(Job.first) ||
               cannotHarmRelatives(*Units.Before, *Units.After);
      }))
    return Error::success();
  // Without the superclasses, a class may have seemed to grow that does not.
  Edits.Faults = {};
  for_each(Edits.Batch, AddFamilies);
  return tryLayouts(*EveryBuild, Files, Edits);
}

Expected<Prover::JobSet> Prover::jobsWithBodiesAtRisk(Analyzer &Builds,
                                                      Trial &Edits) {
  StringSet<> Files;
  DenseSet<StringRef> Headers;
  for (const Candidate &Next : make_filter_range(Edits.Batch, changesBlock)) {
    Files.insert(Next.owner().Unit->File);
    if (!changesFile(Next))
      continue;
    addFamily(Next.owner(), Files);
    for (const Edit &Change : Next.saving().Edits)
      if (Headers.insert(Change.Begin.File).second)
        Files.insert_range(Text.filesImporting(Change.Begin.File));
  }
  if (Files.empty())
    return JobSet();
  for (const auto &Job : Whole.Parsed)
    if (!Headers.empty() &&
        any_of(Inputs.filesReadBy(*Job),
               [&](StringRef Path) { return Headers.contains(Path); }))
      Files.insert(Job->Facts.File);

  // Only a parse tells what a build reads.
  Expected<Analysis> New = analyzeWith(Builds, Edits.After, onlyFiles(Files));
  if (!New)
    return New.takeError();
  JobSet AtRisk;
  for (auto [Index, Job, After] : enumerate(New->Sources.Jobs, New->Parsed)) {
    // A job outside the families has no edited class to compare.
    const auto Old = Edits.Compared.find({Job.File, Job.Setup});
    const UnitFacts &Before =
        Old == Edits.Compared.end() ? After->Facts : *Old->second.Before;
    Edits.Names.setJob(Builds, *New, Index);
    if (!After->Finished ||
        any_of(Edits.involvedIn(*After, Builds), [&](size_t One) {
          return changesBlock(Edits.Batch[One]) &&
                 mayChangeBodies(Edits.Batch[One], Before, After->Facts,
                                 Edits.Names);
        }))
      AtRisk.emplace(Job.File, Job.Setup);
  }
  return AtRisk;
}

Error Prover::findOtherBuilds() {
  AnalysisRequest Request = Inputs.request();
  Request.Sources.WantsEveryBuild = true;
  Request.OnParsed = nullptr;
  // This is the longest step, so a log needs signs of life too.
  if (!Request.Parsing.OnProgress)
    Request.Parsing.OnProgress = [this](size_t Done, size_t All) {
      constexpr size_t Interval = 50;
      if (Done % Interval == 0)
        OnStep("compiled " + Twine(Done) + " of " + Twine(All) +
               " builds of their files");
    };
  EveryBuild = std::make_unique<Analyzer>(std::move(Request));
  // This loads the project and counts its jobs, but parses none.
  size_t Jobs = 0;
  Expected<Analysis> Empty = EveryBuild->analyze({[&](const CompileJob &) {
    ++Jobs;
    return false;
  }});
  if (!Empty)
    return Empty.takeError();
  if (Jobs == Whole.Sources.Jobs.size() &&
      Empty->Sources.Setups == Whole.Sources.Setups)
    EveryBuild.reset();
  return Error::success();
}

Error Prover::run(Trial &Edits) {
  OnStep("trying the edits to " + counted(Edits.Batch.size(), "class"));
  if (!std::exchange(KnowsBuilds, true))
    if (Error Failure = findOtherBuilds())
      return Failure;
  if (Error Failure = tryLayouts(Inputs, FamilyFiles, Edits);
      Failure || !Edits.Faults.isClean())
    return Failure;
  if (EveryBuild)
    if (Error Failure = tryOtherBuilds(Edits);
        Failure || !Edits.Faults.isClean())
      return Failure;
  Analyzer &Builds = EveryBuild ? *EveryBuild : Inputs;
  Expected<JobSet> AtRisk = jobsWithBodiesAtRisk(Builds, Edits);
  return AtRisk ? tryBodies(Builds, *AtRisk, Edits) : AtRisk.takeError();
}

static FileTexts textsOf(const Revisions &Files) {
  FileTexts Texts;
  for (const auto &[Path, File] : Files)
    Texts[Path] = File.text();
  return Texts;
}

static Revisions withEdits(Revisions Files, ArrayRef<Candidate> Batch,
                           ProjectText &Text) {
  std::map<StringRef, std::vector<const Edit *>> ByFile;
  for (const Candidate &Next : Batch)
    for (const Edit &Change : Next.saving().Edits)
      ByFile[Change.Begin.File].push_back(&Change);
  for (auto &[Path, Changes] : ByFile)
    Files.try_emplace(Path.str(), Text.file(Path)->text().str())
        .first->second.apply(std::move(Changes));
  return Files;
}

std::vector<Candidate>
Prover::chooseBatch(ArrayRef<const ClassLayout *> Classes, Savings &Saved) {
  // An edit to a superclass may make a class's own needless, so the class
  // waits. A very deep hierarchy then goes on all at once, or it would take for
  // ever.
  constexpr unsigned MaxRoundsOfWaiting = 10;
  const bool Waits = ++Rounds <= MaxRoundsOfWaiting;
  std::vector<Candidate> Batch;
  std::map<Place, size_t> ByPlace;
  DenseSet<const ClassLayout *> Chosen;
  for (const ClassLayout *Class : Classes) {
    const ClassLayout *Up = Waits ? Class->Super : nullptr;
    while (Up && !Chosen.contains(Up))
      Up = Up->Super;
    const Saving *Result = Up ? nullptr : Saved.of(*Class);
    if (!Result || Result->Edits.empty())
      continue;
    Chosen.insert(Class);
    const auto [It, IsNew] =
        ByPlace.try_emplace(Class->Facts->Where, Batch.size());
    (IsNew ? Batch.emplace_back() : Batch[It->second])
        .Results.emplace_back(Class, Result);
  }
  return Batch;
}

Expected<std::optional<ProvedEdits>>
Prover::prove(ArrayRef<const ClassLayout *> Classes, Savings &Saved,
              const Revisions &Earlier) {
  std::vector<Candidate> Batch = chooseBatch(Classes, Saved);
  if (Batch.empty())
    return std::nullopt;
  while (!Batch.empty()) {
    Revisions Files = withEdits(Earlier, Batch, Text);
    Trial Edits{std::move(Batch), textsOf(Earlier), textsOf(Files),
                NameReach(Text)};
    if (Error Failure = run(Edits))
      return Failure;
    if (Edits.Faults.isClean()) {
      ProvedEdits Proved{{}, std::move(Files), std::move(Edits.Result)};
      for (const Candidate &Next : Edits.Batch)
        append_range(Proved.Classes, make_first_range(Next.Results));
      return Proved;
    }
    // With no edit to blame, half of those in question are put off.
    std::set<size_t> &Unattributed = Edits.Faults.Unattributed;
    Unattributed.erase(
        Unattributed.begin(),
        std::next(Unattributed.begin(), Edits.Faults.Failed.empty()
                                            ? Unattributed.size() / 2
                                            : Unattributed.size()));
    Batch.clear();
    for (auto [Index, Next] : enumerate(Edits.Batch))
      if (const auto It = Edits.Faults.Failed.find(Index);
          It != Edits.Faults.Failed.end())
        Saved.refuse(Next.owner(), "the edit was dropped, since " + It->second);
      else if (!Unattributed.contains(Index))
        Batch.push_back(std::move(Next));
  }
  return ProvedEdits{{}, Earlier};
}

} // namespace objclayout
