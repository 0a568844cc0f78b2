#include "Commands.h"
#include "commands/Snapshot.h"
#include "measured/Snapshot.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runSnapshot(const Options &Given, Analyzer &Inputs) {
  // With no input the program finds the superclasses itself, where it runs.
  Analysis Analyzed;
  if (Given.Request.namesInputs())
    if (Error Failure = Inputs.analyze().moveInto(Analyzed))
      return Failure;
  std::vector<Problem> Problems = Analyzed.Linked.Problems;

  std::string Text;
  if (Given.RunSnapshot) {
    Expected<TakenSnapshots> Taken =
        takeSnapshots(Inputs.request(), Analyzed.Linked);
    if (!Taken)
      return Taken.takeError();
    Text = std::move(Taken->Text);
    append_range(Problems, Taken->Problems);
  } else {
    raw_string_ostream Out(Text);
    writeSnapshotProgram(outsideSuperclasses(Analyzed.Linked), Out);
  }
  const Outcome Status = printProblems(Given, Problems);
  // A failed run must not empty the file that holds the last snapshot.
  if (!Text.empty())
    if (Error Failure =
            writeOutput(Given, [&](raw_ostream &OS) { OS << Text; }))
      return Failure;
  return Status;
}

} // namespace objclayout
