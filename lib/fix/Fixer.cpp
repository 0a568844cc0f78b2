#include "fix/Fixer.h"
#include "savings/ProjectText.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace objclayout {

using ClassList = std::vector<const ClassLayout *>;
using KeySet = DenseSet<BuildKey>;

EditScope editScope(const AnalysisRequest &Request, const Project &Sources) {
  return editScope(
      Request.Sources, Sources,
      [&](StringRef Path) { return Request.Selection.excludes(Sources, Path); },
      Request.CacheDir, Request.Parsing.Workers);
}

/// The classes of \p Linked with one of \p Keys, superclasses first.
static ClassList classesIn(const Program &Linked, const KeySet &Keys) {
  ClassList Classes;
  for (const ClassLayout &Class : Linked.withoutSystemSizes().Layouts)
    if (Keys.contains(buildKey(Class)))
      Classes.push_back(&Class);
  return Classes;
}

/// Those of \p Classes that were parsed here, and so can be parsed again.
static KeySet keysOfParsed(ArrayRef<const ClassLayout *> Classes,
                           const Analysis &Whole) {
  DenseSet<const UnitFacts *> Parsed;
  for (const auto &Job : Whole.Parsed)
    Parsed.insert(&Job->Facts);
  KeySet Keys;
  for (const ClassLayout *Class : Classes)
    if (Parsed.contains(Class->Unit))
      Keys.insert(buildKey(*Class));
  return Keys;
}

Error proveSavings(Analyzer &Inputs, const Analysis &Whole,
                   ArrayRef<const ClassLayout *> Classes, Savings &Saved) {
  ClassList Pending = classesIn(Whole.Linked, keysOfParsed(Classes, Whole));
  Prover Proof(Inputs, Whole, Pending, *Saved.text(), [](const Twine &) {});
  for (;;) {
    std::optional<ProvedEdits> Proved;
    if (Error Failure = Proof.prove(Pending, Saved, {}).moveInto(Proved);
        Failure || !Proved)
      return Failure;
    const DenseSet<const ClassLayout *> Done(from_range, Proved->Classes);
    erase_if(Pending, [&](auto *Class) { return Done.contains(Class); });
  }
}

/// The classes that have an edit, and the relatives that may get one once those
/// have changed.
static KeySet classesInReach(ArrayRef<const ClassLayout *> Listed,
                             Savings &Saved) {
  DenseSet<const ClassLayout *> Reached;
  ClassList Pending;
  for (const ClassLayout *Class : Listed) {
    const Saving *Result = Saved.of(*Class);
    if (!Result || Result->Edits.empty())
      continue;
    for (const ClassLayout *Up = Class; Up; Up = Up->Super)
      if (mayFreeBytes(*Up))
        Pending.push_back(Up);
  }
  while (!Pending.empty()) {
    const ClassLayout *Class = Pending.back();
    Pending.pop_back();
    if (Reached.insert(Class).second)
      append_range(Pending, Class->Subclasses);
  }
  KeySet Keys;
  for (const ClassLayout *Class : Listed)
    if (Reached.contains(Class))
      Keys.insert(buildKey(*Class));
  return Keys;
}

namespace {

/// A note for each class that is left alone, once for all its builds.
class LeftAloneNotes {
public:
  /// \p Original is the class before any edit.
  void add(const ClassLayout &Original, const Obstacle &Cause,
           const Revisions &Files) {
    if (!Seen.insert(Original.Facts->Where).second)
      return;
    // Lines in an edited file have moved, and a diff leaves them where they
    // were.
    Notes.emplace(Cause.Bytes,
                  Problem{Severity::Note,
                          Files.contains(Cause.Where.File)
                              ? Original.Facts->Where
                              : Cause.Where,
                          "'" + Original.Facts->Name + "' could be " +
                              std::to_string(Cause.Bytes) +
                              " bytes smaller, but " + Cause.Reason});
  }
  std::vector<Problem> sorted() const {
    const auto All = make_second_range(Notes);
    return {All.begin(), All.end()};
  }

private:
  std::set<Place> Seen;
  std::multimap<uint64_t, Problem, std::greater<>> Notes;
};

} // namespace

