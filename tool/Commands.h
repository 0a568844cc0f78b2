// The subcommands, and the steps they share. An error from any of them is
// printed and makes the program exit with Trouble.

#ifndef OBJCLAYOUT_TOOL_COMMANDS_H
#define OBJCLAYOUT_TOOL_COMMANDS_H

#include "Options.h"

namespace objclayout {

/// The exit status. Where two apply, the larger wins.
enum class Outcome { Done = 0, Findings = 1, Trouble = 2 };

/// All that a command printed, in this order.
struct Printout {
  std::vector<Problem> Problems;
  std::string Output, Asides;
  /// False if the output was too long to copy.
  bool IsWhole = true;
};

using Runner = llvm::Expected<Outcome> (*)(const Options &, Analyzer &);

/// Prints what \p Run printed last time, if no input has changed since.
/// Otherwise runs it, and keeps what it prints.
llvm::Expected<Outcome> runOrRepeat(Runner Run, Options &Given,
                                    Analyzer &Inputs);

llvm::Expected<Outcome> runReport(const Options &Given, Analyzer &Inputs);
llvm::Expected<Outcome> runExplain(const Options &Given, Analyzer &Inputs);
llvm::Expected<Outcome> runCheck(const Options &Given, Analyzer &Inputs);
llvm::Expected<Outcome> runDiff(const Options &Given);
llvm::Expected<Outcome> runFix(const Options &Given, Analyzer &Inputs);
llvm::Expected<Outcome> runVerify(const Options &Given, Analyzer &Inputs);
llvm::Expected<Outcome> runSnapshot(const Options &Given, Analyzer &Inputs);
llvm::Expected<Outcome> runDatabase(const Options &Given);
llvm::Expected<Outcome> runEmitFacts(const Options &Given, Analyzer &Inputs);

void printProgress(size_t Done, size_t All);
void printStats(const ParseCounts &Counts);

/// Prints problems to standard error. Trouble if any is an error.
Outcome printProblems(const Options &Given, llvm::ArrayRef<Problem> Problems);

/// An error if writing \p Path would replace a source, an input or a file that
/// the run has read, as a forgotten name in "-o *.m" would.
llvm::Error checkOutput(const Options &Given, llvm::StringRef Path);

/// Writes to -o or standard output, with the stream's colours set.
llvm::Error writeOutput(const Options &Given,
                        llvm::function_ref<void(llvm::raw_ostream &)> Write);

/// Prints \p Text to standard error, after the output.
void printAsides(const Options &Given, llvm::StringRef Text);

} // namespace objclayout

#endif
