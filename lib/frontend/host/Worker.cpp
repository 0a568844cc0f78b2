#include "frontend/host/Worker.h"
#include "files/TrackedFileSystem.h"
#include "frontend/host/Process.h"
#include "support/HugePages.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace objclayout {
namespace {

struct FileState {
  static constexpr unsigned MaxRejections = 4;

  bool Done;
  /// The shared imports that were rejected for this file.
  unsigned Rejections;
  unsigned Rejected[MaxRejections];

  bool avoids(unsigned Import) const {
    return Rejections == MaxRejections ||
           is_contained(ArrayRef(Rejected, Rejections), Import);
  }
};

/// Every process of the tree has a copy, which says where in the tree it is.
class Host final : public Director {
public:
  Host(const Batch &Work, const Worker &Self)
      : Work(Work), Self(Self), States(Work.Jobs.size()),
        Files(to_vector(seq<unsigned>(Work.Jobs.size()))) {}

  void run() {
    Forked Root = forkAndWait(Self.Options.TimeoutSeconds);
    if (Root.IsChild) {
      Disk = makeIntrusiveRefCnt<TrackedFileSystem>(
          /*ForgiveCase=*/Triple(Work.Setup->Triple).isOSDarwin());
      Disk->replace(Self.Options.Replacements);
      failPending(toString(runCompiler(Self.Sources, *Work.Setup, Work.Mode,
                                       Self.Options, Disk, *this)));
      endProcess();
    }
    if (Root.Failure)
      failPending(*Root.Failure);
  }

  void onPause(PausedCompiler &Clang) override {
    if (Files.size() == 1 && !Depth && claim(Files.front()))
      return parseFile(Clang, Files.front());
    if (!Depth)
      plan(Clang);
    else if (!Clang.sharedIsClean())
      endProcess();
    else
      (*Banned)[Shared.back()] = false;

    if (Queue.empty()) {
      send({});
      ++Depth;
      if (!serve(Clang))
        endProcess();
    }
    if (!Queue.empty())
      shareNext(Clang);
  }

  void onRejected(unsigned Import) override {
    FileState &State = States[Current];
    State.Rejected[State.Rejections++] = Import;
    endProcess();
  }

  void onFinished(FileResult Result) override {
    if (!Self.Options.CheckBodies)
      Result.Errors.clear();
    send({.Job = Work.Jobs[Current],
          .Finished = true,
          .Result = std::move(Result)});
    States[Current].Done = true;
    endProcess();
  }

private:
  void plan(PausedCompiler &Clang) {
    // A fork copies, and an exit drops, one entry for each page of any size.
    constexpr size_t BytesPerFile = 64'000;
    expectAllocations(Work.Files.size() * BytesPerFile);
    if (Self.Options.ShareImports)
      Graph = Clang.scan(Work.Files);
    Graph.OfFile.resize(Work.Files.size());
    Parsed.resize(Graph.Imports.size());
    Banned.emplace(Graph.Imports.size());
  }

  void shareNext(PausedCompiler &Clang) {
    unsigned Import = Queue.pop_back_val();
    // Until it has parsed cleanly, so that a crash leaves it banned too.
    (*Banned)[Import] = true;
    Shared.push_back(Import);
    Clang.share(Import, Graph.Imports[Import]);
  }

  void parseFile(PausedCompiler &Clang, unsigned File) {
    Current = File;
    Clang.finishWith(Work.Files[File]);
  }

  /// Returns true in a child that has work to do, and false once all is done.
  bool serve(PausedCompiler &Clang) {
    auto IsBlocked = [&](unsigned File, unsigned Import) {
      return (*Banned)[Import] || States[File].avoids(Import);
    };
    while (true) {
      erase_if(Files, [&](unsigned File) { return !isPending(File); });
      SharedStep Step = chooseSharedStep(Graph, Files, Parsed, IsBlocked);
      if (Step.Files.empty())
        break;
      // Two workers that split a small step would both parse its imports.
      if (Step.Files.size() * Self.Options.Workers * 4 <= Work.Jobs.size())
        erase_if(Step.Files, [&](unsigned File) { return !claim(File); });
      Forked Child = forkAndWait(Self.Options.TimeoutSeconds);
      if (Child.IsChild) {
        Files.assign(Step.Files.begin(), Step.Files.end());
        Queue.assign(Step.Imports.begin(), Step.Imports.end());
        for (unsigned Import : Step.Covered)
          Parsed[Import] = true;
        return true;
      }
      if (Child.Failure && none_of(Step.Imports, [&](unsigned Import) {
            return (*Banned)[Import];
          }))
        (*Banned)[Step.Imports.front()] = true;
    }

    for (unsigned File : Files) {
      if (!claim(File))
        continue;
      Forked Child = forkAndWait(Self.Options.TimeoutSeconds);
      if (Child.IsChild) {
        parseFile(Clang, File);
        return true;
      }
      if (Child.Failure)
        fail(File, *Child.Failure);
    }
    return false;
  }

  /// A file that rejected one of this host's imports is left to those above.
  bool isPending(unsigned File) const {
    const FileState &State = States[File];
    unsigned Owner = Self.Owners[Work.Jobs[File]];
    return !State.Done && (!Owner || Owner == Self.Number) &&
           (!State.Rejections || none_of(Shared, [&](unsigned Import) {
             return State.avoids(Import);
           }));
  }

  bool claim(unsigned File) {
    unsigned Owner = 0;
    return isPending(File) &&
           (Self.Owners[Work.Jobs[File]].compare_exchange_strong(Owner,
                                                                 Self.Number) ||
            Owner == Self.Number);
  }

  void send(Message Note) {
    Note.Depth = Depth;
    if (Disk) {
      const std::deque<Observation> &Seen = Disk->observations();
      Note.Seen.assign(Seen.begin() + std::exchange(Sent, Seen.size()),
                       Seen.end());
    }
    sendFrame(Self.Pipe, encode(Note));
  }

  void fail(unsigned File, const std::string &Reason) {
    if (std::exchange(States[File].Done, true))
      return;
    Message Note{.Job = Work.Jobs[File]};
    Note.Result.Facts.Problems = {
        {Severity::Error, {Work.Files[File].str()}, "not analysed: " + Reason}};
    send(std::move(Note));
  }

  void failPending(const std::string &Reason) {
    for (unsigned File : Files)
      if (claim(File))
        fail(File, Reason);
  }

  const Batch &Work;
  const Worker &Self;
  SharedArray<FileState> States;
  /// The imports that cannot be shared.
  std::optional<SharedArray<bool>> Banned;
  IntrusiveRefCntPtr<TrackedFileSystem> Disk;
  ImportGraph Graph;

  /// The files that this process or its children may take.
  SmallVector<unsigned> Files;
  /// The imports parsed so far and, in reverse, still to parse.
  SmallVector<unsigned> Shared, Queue;
  std::vector<bool> Parsed;
  unsigned Depth = 0, Current = 0;
  size_t Sent = 0;
};

} // namespace

void workOn(const Batch &Work, const Worker &Self) { Host(Work, Self).run(); }

} // namespace objclayout
