// Compiles edits in memory, in every configuration that the project has.
//
// An edit can change only its own class and the classes below it, so only their
// files are parsed, with those of their superclasses. Every build of an edited
// class compiles the new text. Far more could be compiled: the old text, the
// relatives, and function bodies. fix/ShortCuts.h tells when that is needed.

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
  /// that fail. It puts off those below a class that has an edit too, and may
  /// put off some that it cannot tell from a failure. \p Classes have
  /// superclasses first. Nothing if none of them has an edit.
  llvm::Expected<std::optional<ProvedEdits>>
  prove(llvm::ArrayRef<const ClassLayout *> Classes, Savings &Saved,
        const Revisions &Earlier);

private:
  struct Trial;
  /// Jobs by their file and setup.
  using JobSet = std::set<std::pair<std::string, unsigned>>;
  using UnitList = std::vector<std::shared_ptr<const UnitFacts>>;

  std::vector<Candidate>
  chooseBatch(llvm::ArrayRef<const ClassLayout *> Classes, Savings &Saved);
  llvm::Error findOtherBuilds();
  llvm::Expected<UnitList> unitsBefore(Analyzer &Builds, const Analysis &New,
                                       Trial &Edits);
  llvm::Error tryLayouts(Analyzer &Builds, const llvm::StringSet<> &Files,
                         Trial &Edits);
  llvm::Error tryOtherBuilds(Trial &Edits);
  llvm::Expected<JobSet> jobsWithBodiesAtRisk(Analyzer &Builds, Trial &Edits);
  llvm::Error tryBodies(Analyzer &Builds, const JobSet &Jobs, Trial &Edits);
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
  unsigned Rounds = 0;
};

} // namespace objclayout

#endif
