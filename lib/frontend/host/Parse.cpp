#include "frontend/host/Parse.h"
#include "files/ObservationSet.h"
#include "frontend/host/InProcess.h"
#include "frontend/host/Invocation.h"
#include "frontend/host/Process.h"
#include "frontend/host/Worker.h"
#include "support/HugePages.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace objclayout {
namespace {

/// The jobs still to parse, and how.
using Pending = std::map<unsigned, CompilerMode>;

/// The main process's end of one worker.
struct Channel {
  std::string Received;
  /// For each entry in the last sender's log, its index among all observations.
  std::vector<unsigned> Log;
  TimeTraceProfilerEntry *OpenSpan = nullptr;
};

class Scheduler {
public:
  Scheduler(const Project &Sources, ArrayRef<CompileJob> Jobs,
            const ParseOptions &Options)
      : Sources(Sources), Jobs(Jobs), Options(Options), Units(Jobs.size()) {}

  ParseResult run();

private:
  std::vector<Batch> makeBatches() const;
  void runInWorkers();
  void runInProcess();
  void collect(MutableArrayRef<pollfd> Pipes);
  void trace(Channel &From, const Message &Note);
  void accept(Channel &From, Message Note);
  std::vector<Observation> takeObservations();

  const Project &Sources;
  ArrayRef<CompileJob> Jobs;
  const ParseOptions &Options;
  Pending ThisRound, NextRound;
  std::vector<ParsedUnit> Units;
  ObservationSet Seen;
  size_t DoneCount = 0, DistinctCount = 0;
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
  const auto Keys = map_to_vector(Sources.Setups, sharingKey);
  std::map<std::pair<StringRef, CompilerMode>, std::vector<unsigned>> Groups;
  for (const auto &[Job, Mode] : ThisRound)
    Groups[{Keys[Jobs[Job].Setup], Mode}].push_back(Job);

