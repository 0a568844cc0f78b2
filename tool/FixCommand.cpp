#include "Commands.h"
#include "fix/Fixer.h"
#include "support/Escape.h"
#include "support/Path.h"
#include "support/Plural.h"
#include "llvm/Support/WithColor.h"
#include <chrono>

using namespace llvm;

namespace objclayout {

static void printGains(raw_ostream &OS, const Program &Linked,
                       ArrayRef<FixResult::Gain> Gains) {
  for (const FixResult::Gain &Next : Gains) {
    const ClassLayout &Class = *Next.Class;
    OS << printable(Class.Facts->Name);
    if (Linked.Machines.size() > 1)
      OS << " (" << Class.Target->archName() << ")";
    if (Class.judgedLevel() == Certainty::Exact)
      OS << ": allocates " << Next.After.Calloc << " bytes instead of "
         << Class.Size.Calloc;
    else
      OS << ": " << Next.Bytes << " bytes smaller";
    OS << (Next.IsEdited ? "\n" : ", through its superclass\n");
  }
}

static void printLeftAlone(const Options &Given, ArrayRef<Problem> Notes) {
  constexpr size_t MaxShown = 20;
  printProblems(Given, Notes.take_front(MaxShown));
  if (Notes.size() > MaxShown)
    WithColor::note(errs(), "objc-layout")
        << counted(Notes.size() - MaxShown, "more class")
        << " left alone; choose classes with --class to see why\n";
}

static void printSummary(const Options &Given, const FixResult &Result) {
  if (Result.Files.empty()) {
    errs() << (Result.LeftAlone.empty() ? "Nothing to fix.\n"
                                        : "Nothing was fixed.\n");
    return;
  }
  std::set<Place> Classes;
  for (const FixResult::Gain &Next : Result.Gains)
    Classes.insert(Next.Class->Facts->Where);
  errs() << (Given.Write ? "Edited " : "The diff edits ")
         << counted(Result.Files.size(), "file")
         << (Given.Write ? " and shrank " : " and shrinks ")
         << counted(Classes.size(), "class")
         << (Given.Write ? ".\n" : "; --write applies it.\n");
  for (StringRef Path : make_first_range(Result.Files)) {
    if (isWithin(Path, Given.Shorten.Base))
      continue;
    if (!Given.Write) {
      errs() << "Files outside the working directory are named from /.\n";
      return;
    }
    errs() << "Outside the working directory: " << printable(Path) << "\n";
  }
}

Expected<Outcome> runFix(const Options &Given, Analyzer &Inputs) {
  // A short run needs no commentary, and a long one needs it in a log too.
  const auto QuietUntil =
      std::chrono::steady_clock::now() + std::chrono::seconds(5);
  auto PrintStep = [&](const Twine &Step) {
    if (Given.Detail != Verbosity::Quiet &&
        std::chrono::steady_clock::now() > QuietUntil)
      errs() << "objc-layout: " << Step << "\n";
  };
  Expected<Analysis> Whole = Inputs.analyze();
  if (!Whole)
    return Whole.takeError();
  const Outcome Status = printProblems(Given, Whole->Linked.Problems);
  Expected<FixResult> Result = fixClasses(Inputs, *Whole, PrintStep);
  if (!Result)
    return Result.takeError();
  if (Given.Write)
    if (Error Failure = saveRevisions(Result->Files))
      return Failure;
  if (Error Failure = writeOutput(Given, [&](raw_ostream &OS) {
        if (!Given.Write)
          writeUnifiedDiff(OS, Result->Files, Given.Shorten.Base);
        OS.flush();
        printGains(Given.Write ? OS : errs(), Whole->Linked, Result->Gains);
      }))
    return Failure;
  printLeftAlone(Given, Result->LeftAlone);
  printSummary(Given, *Result);
  return Status;
}

} // namespace objclayout