Expected<FixResult> fixClasses(Analyzer &Inputs, const Analysis &Whole,
                               const StepReporter &OnStep) {
  OnStep("looking for savings");
  const auto Text =
      std::make_shared<ProjectText>(editScope(Inputs.request(), Whole.Sources));
  auto Saved = std::make_unique<Savings>(Whole.Linked, Text);
  ClassList Listed;
  for (const ClassLayout *Class : Whole.Linked.Listed)
    Listed.push_back(&Class->withoutSystemSizes());
  const KeySet Parsed = keysOfParsed(Listed, Whole);
  KeySet InReach = classesInReach(Listed, *Saved);
  set_intersect(InReach, Parsed);

  FixResult Result;
  LeftAloneNotes Notes;
  auto NoteObstacle = [&](const ClassLayout &Original, const ClassLayout &Now) {
    if (is_contained(Now.Facts->IgnoredRules, PaddingRule))
      return;
    if (const Saving *Unmade = Saved->of(Now))
      Notes.add(Original,
                {Unmade->Bytes, Now.Facts->Where,
                 Parsed.contains(buildKey(Original))
                     ? Unmade->WhyNoEdits
                     : "it comes from a binary or a facts file; give its "
                       "sources or -p instead"},
                Result.Files);
    else if (const std::optional<Obstacle> Cause = Saved->obstacle(Now))
      Notes.add(Original, *Cause, Result.Files);
  };
  for (const ClassLayout *Class : Listed)
    if (!InReach.contains(buildKey(*Class)))
      NoteObstacle(*Class, *Class);

  // Each round shrinks a class or refuses an edit, so the rounds end.
  ClassList Classes = classesIn(Whole.Linked, InReach);
  Prover Proof(Inputs, Whole, Classes, *Text, OnStep);
  std::unique_ptr<Analysis> Latest;
  std::set<std::pair<std::string, std::string>> Edited;
  for (;;) {
    std::optional<ProvedEdits> Proved;
    if (Error Failure =
            Proof.prove(Classes, *Saved, Result.Files).moveInto(Proved))
      return Failure;
    if (!Proved)
      break;
    if (!Proved->After)
      continue;
    for (const ClassLayout *Class : Proved->Classes)
      Edited.emplace(Class->Facts->Name, Class->Facts->Where.File);
    Result.Files = std::move(Proved->Files);
    for (const auto &[Path, File] : Result.Files)
      if (Text->file(Path)->text() != File.text())
        Text->setText(Path, File.text());
    auto After = std::make_unique<Analysis>(std::move(*Proved->After));
    auto Next = std::make_unique<Savings>(After->Linked, Text);
    Next->continueFrom(*Saved);
    Saved = std::move(Next);
    Latest = std::move(After);
    Classes = classesIn(Latest->Linked, InReach);
  }

  const auto Now =
      layoutsByKey((Latest ? *Latest : Whole).Linked.withoutSystemSizes());
  for (const ClassLayout *Class : Listed) {
    const ClassLayout *After = Now.lookup(buildKey(*Class));
    if (!InReach.contains(buildKey(*Class)) || !After ||
        Class->Level == Certainty::Unknown)
      continue;
    const bool IsEdited =
        Edited.contains({Class->Facts->Name, Class->Facts->Where.File});
    if (const uint64_t Bytes = bytesFreed(*Class, After->Size.Unaligned))
      Result.Gains.push_back({Class, After->Size, Bytes, IsEdited});
    if (!IsEdited)
      NoteObstacle(*Class, *After);
  }
  Result.LeftAlone = Notes.sorted();
  return Result;
}

} // namespace objclayout
