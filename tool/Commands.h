// The subcommands, and the steps they share. An error from any of them is
// printed and makes the program exit with Trouble.

#ifndef OBJCLAYOUT_TOOL_COMMANDS_H
#define OBJCLAYOUT_TOOL_COMMANDS_H

#include "Options.h"

namespace objclayout {

/// The exit status. Where two apply, the larger wins.
enum class Outcome { Done = 0, Findings = 1, Trouble = 2 };

llvm::Expected<Outcome> runReport(const Options &Given);
llvm::Expected<Outcome> runExplain(const Options &Given);
llvm::Expected<Outcome> runCheck(const Options &Given);
llvm::Expected<Outcome> runDiff(const Options &Given);
llvm::Expected<Outcome> runFix(const Options &Given);
llvm::Expected<Outcome> runVerify(const Options &Given);
llvm::Expected<Outcome> runSnapshot(const Options &Given);
llvm::Expected<Outcome> runEmitFacts(const Options &Given);

/// Analyses the inputs, with a progress line on a terminal, and narrows
/// Linked.Listed by --class and the excluded paths.
llvm::Expected<Analysis> analyzeInputs(const Options &Given);
/// The same with \p Sources in place of those given.
llvm::Expected<Analysis> analyzeInputs(const Options &Given,
                                       const ProjectRequest &Sources);

/// Prints problems to standard error. Trouble if any is an error.
Outcome printProblems(const Options &Given, llvm::ArrayRef<Problem> Problems);

/// Writes to -o or standard output, with the stream's colours set.
llvm::Error writeOutput(const Options &Given,
                        llvm::function_ref<void(llvm::raw_ostream &)> Write);

} // namespace objclayout

#endif
