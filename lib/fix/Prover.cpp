#include "fix/Prover.h"
#include "savings/ProjectText.h"
#include "support/Plural.h"

using namespace llvm;

namespace objclayout {

struct Prover::Trial {
  std::vector<Candidate> Batch;
  FileTexts Before, After;
  Blame Faults;
  /// The last analysis of the layouts in the reported builds.
  std::optional<Analysis> Result;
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

/// The candidates whose edits the job reads.
static SmallVector<size_t> involvedIn(const ParsedJob &Job, Analyzer &Builds,
                                      ArrayRef<Candidate> Batch) {
  DenseSet<StringRef> Read(from_range, Builds.filesReadBy(Job));
  Read.insert(Job.Facts.File);
  SmallVector<size_t> Involved;
  for (auto [Index, Next] : enumerate(Batch))
    if (any_of(Next.saving().Edits, [&](const Edit &Change) {
          return Read.contains(Change.Begin.File);
        }))
      Involved.push_back(Index);
  return Involved;
}

Error Prover::tryBodies(Analyzer &Builds, const StringSet<> &Files,
                        Trial &Edits) {
  if (Files.empty())
    return Error::success();
  OnStep("compiling the methods of " + counted(Files.size(), "file"));
  const AnalysisQuery Query{.OnlyFiles = Files, .WithBodies = true};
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
    Involved.push_back(involvedIn(*Job, Builds, Edits.Batch));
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

Error Prover::tryLayouts(Analyzer &Builds, Trial &Edits) {
  const AnalysisQuery Query{.OnlyFiles = FamilyFiles};
  Expected<Analysis> Old = analyzeWith(Builds, Edits.Before, Query);
  if (!Old)
    return Old.takeError();
  Expected<Analysis> New = analyzeWith(Builds, Edits.After, Query);
  if (!New)
    return New.takeError();
  Blame ByLayout;
  blameLayouts(Old->Linked.withoutSystemSizes(),
               New->Linked.withoutSystemSizes(), Edits.Batch, ByLayout);
  // One error can cost many classes their layout, so the errors are a better
  // guide to the edit at fault.
  StringSet<> Troubled;
  for (auto [Before, After] : zip_equal(Old->Parsed, New->Parsed))
    if (Before != After &&
        (ByLayout.LosesClass || !After->Finished ||
         After->Facts.Problems.size() > Before->Facts.Problems.size()))
      Troubled.insert(After->Facts.File);
  if (Error Failure = tryBodies(Builds, Troubled, Edits))
    return Failure;
  if (Edits.Faults.isClean())
    Edits.Faults = std::move(ByLayout);
  if (&Builds == &Inputs)
    Edits.Result = std::move(*New);
  return Error::success();
}

/// Whether an ivar changes its block, and so the code that can see it.
static bool changesBlock(const Candidate &Next) {
  StringMap<std::optional<unsigned>> Blocks;
  for (const IvarFacts &Ivar : Next.owner().Facts->Ivars)
    Blocks[Ivar.Name] = Ivar.Block;
  return any_of(Next.saving().Facts.Ivars, [&](const IvarFacts &Ivar) {
    return !Ivar.Name.empty() && Blocks.lookup(Ivar.Name) != Ivar.Block;
  });
}

Error Prover::run(Trial &Edits) {
  OnStep("trying the edits to " + counted(Edits.Batch.size(), "class"));
  if (Error Failure = tryLayouts(Inputs, Edits);
      Failure || !Edits.Faults.isClean())
    return Failure;

  if (!std::exchange(KnowsBuilds, true)) {
    AnalysisRequest Request = Inputs.request();
    Request.Sources.WantsEveryBuild = true;
    Request.OnParsed = nullptr;
    EveryBuild = std::make_unique<Analyzer>(std::move(Request));
    Expected<Analysis> Empty =
        EveryBuild->analyze({.OnlyFiles = StringSet<>()});
    if (!Empty)
      return Empty.takeError();
    if (Empty->Sources.Setups == Whole.Sources.Setups)
      EveryBuild.reset();
  }
  if (EveryBuild) {
    OnStep("trying them in the other configurations");
    if (Error Failure = tryLayouts(*EveryBuild, Edits);
        Failure || !Edits.Faults.isClean())
      return Failure;
  }

  StringSet<> Files;
  DenseSet<StringRef> Headers;
  for (const Candidate &Next : make_filter_range(Edits.Batch, changesBlock)) {
    Files.insert(Next.owner().Unit->File);
    const std::vector<Edit> &Changes = Next.saving().Edits;
    if (Changes.front().Begin.File == Changes.back().Begin.File)
      continue;
    addFamily(Next.owner(), Files);
    for (const Edit &Change : Changes)
      Headers.insert(Change.Begin.File);
  }
  for (const auto &Job : Whole.Parsed)
    if (!Headers.empty() &&
        any_of(Inputs.filesReadBy(*Job),
               [&](StringRef Path) { return Headers.contains(Path); }))
      Files.insert(Job->Facts.File);
  return tryBodies(EveryBuild ? *EveryBuild : Inputs, Files, Edits);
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
    Trial Edits{std::move(Batch), textsOf(Earlier), textsOf(Files)};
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
