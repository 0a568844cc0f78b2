#include "Commands.h"
#include "support/Files.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace llvm;
using namespace objclayout;

static Expected<Outcome> run(Options &Given) {
  for (StringRef Path : {Given.Output, Given.FactsFile, Given.TraceFile})
    if (Error Failure = checkOutput(Given, Path))
      return Failure;
  // Freeing its facts piece by piece would only delay the exit.
  Analyzer &Inputs = *new Analyzer(Given.Request);
  BuryPointer(&Inputs);
  Given.WasRead = [&](StringRef Path) { return Inputs.hasRead(Path); };
  if (!Given.FactsFile.empty())
    return runEmitFacts(Given, Inputs);
  switch (Given.Run) {
  case Command::Report:
    // Other formats take no longer to write than to find in the cache.
    return Given.OutputFormat == Format::Html
               ? runOrRepeat(runReport, Given, Inputs)
               : runReport(Given, Inputs);
  case Command::Advise:
    return runOrRepeat(runReport, Given, Inputs);
  case Command::Explain:
    return runExplain(Given, Inputs);
  case Command::Check:
    return Given.Check.UpdatesBaseline ? runCheck(Given, Inputs)
                                       : runOrRepeat(runCheck, Given, Inputs);
  case Command::Fix:
    return runFix(Given, Inputs);
  case Command::Diff:
    return runDiff(Given);
  case Command::Verify:
    return runVerify(Given, Inputs);
  case Command::Snapshot:
    return runSnapshot(Given, Inputs);
  case Command::Database:
    return runDatabase(Given);
  }
  llvm_unreachable("unknown command");
}

static Expected<Outcome> runAndTrace(Options &Given) {
  if (Given.TraceFile.empty())
    return run(Given);
  // Every file gets its span, however short. Clang's own are far more.
  const unsigned ShortestMicroseconds =
      Given.Request.Parsing.InProcess ? 100 : 0;
  timeTraceProfilerInitialize(ShortestMicroseconds, "objc-layout");
  timeTraceProfilerBegin("Run", "");
  Expected<Outcome> Result = run(Given);
  timeTraceProfilerEnd();
  if (!Result)
    return Result;
  SmallString<0> Trace;
  raw_svector_ostream Stream(Trace);
  timeTraceProfilerWrite(Stream);
  if (Error Failure =
          writeFile(Given.TraceFile, [&](raw_ostream &OS) { OS << Trace; }))
    return Failure;
  return Result;
}

[[noreturn]] static void onOutOfMemory(void *, const char *, bool) {
  sys::RunInterruptHandlers(); // Removes half-written files.
  errs() << "objc-layout: error: out of memory\n";
  std::_Exit(static_cast<int>(Outcome::Trouble));
}

int main(int Argc, char **Argv) {
  // A write past a quota then fails as on a full disk, and is cleaned up.
  sigset_t Blocked;
  sigemptyset(&Blocked);
  sigaddset(&Blocked, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &Blocked, nullptr);

  install_bad_alloc_error_handler(onOutOfMemory);

  SmallString<256> Here;
  const PathShortener Shorten{
      sys::fs::real_path(".", Here) ? "/" : std::string(Here)};
  Expected<Options> Given = parseOptions(Argc, Argv, Shorten.Base);
  Expected<Outcome> Result = Given ? runAndTrace(*Given) : Given.takeError();
  if (Result)
    return static_cast<int>(*Result);
  WithColor::error(errs(), "objc-layout")
      << Shorten(toString(Result.takeError())) << "\n";
  return static_cast<int>(Outcome::Trouble);
}
