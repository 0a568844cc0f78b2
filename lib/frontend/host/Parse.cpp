#include "frontend/host/Parse.h"
#include "files/ObservationSet.h"
#include "frontend/host/Process.h"
#include "frontend/host/Worker.h"
#include "support/HugePages.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/xxhash.h"
#include <csignal>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace objclayout {
namespace {

/// The jobs still to parse, and how.
using Pending = std::map<unsigned, CompilerMode>;

/// The main process's end of one worker.
struct Channel {
  pid_t Process;
  std::string Received;
  /// The files read by each host above the next sender.
  std::vector<std::vector<unsigned>> HostReads;
};

class Scheduler {
public:
  Scheduler(const Project &Sources, ArrayRef<CompileJob> Jobs,
            const ParseOptions &Options)
      : Sources(Sources), Jobs(Jobs), Options(Options), Units(Jobs.size()) {}

  ParseResult run();

private:
  std::vector<Batch> makeBatches() const;
  void runRound();
  void collect(MutableArrayRef<pollfd> Pipes,
               MutableArrayRef<Channel> Channels);
  void accept(Channel &From, StringRef Frame);

  const Project &Sources;
  ArrayRef<CompileJob> Jobs;
  const ParseOptions &Options;
  Pending ThisRound, NextRound;
  std::vector<ParsedUnit> Units;
  ObservationSet Seen;
  size_t DoneCount = 0;
};

/// Takes batches that nobody has started, then helps with those under way.
[[noreturn]] void work(ArrayRef<Batch> Batches,
                       std::atomic<unsigned> &NextBatch, const Worker &Self) {
  becomeWorker();
  for (unsigned Index; (Index = NextBatch++) < Batches.size();)
    workOn(Batches[Index], Self);
  for (const Batch &Work : Batches)
    if (count_if(Work.Jobs, [&](unsigned Job) { return !Self.Owners[Job]; }) >
        1)
      workOn(Work, Self);
  endProcess();
}

} // namespace

std::vector<Batch> Scheduler::makeBatches() const {
  // A host remembers all that it looked up, and a larger host forks more
  // slowly.
  constexpr size_t MaxBatchSize = 600;
  std::map<std::pair<unsigned, CompilerMode>, std::vector<unsigned>> Groups;
  for (const auto &[Job, Mode] : ThisRound)
    Groups[{Jobs[Job].Setup, Mode}].push_back(Job);

  std::vector<Batch> Batches;
  for (const auto &[Key, Members] : Groups) {
    size_t Size =
        divideCeil(Members.size(), divideCeil(Members.size(), MaxBatchSize));
    for (auto [Index, Job] : enumerate(Members)) {
      if (Index % Size == 0)
        Batches.push_back({&Sources.Setups[Key.first], Key.second});
      Batches.back().Jobs.push_back(Job);
      Batches.back().Files.push_back(Jobs[Job].File);
    }
  }
  sort(Batches, [](const Batch &A, const Batch &B) {
    return A.Jobs.size() > B.Jobs.size();
  });
  return Batches;
}

void Scheduler::accept(Channel &From, StringRef Frame) {
  Message Note;
  if (!decode(Frame, Note))
    return;
  From.HostReads.resize(Note.Depth + 1);
  std::vector<unsigned> &Reads = From.HostReads.back();
  Reads = Note.Depth ? From.HostReads[Note.Depth - 1] : std::vector<unsigned>();
  for (Observation &Fact : Note.Seen) {
    bool IsRead = Fact.Kind == Observation::Aspect::Contents;
    if (unsigned Index = Seen.add(std::move(Fact)); IsRead)
      Reads.push_back(Index);
  }

  auto Job = Note.Job ? ThisRound.extract(*Note.Job) : Pending::node_type();
  if (!Job)
    return;
  if (Note.Result.Again != Retry::No) {
    (Note.Result.Again == Retry::WithBodies ? Job.mapped().ParsesBodies
                                            : Job.mapped().WithoutArc) = true;
    NextRound.insert(std::move(Job));
    return;
  }
  Units[Job.key()] = {.Facts = std::move(Note.Result.Facts),
                      .Finished = Note.Finished,
                      .Reads = std::move(Reads),
                      .SharedImports = Note.Depth > 1,
                      .Errors = std::move(Note.Result.Errors)};
  if (Options.OnProgress)
    Options.OnProgress(++DoneCount, Jobs.size());
}

