// Compiles edits in memory, in every configuration that the project has.
//
// An edit can change only its own class and the classes below it, so only their
// files are parsed, with those of their superclasses. Function bodies cost most
// of a compile, and cannot tell the order of ivars in one block. They are
// compiled when an ivar changes its block, and to trace an error.

#ifndef OBJCLAYOUT_FIX_PROVER_H
#define OBJCLAYOUT_FIX_PROVER_H

#include "analyzer/Analyzer.h"
#include "fix/Blame.h"
#include "fix/Revision.h"
#include "savings/Savings.h"

namespace objclayout {

/// Told what is about to be done, since that may take long.
using StepReporter = std::function<void(const llvm::Twine &)>;

struct ProvedEdits {
  /// The classes whose edits hold.
  std::vector<const ClassLayout *> Classes;
  /// All edits so far.
  Revisions Files;
  /// Of the prover's files, with those edits. Unset if no edit holds.
  std::optional<Analysis> After;
};

class Prover {
public:
  /// Proves edits to \p Classes, which are of \p Whole, the usual analysis of
  /// \p Inputs. Both must outlive the prover.
  Prover(Analyzer &Inputs, const Analysis &Whole,
         llvm::ArrayRef<const ClassLayout *> Classes, ProjectText &Text,
         StepReporter OnStep);
  ~Prover() { Inputs.setTexts({}); }

  /// Tries the savings of \p Classes on top of \p Earlier, and refuses those
  /// that fail. It may put off some that it cannot tell from a failure.
  llvm::Expected<ProvedEdits> prove(llvm::ArrayRef<const ClassLayout *> Classes,
                                    Savings &Saved, const Revisions &Earlier);

private:
  struct Trial;

  llvm::Error tryLayouts(Analyzer &Builds, Trial &Edits);
  llvm::Error tryBodies(Analyzer &Builds, const llvm::StringSet<> &Files,
                        Trial &Edits);
  llvm::Error run(Trial &Edits);
  void addFamily(const ClassLayout &Class, llvm::StringSet<> &Files) const;

  Analyzer &Inputs;
  const Analysis &Whole;
  ProjectText &Text;
  StepReporter OnStep;
  /// The source files of the classes, their superclasses and their subclasses.
  llvm::StringSet<> FamilyFiles;
  /// Null if Inputs already has every build.
  std::unique_ptr<Analyzer> EveryBuild;
  bool KnowsBuilds = false;
};

/// Those of \p Classes that have an edit, and no superclass among them that has
/// one. \p Classes have superclasses first.
std::vector<const ClassLayout *>
topmostEdited(llvm::ArrayRef<const ClassLayout *> Classes, Savings &Saved);

} // namespace objclayout

#endif
