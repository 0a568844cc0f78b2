#include "Commands.h"
#include "measured/Snapshot.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runSnapshot(const Options &Given, Analyzer &Inputs) {

  std::vector<std::string> Classes;
  Outcome Status = Outcome::Done;
  // With no input the program finds the superclasses itself, where it runs.
  if (Given.Request.namesInputs()) {
    Expected<Analysis> Analyzed = Inputs.analyze();
    if (!Analyzed)
      return Analyzed.takeError();
    Status = printProblems(Given, Analyzed->Linked.Problems);
    Classes = outsideSuperclasses(Analyzed->Linked);
  }
  if (Error Failure = writeOutput(
          Given, [&](raw_ostream &OS) { writeSnapshotProgram(Classes, OS); }))
    return Failure;
  return Status;
}

} // namespace objclayout
