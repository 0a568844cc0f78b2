#include "fix/Fixer.h"
#include "fix/Trial.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace objclayout {
namespace {

/// For this many rounds a class waits for its ancestors, whose fixes may make
/// its own needless. A deeper hierarchy then goes on all at once.
constexpr unsigned TopDownRounds = 10;
constexpr unsigned MaxRounds = 100;

/// A class to fix, across rounds.
struct Subject {
  Builds Original, Now;
  /// None once every reach has failed.
  std::optional<Reach> Limit = Reach::Project;
  /// Whether its last search found nothing, and nothing near it has changed.
  bool IsSettled = false;
  std::string Refusal;
};

class Fixer {
public:
  Fixer(const Project &Sources, const Program &Linked, EditScope Scope,
        TrialRunner &Trials, Depth How)
      : Sources(Sources), Linked(Linked), Scope(std::move(Scope)),
        Trials(Trials), How(How) {}

  Expected<FixResult> run();

private:
  const Program &current() const {
    return Result.Fixed ? *Result.Fixed : Linked;
  }
  void chooseSubjects();
  void surveyProject();
  std::vector<Candidate> planRound(SourceTree &Tree, bool IsTopDown);
  void refuse(const Candidate &Failed, const std::string &Reason);
  void adopt(Trial Passed, ArrayRef<Candidate> Batch);
  Error settle(std::vector<Candidate> Batch, SourceTree &Tree);

  const Project &Sources;
  const Program &Linked;
  EditScope Scope;
  TrialRunner &Trials;
  Depth How;
  std::vector<Subject> Subjects;
  /// By the first of Subject::Now.
  DenseMap<const ClassLayout *, Subject *> ByLayout;
  std::map<std::string, std::string> Texts;
  FixResult Result;
};

} // namespace

void Fixer::chooseSubjects() {
  DenseSet<const UnitFacts *> Parsed;
  for (const LinkInput &Input :
       ArrayRef(Linked.Inputs).take_front(Sources.Jobs.size()))
    Parsed.insert(Input.Unit.get());
  for (const Builds &Class : groupBuilds(Linked)) {
    if (ignores(*Class[0], Rule::AvoidablePadding))
      continue;
    if (all_of(Class,
               [&](auto *Build) { return Parsed.contains(Build->Unit); }))
      Subjects.push_back({Class, Class});
    else if (any_of(Class, [](auto *Build) { return mayFreeBytes(*Build); }))
      Result.Problems.push_back(
          {Severity::Note, Class[0]->Facts->Where,
           "'" + Class[0]->Facts->Name +
               "' was not fixed: it comes from a binary or a facts file; give "
               "its sources or -p instead"});
  }
  for (Subject &Next : Subjects)
    ByLayout[Next.Now[0]] = &Next;
}

/// Learns which job reads which file. Without that knowledge of every unit, an
/// edit to a header cannot be proved harmless.
void Fixer::surveyProject() {
  const bool KnowsAll =
      Trials.survey() &&
      all_of(drop_begin(Linked.Inputs, Sources.Jobs.size()),
             [](const LinkInput &Input) { return Input.Unit->IsBinary; });
  append_range(Scope.Headers, Trials.filesRead());
  if (KnowsAll)
    return;
  Result.Problems.push_back(
      {Severity::Note,
       {},
       "headers are left alone, since not every file could be compiled here"});
  std::set<std::string, std::less<>> MainFiles;
  for (const CompileJob &Job : Sources.Jobs)
    MainFiles.insert(Job.File);
  Scope.IsFrozen = [WasFrozen = Scope.IsFrozen, MainFiles](StringRef Path) {
    return !MainFiles.contains(Path) || WasFrozen(Path);
  };
}

std::vector<Candidate> Fixer::planRound(SourceTree &Tree, bool IsTopDown) {
  std::vector<Candidate> Batch;
  DenseSet<const ClassLayout *> Changing;
  for (const ClassLayout &Class : current().Layouts) {
    if (IsTopDown && Changing.contains(Class.Super)) {
      Changing.insert(&Class);
      continue;
    }
    Subject *Next = ByLayout.lookup(&Class);
    if (!Next || !Next->Limit || Next->IsSettled)
      continue;
    auto FreedomOf = [&](const ClassLayout &Build, Reach Limit) {
      return Limit <= *Next->Limit ? Tree.freedomOf(Build, Limit)
                                   : std::nullopt;
    };
    std::optional<Plan> Fix = planPacking(Next->Now, FreedomOf, ThoroughSteps);
    Next->IsSettled = !Fix;
    if (!Fix)
      continue;
    Changing.insert(&Class);
    std::vector<Edit> Edits = Tree.editsFor(*Fix);
    Batch.push_back({Next->Now, std::move(*Fix), std::move(Edits)});
  }
  return Batch;
}

