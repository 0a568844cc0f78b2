// Compiles a batch of edits in memory, in every job that reads an edited file.

#ifndef OBJCLAYOUT_FIX_TRIAL_H
#define OBJCLAYOUT_FIX_TRIAL_H

#include "fix/Revision.h"
#include "fix/SourceTree.h"
#include "fix/Verdict.h"
#include "frontend/host/Parse.h"

namespace objclayout {

struct Trial {
  /// All edits so far, and the program that they give.
  Revisions Files;
  Program Linked;
  Verdict Outcome;
};

/// The edited text of each file.
std::map<std::string, std::string> textsOf(const Revisions &Files);

/// Bodies cost most of a compile, and have no say in a layout.
enum class Depth { Declarations, Bodies };

class TrialRunner {
public:
  TrialRunner(const Project &Sources, ParseOptions Parsing)
      : Sources(Sources), Parsing(std::move(Parsing)) {}

  /// Learns which files each job reads. False if a job did not finish.
  bool survey();
  std::vector<std::string> filesRead() const;

  /// Adds \p Batch to \p Files, which gave the program \p Linked and the text
  /// of \p Tree.
  llvm::Expected<Trial> run(const Program &Linked, Revisions Files,
                            llvm::ArrayRef<Candidate> Batch, SourceTree &Tree,
                            Depth How);

  /// Whether \p Files bring no new error to any job, bodies included.
  bool compilesAsBefore(const Revisions &Files);

private:
  ParseResult compile(llvm::ArrayRef<unsigned> Jobs,
                      std::map<std::string, std::string> Texts,
                      Depth How) const;
  void learnErrors(llvm::ArrayRef<unsigned> Jobs, const ParseResult &Edited,
                   const Revisions &Files);
  llvm::ArrayRef<Problem> originalErrors(unsigned Job) const;

  const Project &Sources;
  ParseOptions Parsing;
  std::optional<bool> AllFinished;
  /// The jobs that read each file.
  std::map<std::string, std::vector<unsigned>> Readers;
  /// Of each job before any edit, once it is known.
  std::map<unsigned, std::vector<Problem>> OriginalErrors;
};

} // namespace objclayout

#endif
