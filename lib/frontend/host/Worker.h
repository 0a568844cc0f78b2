// One worker's part in a batch of files that one Clang can serve.
//
//   main ── worker ── base ─┬─ host ─┬─ A.m
//                           │        └─ D.m, C.m, B.m (rejected)
//                           └─ host ─── B.m
//
// The base starts Clang, and parses only headers of the SDK. It forks a host,
// which reads the imports of each file in turn, parsing each header the first
// time and replaying it after that. The host parses no file's own text, since
// that changes classes: it forks a file process, which sends the facts to the
// main one.
//
// A fork costs more than most files do. So B.m and C.m wait as followers, and
// the process of D.m takes them after its own. To a follower, the text of the
// files before it is like a header that it does not import. If that text makes
// a difference, as the @implementation of its superclass would, the follower is
// tried again in another file process.
//
// Above, B.m imports a header that A.m has had parsed under other macros. So it
// is rejected, and left for a further host, or for a checkpoint of this one
// from before that header. If the base's headers are to blame, the worker
// starts a further base. After a few rejections a file gets a host to itself.
//
// Before the first base, a scan finishes the Objective-C++ files with no class.
//
// Each process waits for its child, so a worker uses one core. Nothing is
// written to disk or read back, and a crash or a hang costs one file.

#ifndef OBJCLAYOUT_FRONTEND_HOST_WORKER_H
#define OBJCLAYOUT_FRONTEND_HOST_WORKER_H

#include "facts/Stored.h"
#include "files/TrackedFileSystem.h"
#include "frontend/host/FileResult.h"
#include <atomic>

namespace objclayout {

struct Batch {
  CompilerMode Mode;
  /// Indices into the jobs of the whole run. Their setups have one sharingKey,
  /// and equal ones are together.
  std::vector<unsigned> Jobs;
};

/// What a process tells the main one about a job.
struct Message {
  unsigned Job = 0;
  /// The job has only been started. Sent for --time-trace.
  bool IsStart = false;
  /// The sender's log of observations from this index on. The main process has
  /// the entries before it from earlier messages.
  unsigned FirstSeen = 0;
  std::vector<Observation> Seen;
  FileResult Result;
};

template <class Archive> void transfer(Archive &A, Message &Note) {
  ParsedUnit &Unit = Note.Result.Unit;
  A(Note.Job, Note.IsStart, Note.FirstSeen, Note.Seen, Unit.Facts,
    Unit.Finished, Unit.Reads, Unit.HeaderNames, Unit.SharedImports,
    Unit.WhyNotShared, Unit.DependsOnPath, Unit.Errors);
  A.choice(Note.Result.Again, Retry::WithoutArc);
}

struct Worker {
  const Project &Sources;
  llvm::ArrayRef<CompileJob> Jobs;
  const ParseOptions &Options;
  /// Counts from 1.
  unsigned Number;
  int Pipe;
  bool ReportsStarts;
  /// For each job of the run, the worker that has taken it, or 0.
  llvm::MutableArrayRef<std::atomic<unsigned>> Owners;
};

/// Returns when every job of the batch is done or taken by another worker.
void workOn(const Batch &Work, const Worker &Self);

/// A new log of the disk, for files with the target of \p Setup.
llvm::IntrusiveRefCntPtr<TrackedFileSystem>
diskFor(const CompileSetup &Setup, const ParseOptions &Options);

/// What stands for the facts of a file that could not be parsed.
FileResult failureOf(llvm::StringRef File, const llvm::Twine &Reason);

} // namespace objclayout

#endif
