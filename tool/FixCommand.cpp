#include "Commands.h"
#include "fix/Fixer.h"
#include "pack/Advice.h"
#include "report/Escape.h"
#include "support/Path.h"
#include "support/Plural.h"

using namespace llvm;

namespace objclayout {

constexpr size_t MaxAdviceShown = 10;

/// Says what each class gains, and returns how many gain anything.
static size_t printSavings(raw_ostream &OS, const Program &Linked,
                           const FixResult &Result) {
  size_t Count = 0;
  for (const Builds &Class : groupBuilds(Linked)) {
    bool Gains = false;
    for (const ClassLayout *Before : Class) {
      const ClassLayout *After = Result.After.lookup(Before);
      if (!After || Before->Level == Certainty::Unknown)
        continue;
      const uint64_t Freed = bytesFreed(*Before, After->Size.Unaligned);
      if (!Freed)
        continue;
      Gains = true;
      OS << printable(Before->Facts->Name);
      if (Linked.Machines.size() > 1)
        OS << " (" << Before->Target->archName() << ")";
      if (Before->Level == Certainty::Exact)
        OS << ": allocates " << After->Size.Calloc << " bytes instead of "
           << Before->Size.Calloc << "\n";
      else
        OS << ": " << Freed << " bytes smaller\n";
    }
    Count += Gains;
  }
  return Count;
}

/// The changes of meaning that would save most.
static std::vector<Problem> adviceNotes(const Program &Linked,
                                        const FixResult &Result) {
  std::multimap<uint64_t, Problem, std::greater<>> All;
  for (const Builds &Class : groupBuilds(Linked)) {
    const ClassLayout *After = Result.After.lookup(Class[0]);
    if (!After)
      continue;
    for (const Advice &Idea : adviceFor(*After, After->Size.Unaligned))
      All.emplace(Idea.Bytes,
                  Problem{Severity::Note, Class[0]->Facts->Where,
                          "in '" + After->Facts->Name + "', " + Idea.Message});
  }
  std::vector<Problem> Notes;
  for (const Problem &Note : make_second_range(All))
    if (Notes.size() < MaxAdviceShown)
      Notes.push_back(Note);
  if (All.size() > Notes.size())
    Notes.push_back({Severity::Note,
                     {},
                     counted(All.size() - Notes.size(), "more such saving") +
                         "; choose classes with --class"});
  return Notes;
}

Expected<Outcome> runFix(const Options &Given, Analyzer &Inputs) {
  Expected<Analysis> Input = Inputs.analyze();
  if (!Input)
    return Input.takeError();
  const Program &Linked = Input->Linked;
  const Outcome Status = printProblems(Given, Linked.Problems);
  Expected<FixResult> Result = fixProgram(
      Input->Sources, Linked,
      editScope(Given.Request.Sources, Input->Sources,
                [&](StringRef Path) {
                  return Given.Request.Selection.ExcludedPaths.matches(Path);
                }),
      Given.Request.Parsing);
  if (!Result)
    return Result.takeError();
  const Revisions &Files = Result->Files;
  if (Given.Write)
    if (Error Failure = saveRevisions(Files))
      return Failure;
  size_t Gainers = 0;
  if (Error Failure = writeOutput(Given, [&](raw_ostream &OS) {
        if (!Given.Write)
          writeUnifiedDiff(OS, Files, Given.Shorten.Base);
        OS.flush();
        Gainers = printSavings(Given.Write ? OS : errs(), Linked, *Result);
      }))
    return Failure;
  printProblems(Given, Result->Problems);
  printProblems(Given, adviceNotes(Linked, *Result));
  if (Files.empty()) {
    errs() << (Result->Problems.empty() ? "Nothing to fix.\n"
                                        : "Nothing was fixed.\n");
    return Status;
  }
  errs() << (Given.Write ? "Edited " : "The diff edits ")
         << counted(Files.size(), "file")
         << (Given.Write ? " and shrank " : " and shrinks ")
         << counted(Gainers, "class")
         << (Given.Write ? ".\n" : "; --write applies it.\n");
  if (!Given.Write && any_of(make_first_range(Files), [&](StringRef Path) {
        return !isWithin(Path, Given.Shorten.Base);
      }))
    errs() << "Files outside the working directory are named from /.\n";
  return Status;
}

} // namespace objclayout
