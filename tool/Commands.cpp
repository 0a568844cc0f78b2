#include "Commands.h"
#include "report/Escape.h"
#include "support/Files.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <map>

using namespace llvm;

namespace objclayout {

static void showProgress(size_t Done, size_t All) {
  constexpr StringLiteral ClearLine = "\r\033[K";
  if (Done == All)
    errs() << ClearLine;
  else if (Done * 200 / All != (Done - 1) * 200 / All)
    errs() << (ClearLine + "Parsing " + Twine(Done) + " of " + Twine(All) +
               " files")
                  .str();
}

static void showStats(size_t All, size_t Parsed, size_t Shared) {
  WithColor::note(errs(), "objc-layout")
      << "parsed " << Parsed << " of " << All << " files, of which " << Shared
      << " shared imports; the cache had the rest\n";
}

static AnalysisRequest requestWithProgress(const Options &Given) {
  AnalysisRequest Request = Given.Request;
  if (sys::Process::StandardErrHasColors())
    Request.Parsing.OnProgress = showProgress;
  if (Given.Stats)
    Request.OnParsed = showStats;
  return Request;
}

Expected<Analysis> analyzeInputs(const Options &Given) {
  return analyzeInputs(Given, Given.Request.Sources);
}

Expected<Analysis> analyzeInputs(const Options &Given,
                                 const ProjectRequest &Sources) {
  AnalysisRequest Request = requestWithProgress(Given);
  Request.Sources = Sources;
  Expected<Analysis> Result = analyze(Request);
  if (!Result)
    return Result;
  // Freeing the facts piece by piece would only delay the exit.
  BuryPointer(new std::vector(Result->Linked.Inputs));
  erase_if(Result->Linked.Listed, [&](const ClassLayout *Class) {
    return Given.excludes(Class->Facts->Where.File) ||
           (!Given.Classes.empty() &&
            !Given.Classes.matches(Class->Facts->Name));
  });
  erase_if(Result->Linked.Problems, [&](const Problem &Trouble) {
    return Trouble.Level != Severity::Error &&
           Given.excludes(Trouble.Where.File);
  });
  return Result;
}

Expected<Outcome> runEmitFacts(const Options &Given) {
  Expected<std::vector<Problem>> Problems =
      emitFacts(requestWithProgress(Given), Given.FactsFile);
  if (!Problems)
    return Problems.takeError();
  return printProblems(Given, *Problems);
}

Outcome printProblems(const Options &Given, ArrayRef<Problem> Problems) {
  // One missing header may be imported in hundreds of places.
  std::map<StringRef, size_t> Repeats;
  for (const Problem &Trouble : Problems)
    Repeats[Trouble.Message] += Trouble.Level != Severity::Error;

  Outcome Result = Outcome::Done;
  for (const Problem &Trouble : Problems) {
    size_t Count = Trouble.Level == Severity::Error
                       ? 1
                       : std::exchange(Repeats[Trouble.Message], 0);
    if (!Count)
      continue;
    std::string Prefix =
        printable(Trouble.Where.File.empty() ? "objc-layout"
                                             : Given.Shorten(Trouble.Where));
    raw_ostream &Out = Trouble.Level == Severity::Error
                           ? WithColor::error(errs(), Prefix)
                       : Trouble.Level == Severity::Warning
                           ? WithColor::warning(errs(), Prefix)
                           : WithColor::note(errs(), Prefix);
    Out << printable(Given.Shorten(Trouble.Message))
        << (Count > 1
                ? " (and " + std::to_string(Count - 1) + " more like it)\n"
                : "\n");
    if (Trouble.Level == Severity::Error)
      Result = Outcome::Trouble;
  }
  return Result;
}

Error writeOutput(const Options &Given,
                  function_ref<void(raw_ostream &)> Write) {
  return writeFile(Given.Output, [&](raw_ostream &Out) {
    Out.enable_colors(Given.Color);
    Write(Out);
  });
}

} // namespace objclayout