/// The class gets another chance with moves that stay closer to home.
void Fixer::refuse(const Candidate &Failed, const std::string &Reason) {
  Subject &Loser = *ByLayout.at(Failed.Class[0]);
  Loser.Refusal = Reason;
  Loser.Limit.reset();
  if (Failed.Fix.Extent != Reach::Block)
    Loser.Limit = Reach(unsigned(Failed.Fix.Extent) - 1);
}

void Fixer::adopt(Trial Passed, ArrayRef<Candidate> Batch) {
  // A change to a class gives its ancestors and descendants new options.
  DenseSet<const ClassLayout *> Above, Below;
  for (const Candidate &Done : Batch)
    for (const ClassLayout *Build : Done.Class) {
      Below.insert(Build);
      while (Build && Above.insert(Build).second)
        Build = Build->Super;
    }
  for (const ClassLayout &Class : current().Layouts)
    if (Below.contains(Class.Super))
      Below.insert(&Class);

  const Counterparts Now = findCounterparts(current(), Passed.Linked);
  ByLayout.clear();
  for (Subject &Next : Subjects) {
    for (const ClassLayout *&Build : Next.Now) {
      Next.IsSettled &= !Above.contains(Build) && !Below.contains(Build);
      Build = Now.at(Build);
    }
    ByLayout[Next.Now[0]] = &Next;
  }
  Texts = textsOf(Passed.Files);
  Result.Files = std::move(Passed.Files);
  Result.Fixed = std::move(Passed.Linked);
}

/// Tries the batch, less what fails, until the rest holds. Mere suspects are
/// halved; those put off come up again in the next round.
Error Fixer::settle(std::vector<Candidate> Batch, SourceTree &Tree) {
  while (!Batch.empty()) {
    Expected<Trial> Tried =
        Trials.run(current(), Result.Files, Batch, Tree, How);
    // Only a full compile lists the errors, which tell the guilty apart.
    if (Tried && Tried->Outcome.LosesClass && How != Depth::Bodies)
      Tried = Trials.run(current(), Result.Files, Batch, Tree, Depth::Bodies);
    if (!Tried)
      return Tried.takeError();
    const Verdict &Outcome = Tried->Outcome;
    if (Outcome.isClean()) {
      adopt(std::move(*Tried), Batch);
      break;
    }
    std::set<size_t> Dropped;
    for (const auto &[Index, Reason] : Outcome.Guilty) {
      refuse(Batch[Index], Reason);
      Dropped.insert(Index);
    }
    if (Dropped.empty())
      Dropped.insert(
          std::next(Outcome.Suspects.begin(), Outcome.Suspects.size() / 2),
          Outcome.Suspects.end());
    std::vector<Candidate> Rest;
    for (auto [Index, Next] : enumerate(Batch))
      if (!Dropped.contains(Index))
        Rest.push_back(std::move(Next));
    Batch = std::move(Rest);
  }
  return Error::success();
}

Expected<FixResult> Fixer::run() {
  chooseSubjects();
  for (unsigned Round = 0;; ++Round) {
    SourceTree Tree(current(), Scope, &Texts);
    std::vector<Candidate> Batch = planRound(Tree, Round <= TopDownRounds);
    if (Batch.empty())
      break;
    if (Round == MaxRounds) {
      Result.Problems.push_back(
          {Severity::Note, {}, "more may be saved; run fix again"});
      break;
    }
    // The survey costs a parse of the project, so it waits for a first plan.
    if (Round == 0)
      surveyProject();
    else if (Error Failure = settle(std::move(Batch), Tree))
      return Failure;
  }
  for (const Subject &Next : Subjects) {
    for (auto [Before, After] : zip_equal(Next.Original, Next.Now))
      Result.After[Before] = After;
    const ClassLayout &Class = *Next.Original[0];
    if (!Next.Refusal.empty() && mayFreeBytes(*Next.Now[0]))
      Result.Problems.push_back({Severity::Note, Class.Facts->Where,
                                 "an edit to '" + Class.Facts->Name +
                                     "' was dropped: " + Next.Refusal});
  }
  return std::move(Result);
}

Expected<FixResult> fixProgram(const Project &Sources, const Program &Linked,
                               EditScope Scope, const ParseOptions &Parsing) {
  // Edits seldom break a body, so one proof of them all nearly always does.
  TrialRunner Trials(Sources, Parsing);
  Expected<FixResult> Quick =
      Fixer(Sources, Linked, Scope, Trials, Depth::Declarations).run();
  if (!Quick || Quick->Files.empty() || Trials.compilesAsBefore(Quick->Files))
    return Quick;
  return Fixer(Sources, Linked, std::move(Scope), Trials, Depth::Bodies).run();
}

} // namespace objclayout