void Scheduler::collect(MutableArrayRef<pollfd> Pipes,
                        MutableArrayRef<Channel> Channels) {
  std::vector<char> Buffer(1 << 16);
  for (size_t Open = Pipes.size(); Open && !ThisRound.empty();) {
    sys::RetryAfterSignal(-1, poll, Pipes.data(), Pipes.size(), -1);
    for (auto [Pipe, From] : zip(Pipes, Channels)) {
      if (Pipe.fd < 0 || !Pipe.revents)
        continue;
      ssize_t Count = sys::RetryAfterSignal(-1, read, Pipe.fd, Buffer.data(),
                                            Buffer.size());
      if (Count <= 0) {
        close(std::exchange(Pipe.fd, -1));
        --Open;
        continue;
      }
      From.Received.append(Buffer.data(), Count);
      StringRef Rest = From.Received;
      while (std::optional<StringRef> Frame = takeFrame(Rest))
        accept(From, *Frame);
      From.Received.erase(0, From.Received.size() - Rest.size());
    }
  }
}

void Scheduler::runRound() {
  std::vector<Batch> Batches = makeBatches();
  SharedArray<std::atomic<unsigned>> Owners(Jobs.size()), NextBatch(1);
  std::vector<pollfd> Pipes;
  std::vector<Channel> Channels;
  auto ClosePipes = [&] {
    for (const pollfd &Pipe : Pipes)
      close(Pipe.fd);
  };

  for (unsigned Number = 1;
       Number <= std::min<size_t>(Options.Workers, ThisRound.size());
       ++Number) {
    int Ends[2];
    if (pipe(Ends))
      break;
    Pipes.push_back({Ends[0], POLLIN, 0});
    Channels.push_back({fork()});
    if (Channels.back().Process == 0) {
      ClosePipes();
      work(Batches, NextBatch[0], {Sources, Options, Number, Ends[1], Owners});
    }
    close(Ends[1]);
  }
  constexpr size_t BytesPerUnit = 32'000;
  expectAllocations(ThisRound.size() * BytesPerUnit);
  collect(Pipes, Channels);

  // A host that is still starting ends as soon as it finds its pipe closed.
  ClosePipes();
  for (const Channel &From : Channels)
    if (From.Process > 0 && kill(From.Process, SIGKILL) == 0)
      waitpid(From.Process, nullptr, 0);
  for (const auto &[Job, Mode] : ThisRound)
    Units[Job].Facts.Problems = {
        {Severity::Error,
         {Jobs[Job].File},
         "not analysed: its process was killed, or could not start"}};
}

ParseResult Scheduler::run() {
  for (unsigned Job = 0; Job < Jobs.size(); ++Job)
    NextRound[Job].ParsesBodies = Options.CheckBodies;
  while (!NextRound.empty()) {
    ThisRound = std::exchange(NextRound, {});
    runRound();
  }

  for (auto [Job, Unit] : zip(Jobs, Units)) {
    Unit.Facts.File = Job.File;
    Unit.Facts.Product = Job.Product;
    Unit.Facts.Triple = Sources.Setups[Job.Setup].Triple;
  }
  return {std::move(Units), Seen.take()};
}

ParseResult parseJobs(const Project &Sources, ArrayRef<CompileJob> Jobs,
                      const ParseOptions &Options) {
  return Scheduler(Sources, Jobs, Options).run();
}

} // namespace objclayout