  std::vector<Batch> Batches;
  for (auto &[Key, Members] : Groups) {
    std::ranges::sort(Members, {}, [&](unsigned Job) {
      return std::pair(Jobs[Job].Setup, Job);
    });
    Batches.push_back({Key.second, std::move(Members)});
  }
  std::ranges::sort(Batches, std::greater(),
                    [](const Batch &Work) { return Work.Jobs.size(); });
  return Batches;
}

void Scheduler::trace(Channel &From, const Message &Note) {
  if (From.OpenSpan)
    timeTraceProfilerEnd(From.OpenSpan);
  From.OpenSpan =
      Note.IsStart
          ? timeTraceAsyncProfilerBegin("Parse file", Jobs[Note.Job].File)
          : nullptr;
}

void Scheduler::accept(Channel &From, Message Note) {
  From.Log.resize(Note.FirstSeen);
  for (Observation &Fact : Note.Seen)
    From.Log.push_back(Seen.add(std::move(Fact)));
  auto Job = ThisRound.extract(Note.Job);
  if (!Job)
    return;
  if (Note.Result.Again != Retry::No) {
    (Note.Result.Again == Retry::WithBodies ? Job.mapped().ParsesBodies
                                            : Job.mapped().WithoutArc) = true;
    NextRound.insert(std::move(Job));
    return;
  }
  ParsedUnit &Unit = Units[Note.Job] = std::move(Note.Result.Unit);
  for (unsigned &Index : Unit.Reads)
    Index = From.Log[Index];
  sort(Unit.Reads);
  Unit.Reads.erase(unique(Unit.Reads), Unit.Reads.end());
  if (Options.OnProgress)
    Options.OnProgress(++DoneCount, DistinctCount);
}

void Scheduler::collect(MutableArrayRef<pollfd> Pipes) {
  std::vector<Channel> Channels(Pipes.size());
  std::vector<char> Buffer(1 << 16);
  // One of several workers may still be starting when all is done. A lone one
  // is about to end, and its CPU time counts as the run's only if it gets to.
  for (size_t Open = Pipes.size();
       Open && (!ThisRound.empty() || Pipes.size() == 1);) {
    sys::RetryAfterSignal(-1, poll, Pipes.data(), Pipes.size(), -1);
    for (auto [Pipe, From] : zip(Pipes, Channels)) {
      if (Pipe.fd < 0 || !Pipe.revents)
        continue;
      const ssize_t Count = sys::RetryAfterSignal(-1, read, Pipe.fd,
                                                  Buffer.data(), Buffer.size());
      if (Count <= 0) {
        close(std::exchange(Pipe.fd, -1));
        --Open;
        continue;
      }
      From.Received.append(Buffer.data(), Count);
      StringRef Rest = From.Received;
      while (std::optional<StringRef> Frame = takeFrame(Rest)) {
        Message Note;
        if (!decode(*Frame, Note))
          continue;
        trace(From, Note);
        if (!Note.IsStart)
          accept(From, std::move(Note));
      }
      From.Received.erase(0, From.Received.size() - Rest.size());
    }
  }
  for (Channel &From : Channels)
    trace(From, {});
}

void Scheduler::runInWorkers() {
  const std::vector<Batch> Batches = makeBatches();
  const SharedArray<std::atomic<unsigned>> Owners(Jobs.size()), NextBatch(1);
  std::vector<pollfd> Pipes;
  auto ClosePipes = [&] {
    for (const pollfd &Pipe : Pipes)
      close(Pipe.fd);
  };

  ProcessGroup Workers;
  for (unsigned Number = 1;
       Number <= std::min<size_t>(Options.Workers, ThisRound.size());
       ++Number) {
    int Ends[2];
    if (pipe(Ends))
      break;
    Pipes.push_back({Ends[0], POLLIN, 0});
    if (Workers.fork()) {
      ClosePipes();
      work(Batches, NextBatch[0],
           {Sources, Jobs, Options, Number, Ends[1], timeTraceProfilerEnabled(),
            Owners});
    }
    close(Ends[1]);
  }
  constexpr size_t BytesPerUnit = 32'000;
  expectAllocations(ThisRound.size() * BytesPerUnit);
  collect(Pipes);
  ClosePipes();
  for (const auto &[Job, Mode] : ThisRound)
    Units[Job] =
        failureOf(Jobs[Job].File, "its process was killed, or could not start")
            .Unit;
}

void Scheduler::runInProcess() {
  while (!ThisRound.empty()) {
    const auto [Index, Mode] = *ThisRound.begin();
    const CompileJob &Job = Jobs[Index];
    const TimeTraceScope Span("Parse file", Job.File);
    const auto Disk = diskFor(Sources.Setups[Job.Setup], Options);
    Expected<FileResult> Result =
        parseInProcess(Sources, Job, Mode, Options, *Disk);
    Message Note{
        .Job = Index,
        .Seen = {Disk->observations().begin(), Disk->observations().end()},
        .Result = Result ? std::move(*Result)
                         : failureOf(Job.File, toString(Result.takeError()))};
    Channel Direct;
    accept(Direct, std::move(Note));
  }
}

std::vector<Observation> Scheduler::takeObservations() {
  DenseSet<uint64_t> HeaderNames;
  for (const ParsedUnit &Unit : Units)
    HeaderNames.insert_range(Unit.HeaderNames);
  std::vector<Observation> All = Seen.take();
  // A name without an extension, such as <memory>, may also be a folder's. A
  // new module map may cover the headers of a unit that has met none.
  for (Observation &Each : All)
    Each.IsByName = Each.Kind == Observation::Aspect::Presence &&
                    sys::path::has_extension(Each.Path) &&
                    sys::path::filename(Each.Path) != ModuleMapName &&
                    HeaderNames.contains(nameHash(Each.Path));
  return All;
}

ParseResult Scheduler::run() {
  const TimeTraceScope Span("Parse");
  // Targets that build one file in the same way differ only in their product.
  DenseMap<std::pair<StringRef, unsigned>, unsigned> FirstJobs;
  for (auto [Index, Job] : enumerate(Jobs))
    if (FirstJobs.try_emplace({Job.File, Job.Setup}, Index).second)
      NextRound[Index].ParsesBodies = Options.CheckBodies;
  DistinctCount = NextRound.size();
  while (!NextRound.empty()) {
    ThisRound = std::exchange(NextRound, {});
    Options.InProcess ? runInProcess() : runInWorkers();
  }

  for (auto [Index, Job, Unit] : enumerate(Jobs, Units)) {
    if (const unsigned First = FirstJobs.lookup({Job.File, Job.Setup});
        First != Index)
      Unit = Units[First];
    Unit.Facts.File = Job.File;
    Unit.Facts.Product = Job.Product;
    Unit.Facts.Triple = Sources.Setups[Job.Setup].Triple;
  }
  std::vector<Observation> Observations = takeObservations();
  return {std::move(Units), std::move(Observations)};
}

ParseResult parseJobs(const Project &Sources, ArrayRef<CompileJob> Jobs,
                      const ParseOptions &Options) {
  return Scheduler(Sources, Jobs, Options).run();
}

} // namespace objclayout
