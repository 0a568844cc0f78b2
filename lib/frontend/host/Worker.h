// One worker's part in a batch of files that share a setup.
//
// The worker forks a host, which starts Clang. A host forks a further host for
// each set of imports that many of its files have, and a process for each file
// that has no more in common with others. So a header is parsed once, with no
// PCH to write and read back, and a crash or a hang costs one file.

#ifndef OBJCLAYOUT_FRONTEND_HOST_WORKER_H
#define OBJCLAYOUT_FRONTEND_HOST_WORKER_H

#include "facts/Stored.h"
#include "frontend/host/Compiler.h"
#include <atomic>

namespace objclayout {

struct Batch {
  const CompileSetup *Setup = nullptr;
  CompilerMode Mode;
  /// Indices into the jobs of the whole run, and their files.
  std::vector<unsigned> Jobs;
  std::vector<llvm::StringRef> Files;
};

/// What a process tells the main one.
struct Message {
  /// How many hosts lie above the sender. It has seen all that they have.
  unsigned Depth = 0;
  std::vector<Observation> Seen;
  /// None from a host.
  std::optional<unsigned> Job;
  bool Finished = false;
  FileResult Result;
};

template <class Archive> void transfer(Archive &A, Message &Note) {
  A(Note.Depth, Note.Seen, Note.Job, Note.Finished, Note.Result.Facts,
    Note.Result.Errors);
  A.choice(Note.Result.Again, Retry::WithoutArc);
}

struct Worker {
  const Project &Sources;
  const ParseOptions &Options;
  /// Counts from 1.
  unsigned Number;
  int Pipe;
  /// For each job of the run, the worker that has taken it, or 0.
  llvm::MutableArrayRef<std::atomic<unsigned>> Owners;
};

/// Returns when every job of the batch is done or taken by another worker.
void workOn(const Batch &Work, const Worker &Self);

} // namespace objclayout

#endif
